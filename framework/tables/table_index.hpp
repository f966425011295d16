#pragma once

#include "tables/material.hpp"

namespace ply {

/// Numbers the placements of one material. A number has a digit for each group of pieces: the rank
/// of its cells among all such sets. The first group is brought to a standard form by a symmetry.
/// This numbering is part of the files' format.
class TableIndex {
 public:
  static constexpr std::uint64_t absent = UINT64_MAX;
  /// The most entries that can be numbered.
  static constexpr double largest = 1e15;

  /// About what size() would be, but quick, and for any material.
  static double rough_size(const TableScheme& scheme, const Material& material);

  /// `scheme` must outlive this, and rough_size() must be at most `largest`.
  TableIndex(const TableScheme& scheme, const Material& material);

  const Material& material() const { return material_; }
  std::uint64_t size() const { return size_; }

  /// For a placement of this material. It is `absent` if a piece stands where it never could.
  std::uint64_t index_of(const Placement& placement) const;
  /// False if two pieces would share a cell.
  bool placement_at(std::uint64_t index, Placement& placement) const;

  /// A slice is a run of entries in which the pieces that only advance stand still.
  std::uint64_t slice_size() const { return slice_size_; }
  /// How far those pieces have come, in all.
  int advance_in(std::uint64_t slice) const;

 private:
  using Cells = std::array<std::uint16_t, Placement::most_pieces>;

  struct Group {
    int number = 0;  // in the material
    int first = 0;   // of its pieces, among all
    int count = 0;
    /// For pieces that cannot stand everywhere: their cells, and each cell's place among those or
    /// -1. Other pieces choose among the cells that earlier groups have left.
    std::vector<std::uint16_t> cells{};
    std::vector<std::int16_t> places{};
    int choices = 0;
    std::uint64_t digits = 0;
  };

  static std::vector<Group> groups_of(const TableScheme& scheme, const Material& material);
  void find_standard_forms();
  std::uint64_t choose(int from, int count) const { return binomials_[count * stride_ + from]; }
  std::uint64_t rank(const Group& group, const Cells& cells) const;
  void unrank(const Group& group, std::uint64_t rank, Cells& cells) const;
  void cells_at(std::uint64_t index, Cells& cells) const;

  const TableScheme& scheme_;
  Material material_;
  std::vector<Group> groups_;
  std::array<std::uint8_t, Material::most_groups> first_of_group_{};
  int on_board_ = 0;
  int stride_;
  std::vector<std::uint64_t> binomials_;
  std::uint64_t size_ = 1;
  std::uint64_t slice_size_ = 1;

  /// By the rank of the first group: its digit, and the symmetry that gives it; null for none.
  struct StandardForm {
    std::uint32_t digit = 0;
    const int* symmetry = nullptr;
  };
  std::vector<StandardForm> standard_forms_;
  std::vector<std::uint32_t> rank_of_digit_;
};

}  // namespace ply
