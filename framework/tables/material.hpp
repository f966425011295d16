#pragma once

#include <plyboard/base/random.hpp>
#include <plyboard/game/placement.hpp>

namespace ply {

/// What the positions of one table have in common.
struct Material {
  static constexpr int most_kinds = 32;
  /// A group is one side's pieces of one kind.
  static constexpr int most_groups = 2 * most_kinds;

  static constexpr int group_of(int kind, Side owner) { return 2 * kind + static_cast<int>(owner); }
  static constexpr int kind_of(int group) { return group / 2; }
  static constexpr Side owner_of(int group) { return static_cast<Side>(group % 2); }

  int pieces() const;
  /// The same for equal materials, and in practice for no others.
  std::uint64_t key() const;
  bool operator==(const Material&) const = default;

  std::array<std::uint8_t, most_groups> on_board{};
  std::array<std::uint8_t, most_groups> in_hand{};
  std::uint64_t counters = 0;
  Side mover = Side::first;
};

/// How a game's positions are shared out among tables.
class TableScheme {
 public:
  /// With `swaps_sides`, a position with the second side to move is turned round and filed as the
  /// first side's. Throws InputError if `pieces` are not as TablePieces says.
  TableScheme(TablePieces pieces, bool swaps_sides);

  const TablePieces& pieces() const { return pieces_; }
  bool swaps_sides() const { return swaps_sides_; }
  bool is_swapped(const Placement& placement) const {
    return swaps_sides_ && placement.mover == Side::second;
  }
  int group_of(const Placement::Piece& piece, bool swapped) const {
    return groups_[swapped ? 1 : 0]
                  [Material::group_of(piece.kind, piece.owner) % Material::most_groups];
  }

  Material material_of(const Placement& placement) const;
  /// material_of().key(), but quick.
  std::uint64_t key_of(const Placement& placement) const;
  /// Such as `king-2rook-v-king`.
  std::string name_of(const Material& material) const;

  /// Empty for a group that goes anywhere.
  const std::vector<int>& advance_of(int group) const {
    return pieces_.kinds[Material::kind_of(group)].advance[Material::owner_of(group)];
  }
  bool advances(int group) const;
  /// Those that hold for positions of that material, by their places in TablePieces::symmetries.
  std::vector<int> symmetries_of(const Material& material) const;
  Placement image(Placement placement, const Symmetry& symmetry) const;
  /// There must be a TablePieces::for_other_side.
  Placement with_sides_swapped(const Placement& placement) const;

 private:
  std::string name_of_kind(int kind) const;

  TablePieces pieces_;
  bool swaps_sides_;
  std::array<std::array<std::uint8_t, Material::most_groups>, 2> groups_{};  // plain, and swapped
};

}  // namespace ply
