#pragma once

// Points, pieces and moves. Points count along the ranks from a1, at Red's left.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <plyboard/game/move.hpp>
#include <plyboard/game/outcome.hpp>

namespace xiangqi {

using ply::Move;
using ply::Side;
inline constexpr Side red = Side::first;
inline constexpr Side black = Side::second;

inline constexpr int files = 9;
inline constexpr int ranks = 10;
inline constexpr int points = files * ranks;
/// Stands for no point. Nothing is ever on it.
inline constexpr int off_board = points;

constexpr int file_of(int point) { return point % files; }
constexpr int rank_of(int point) { return point / files; }
constexpr int point_at(int file, int rank) {
  return file >= 0 && file < files && rank >= 0 && rank < ranks ? rank * files + file : off_board;
}
/// Counted from that side's own end.
constexpr int rank_for(Side side, int point) {
  return side == red ? rank_of(point) : ranks - 1 - rank_of(point);
}
constexpr bool is_over_river(Side side, int point) { return rank_for(side, point) >= 5; }
constexpr bool is_in_palace(Side side, int point) {
  return point != off_board && rank_for(side, point) <= 2 && file_of(point) >= 3 &&
         file_of(point) <= 5;
}

enum Kind : std::uint8_t { soldier, advisor, elephant, horse, cannon, chariot, general, no_kind };

inline constexpr std::array<std::string_view, no_kind> kind_names{
    "soldier", "advisor", "elephant", "horse", "cannon", "chariot", "general"};
inline constexpr std::array<int, no_kind> in_an_army{5, 2, 2, 2, 2, 2, 1};

/// A kind, and 8 more for Black's.
using Piece = std::uint8_t;
inline constexpr Piece no_piece = 16 + no_kind;

constexpr Piece piece_of(Side side, Kind kind) { return kind + 8 * static_cast<int>(side); }
constexpr Kind kind_of(Piece piece) { return static_cast<Kind>(piece % 8); }
constexpr bool belongs_to(Piece piece, Side side) { return piece / 8 == static_cast<int>(side); }
constexpr Side owner_of(Piece piece) { return static_cast<Side>(piece / 8); }

constexpr Move make_move(int from, int to) { return {static_cast<std::uint64_t>(from << 7 | to)}; }
constexpr int origin(Move move) { return static_cast<int>(move.bits >> 7); }
constexpr int destination(Move move) { return static_cast<int>(move.bits & 127); }

constexpr std::string_view side_name(Side side) { return side == red ? "Red" : "Black"; }
/// `a1` to `i10`.
inline std::string point_name(int point) {
  return static_cast<char>('a' + file_of(point)) + std::to_string(rank_of(point) + 1);
}

}  // namespace xiangqi
