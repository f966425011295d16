#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <plyboard/game/move.hpp>
#include <plyboard/game/outcome.hpp>

namespace checkers {

using ply::Move;
using ply::Side;
inline constexpr Side black = Side::first;
inline constexpr Side white = Side::second;

/// A set of squares. One unused bit after every eight squares makes each diagonal step a shift by
/// 4 or 5, and catches the steps that would leave the board sideways.
using Bitboard = std::uint64_t;

/// `number` is the square's name in notation, from 1 to 32.
constexpr Bitboard square(int number) { return Bitboard{1} << (number - 1 + (number - 1) / 8); }
/// Of the lowest square in the set.
constexpr int number_of(Bitboard set) {
  return std::countr_zero(set) - std::countr_zero(set) / 9 + 1;
}

template <class... Numbers>
constexpr Bitboard squares(Numbers... numbers) {
  return (square(numbers) | ...);
}

/// Rows count from `side`'s own back row.
constexpr Bitboard row(Side side, int index) {
  return Bitboard{15} * square(4 * (side == black ? index : 7 - index) + 1);
}

inline constexpr Bitboard all_squares =
    ((Bitboard{1} << 35) - 1) & ~Bitboard{1 << 8 | 1 << 17 | 1 << 26};
static_assert(std::popcount(all_squares) == 32);

/// Positive steps lead away from Black's side.
inline constexpr std::array steps{4, 5, -4, -5};

constexpr Bitboard shift(Bitboard set, int step) {
  return (step > 0 ? set << step : set >> -step) & all_squares;
}
constexpr bool is_forward(Side side, int step) { return (step > 0) == (side == black); }
constexpr Bitboard lowest(Bitboard set) { return set & -set; }
constexpr int count(Bitboard set) { return std::popcount(set); }

/// A move is its two ends and the pieces that it takes, whatever the route.
constexpr Move make_move(Bitboard from, Bitboard to, Bitboard captured = 0) {
  return {static_cast<std::uint64_t>(std::countr_zero(from) | std::countr_zero(to) << 6) |
          captured << 12};
}
constexpr Bitboard origin(Move move) { return Bitboard{1} << (move.bits & 63); }
constexpr Bitboard destination(Move move) { return Bitboard{1} << (move.bits >> 6 & 63); }
constexpr Bitboard captured(Move move) { return move.bits >> 12; }

struct Board {
  ply::PerSide<Bitboard> pieces{};
  Bitboard kings = 0;
  Side mover = black;
  int reversible_plies = 0;  ///< since a man moved or a piece was taken

  Bitboard empty() const { return all_squares & ~(pieces.first | pieces.second); }

  /// The pieces of `side` that may move in that direction.
  Bitboard able(Side side, int step) const {
    return is_forward(side, step) ? pieces[side] : pieces[side] & kings;
  }

  Bitboard jumpers(Side side) const {
    Bitboard found = 0;
    for (const int step : steps) {
      found |= able(side, step) & shift(shift(empty(), -step) & pieces[opponent(side)], -step);
    }
    return found;
  }

  Bitboard steppers(Side side) const {
    Bitboard found = 0;
    for (const int step : steps) found |= able(side, step) & shift(empty(), -step);
    return found;
  }

  void play(Move move) {
    const bool was_king = (kings & origin(move)) != 0;
    pieces[mover] ^= origin(move) ^ destination(move);
    pieces[opponent(mover)] ^= captured(move);
    kings &= ~(origin(move) | captured(move));
    kings |= was_king ? destination(move) : destination(move) & row(mover, 7);
    reversible_plies = was_king && captured(move) == 0 ? reversible_plies + 1 : 0;
    mover = opponent(mover);
  }
};

}  // namespace checkers
