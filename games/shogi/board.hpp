#pragma once

// Squares, pieces and moves. Squares count along the ranks from 9a, at the top left for Sente.

#include <array>
#include <bit>
#include <cstdint>

#include <plyboard/game/move.hpp>
#include <plyboard/game/outcome.hpp>

namespace shogi {

using ply::Move;
using ply::Side;
inline constexpr Side sente = Side::first;
inline constexpr Side gote = Side::second;

inline constexpr int squares = 81;
/// Stands for the king that a mating problem leaves out, and for no square at all.
inline constexpr int nowhere = squares;

constexpr int column_of(int square) { return square % 9; }
constexpr int row_of(int square) { return square / 9; }
/// `file` and `rank` count from 1, as players do.
constexpr int square_at(int file, int rank) { return 9 * (rank - 1) + 9 - file; }
constexpr int file_of(int square) { return 9 - column_of(square); }
constexpr int rank_of(int square) { return row_of(square) + 1; }
/// As that side sees the board from its own seat.
constexpr int seen_by(Side side, int square) { return side == sente ? square : 80 - square; }

/// The first seven can be held in hand, and a promoted piece is 8 more than its own kind.
enum Kind : std::uint8_t {
  pawn,
  lance,
  knight,
  silver,
  bishop,
  rook,
  gold,
  king,
  tokin,
  promoted_lance,
  promoted_knight,
  promoted_silver,
  horse,
  dragon,
  no_kind
};
inline constexpr int hand_kinds = king;
inline constexpr std::array<int, hand_kinds> in_the_set{18, 4, 4, 4, 2, 2, 4};
/// The order in which hands are written.
inline constexpr std::array hand_order{rook, bishop, gold, silver, knight, lance, pawn};

constexpr bool can_promote(Kind kind) { return kind < gold; }
constexpr Kind promoted(Kind kind) { return static_cast<Kind>(kind | 8); }
constexpr Kind unpromoted(Kind kind) { return static_cast<Kind>(kind & 7); }

using Bitboard = __uint128_t;

inline constexpr Bitboard whole_board = (Bitboard{1} << squares) - 1;
constexpr Bitboard bit(int square) { return Bitboard{1} << square; }
constexpr int lowest(Bitboard set) {
  const auto low = static_cast<std::uint64_t>(set);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(set >> 64));
}
constexpr int highest(Bitboard set) {
  const auto high = static_cast<std::uint64_t>(set >> 64);
  return high != 0 ? 127 - std::countl_zero(high)
                   : 63 - std::countl_zero(static_cast<std::uint64_t>(set));
}
constexpr bool several(Bitboard set) { return (set & (set - 1)) != 0; }

template <class Visit>
[[gnu::always_inline]] constexpr void for_each_square(Bitboard set, const Visit& visit) {
  for (auto low = static_cast<std::uint64_t>(set); low != 0; low &= low - 1)
    visit(std::countr_zero(low));
  for (auto high = static_cast<std::uint64_t>(set >> 64); high != 0; high &= high - 1)
    visit(64 + std::countr_zero(high));
}

/// That many ranks at the far end of the board.
constexpr Bitboard far_ranks(Side side, int ranks) {
  const Bitboard top = bit(9 * ranks) - 1;
  return side == sente ? top : top << (squares - 9 * ranks);
}
constexpr Bitboard promotion_zone(Side side) { return far_ranks(side, 3); }
/// Where an unpromoted piece could never move again.
constexpr Bitboard dead_ends(Side side, Kind kind) {
  return kind <= lance ? far_ranks(side, 1) : kind == knight ? far_ranks(side, 2) : 0;
}

/// A move is 15 bits: where to, where from, and whether it promotes. A drop is from past the board.
constexpr Move make_move(int from, int to, bool promotes = false) {
  return {static_cast<std::uint64_t>(to | from << 7 | (promotes ? 1 << 14 : 0))};
}
constexpr Move make_drop(Kind kind, int to) { return make_move(squares + kind, to); }
constexpr int destination(Move move) { return static_cast<int>(move.bits & 127); }
constexpr int origin(Move move) { return static_cast<int>(move.bits >> 7 & 127); }
constexpr bool is_promotion(Move move) { return move.bits >> 14 != 0; }
constexpr bool is_drop(Move move) { return origin(move) >= squares; }
constexpr Kind dropped(Move move) { return static_cast<Kind>(origin(move) - squares); }
/// Claims the win with an entering king. It is spelt as the drop of a king, which no hand holds.
inline constexpr Move declaration = make_drop(king, 0);

}  // namespace shogi
