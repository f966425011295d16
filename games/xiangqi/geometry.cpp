#include "geometry.hpp"

#include <cstdlib>

namespace xiangqi {

namespace {

bool can_leap(Side side, Kind kind, int from, int to) {
  const int across = std::abs(file_of(to) - file_of(from));
  const int forward = rank_for(side, to) - rank_for(side, from);
  const int along = std::abs(forward);
  switch (kind) {
    case soldier:
      return (across == 0 && forward == 1) ||
             (across == 1 && along == 0 && is_over_river(side, from));
    case advisor:
      return across == 1 && along == 1 && is_in_palace(side, from) && is_in_palace(side, to);
    case elephant:
      return across == 2 && along == 2 && !is_over_river(side, from) && !is_over_river(side, to);
    case horse: return across * along == 2;
    case general: return across + along == 1 && is_in_palace(side, from) && is_in_palace(side, to);
    default: return false;
  }
}

/// The horse's leg, or the elephant's eye.
int block_of(int from, int to) {
  const int block = point_at(file_of(from) + (file_of(to) - file_of(from)) / 2,
                             rank_of(from) + (rank_of(to) - rank_of(from)) / 2);
  return block == from ? off_board : block;
}

}  // namespace

Geometry::Geometry() {
  constexpr std::array<std::array<int, 2>, 4> ways{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
  for (std::uint8_t from = 0; from < points; ++from) {
    for (std::size_t way = 0; way < ways.size(); ++way) {
      for (int far = 1;; ++far) {
        const int point =
            point_at(file_of(from) + far * ways[way][0], rank_of(from) + far * ways[way][1]);
        if (point == off_board) break;
        lines[from][way].add(point);
      }
    }
    for (std::uint8_t to = 0; to < points; ++to) {
      const int across = std::abs(file_of(to) - file_of(from));
      const int along = std::abs(rank_of(to) - rank_of(from));
      matters[from][to] = across * along <= 1;
      for (Piece piece = 0; piece < 16; ++piece) {
        if (!can_leap(owner_of(piece), kind_of(piece), from, to)) continue;
        const auto block = static_cast<std::uint8_t>(block_of(from, to));
        leaps[piece][from].add({to, block});
        arrivals[piece][to].add({from, block});
      }
    }
  }
}

const Geometry geometry;

}  // namespace xiangqi
