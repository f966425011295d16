#pragma once

#include <bit>

#include "geometry.hpp"

namespace connect4 {

inline int count(std::uint64_t cells) { return std::popcount(cells); }
inline int count(Cells cells) {
  return count(static_cast<std::uint64_t>(cells)) + count(static_cast<std::uint64_t>(cells >> 64));
}

/// The discs on a board, in words just wide enough for it.
template <class Word>
struct Bitboards {
  const Geometry& geometry;
  Word mine;  ///< of the side to move
  Word taken;

  Word theirs() const { return mine ^ taken; }
  Word empty() const { return static_cast<Word>(geometry.board) ^ taken; }
  Word column(int index) const { return static_cast<Word>(geometry.columns[index]); }
  Word lower_of_pairs() const { return static_cast<Word>(geometry.lower_of_pairs); }
  /// Where a disc would land, in each column with room.
  Word playable() const { return (taken + static_cast<Word>(geometry.bottom)) & empty(); }

  /// The same, only in the columns with an odd number of empty cells.
  Word odd_columns() const { return playable() & ~lower_of_pairs(); }

  /// In each column, the cells under the lowest of `ceiling`; all of them if it has none there.
  Word below(Word ceiling) const {
    const auto bottom = static_cast<Word>(geometry.bottom);
    const Word stops = ceiling | (static_cast<Word>(geometry.board) + bottom);
    return (stops - bottom) & ~stops;
  }

  /// The first cell of every line of four in `cells` that runs in steps of `step` bits.
  static Word fours_along(Word cells, int step) {
    const Word pairs = cells & (cells >> step);
    return pairs & (pairs >> 2 * step);
  }

  bool has_four(Word cells) const {
    const int across = geometry.height + 1;
    return (fours_along(cells, 1) | fours_along(cells, across) | fours_along(cells, across - 1) |
            fours_along(cells, across + 1)) != 0;
  }

  /// Every cell of those lines.
  Word fours(Word cells) const {
    const int across = geometry.height + 1;
    Word found = 0;
    for (const int step : {1, across - 1, across, across + 1}) {
      for (int place = 0; place < 4; ++place) found |= fours_along(cells, step) << place * step;
    }
    return found;
  }

  /// The empty cells that would give `discs` a line of four.
  Word threats(Word discs) const {
    const int across = geometry.height + 1;
    const Word upright = (discs << 1) & (discs << 2) & (discs << 3);
    return empty() & (upright | gaps_along(discs, across) | gaps_along(discs, across - 1) |
                      gaps_along(discs, across + 1));
  }

 private:
  static Word gaps_along(Word discs, int step) {
    const Word behind = discs << step;
    const Word ahead = discs >> step;
    const Word two_behind = behind & (behind << step);
    const Word two_ahead = ahead & (ahead >> step);
    return (two_behind & (ahead | two_behind << step)) | (two_ahead & (behind | two_ahead >> step));
  }
};

}  // namespace connect4
