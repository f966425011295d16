#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>

#include <plyboard/game/outcome.hpp>

namespace chess {

using ply::Side;
inline constexpr Side white = Side::first;
inline constexpr Side black = Side::second;

constexpr int index(Side side) { return static_cast<int>(side); }

/// 0 is a1, 7 is h1 and 63 is h8.
using Square = int;
/// A set of squares, one bit each.
using Bitboard = std::uint64_t;

constexpr int file_of(Square square) { return square & 7; }
constexpr int rank_of(Square square) { return square >> 3; }
constexpr Square square_at(int file, int rank) { return rank * 8 + file; }
/// The square as `side` sees it, with its own back rank as rank 0.
constexpr Square relative(Side side, Square square) { return side == white ? square : square ^ 56; }
constexpr int forward(Side side) { return side == white ? 8 : -8; }

inline std::string square_name(Square square) {
  return {"abcdefgh"[file_of(square)], "12345678"[rank_of(square)]};
}

constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }
constexpr Bitboard file_mask(int file) { return Bitboard{0x0101010101010101} << file; }
constexpr Bitboard rank_mask(int rank) { return Bitboard{0xff} << (8 * rank); }
constexpr Bitboard relative_rank(Side side, int rank) {
  return rank_mask(side == white ? rank : 7 - rank);
}
inline constexpr Bitboard dark_squares = 0xaa55aa55aa55aa55;

constexpr bool contains(Bitboard set, Square square) { return (set >> square & 1) != 0; }
constexpr bool several(Bitboard set) { return (set & (set - 1)) != 0; }
constexpr int count(Bitboard set) { return std::popcount(set); }
constexpr Square lowest(Bitboard set) { return std::countr_zero(set); }
constexpr Square highest(Bitboard set) { return 63 - std::countl_zero(set); }

constexpr Bitboard ahead(Side side, Bitboard set) { return side == white ? set << 8 : set >> 8; }
constexpr Bitboard west(Bitboard set) { return (set & ~file_mask(0)) >> 1; }
constexpr Bitboard east(Bitboard set) { return (set & ~file_mask(7)) << 1; }

constexpr Bitboard beside(Bitboard set) { return west(set) | east(set); }

/// The squares in front of any in the set, on their files.
constexpr Bitboard front_span(Side side, Bitboard set) {
  set = ahead(side, set);
  for (const int shift : {8, 16, 32}) set |= side == white ? set << shift : set >> shift;
  return set;
}

/// A table of what `of` gives for each square.
template <class Of>
constexpr auto by_square(Of of) {
  std::array<decltype(of(0)), 64> table{};
  for (Square square = 0; square < 64; ++square) table.at(square) = of(square);
  return table;
}

/// In a king's moves.
inline int distance(Square a, Square b) {
  static constexpr auto table = by_square([](Square from) {
    return by_square([from](Square to) {
      const int files = file_of(from) - file_of(to);
      const int ranks = rank_of(from) - rank_of(to);
      return static_cast<std::uint8_t>(std::max({files, -files, ranks, -ranks}));
    });
  });
  return table[a][b];
}

/// Lets a for loop visit a set's squares, lowest first.
struct Squares {
  Bitboard rest;

  constexpr Squares begin() const { return *this; }
  static constexpr Squares end() { return {0}; }
  constexpr Square operator*() const { return lowest(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  constexpr bool operator==(const Squares&) const = default;
};

}  // namespace chess
