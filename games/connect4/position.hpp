#pragma once

#include <optional>

#include <plyboard/base/random.hpp>
#include <plyboard/game/outcome.hpp>

#include "bitboards.hpp"

namespace connect4 {

/// A board of any size, with the side to move. Columns count from 0, and rows from the bottom.
class Position {
 public:
  explicit Position(const Geometry& geometry) : geometry_(&geometry) {}

  /// The discs must rest on each other, and the first side must have as many or one more.
  Position(const Geometry& geometry, const ply::PerSide<Cells>& discs)
      : taken_(discs.first | discs.second), geometry_(&geometry) {
    for (int column = 0; column < geometry.width; ++column)
      heights_[column] = count(taken_ & geometry.columns[column]);
    plies_ = count(taken_);
    mine_ = discs[mover()];
    won_ = Bitboards<Cells>{geometry, mine_, taken_}.has_four(mine_ ^ taken_);
  }

  /// Calls `use` with the bitboards, so that a small board does not pay for 128-bit arithmetic.
  template <class Use>
  auto with_bitboards(const Use& use) const {
    if (geometry_->narrow) [[likely]] {
      return use(Bitboards<std::uint64_t>{*geometry_, static_cast<std::uint64_t>(mine_),
                                          static_cast<std::uint64_t>(taken_)});
    }
    return use(Bitboards<Cells>{*geometry_, mine_, taken_});
  }

  const Geometry& geometry() const { return *geometry_; }
  ply::Side mover() const { return plies_ % 2 == 0 ? ply::Side::first : ply::Side::second; }
  int height_of(int column) const { return heights_[column]; }
  bool has_room(int column) const { return heights_[column] < geometry_->height; }
  int empty_cells() const { return geometry_->width * geometry_->height - plies_; }
  /// Whether the last move made four in a row.
  bool won() const { return won_; }

  std::optional<ply::Side> owner(int column, int row) const {
    if (row >= heights_[column]) return std::nullopt;
    return (mine_ & geometry_->cell(column, row)) != 0 ? mover() : opponent(mover());
  }

  std::uint64_t hash() const {
    // Within a column, each height has a range of sums to itself, so the sum tells the position.
    const Cells sum = mine_ + taken_;
    return ply::mix(static_cast<std::uint64_t>(sum), static_cast<std::uint64_t>(sum >> 64));
  }

  void drop(int column) {
    with_bitboards([&](const auto& board) {
      const auto landing = board.playable() & board.column(column);
      won_ = board.has_four(board.mine | landing);
      mine_ = board.theirs();
      taken_ = board.taken | landing;
    });
    ++heights_[column];
    ++plies_;
  }

 private:
  Cells mine_ = 0;
  Cells taken_ = 0;
  const Geometry* geometry_;
  std::array<std::uint8_t, most_width> heights_{};
  std::uint8_t plies_ = 0;
  bool won_ = false;
};

}  // namespace connect4
