#pragma once

#include <optional>

#include <plyboard/game/move.hpp>

#include "variant.hpp"

namespace draughts {

using ply::Move;

/// A move is its ends, what it takes and whether it crowns, whatever the route. No piece on the
/// first row can be taken, which leaves room for the rest.
constexpr Move make_move(Squares from, Squares to, Squares taken, bool crowns) {
  return {static_cast<std::uint64_t>(std::countr_zero(from) | std::countr_zero(to) << 6 |
                                     (crowns ? 1 << 12 : 0)) |
          taken << 9};
}
constexpr Squares origin(Move move) { return Squares{1} << (move.bits & 63); }
constexpr Squares destination(Move move) { return Squares{1} << (move.bits >> 6 & 63); }
constexpr bool crowns(Move move) { return (move.bits >> 12 & 1) != 0; }
constexpr Squares taken_by(Move move) { return move.bits >> 13 << 4; }

struct Position {
  const Variant* variant;
  ply::PerSide<Squares> pieces{};
  Squares kings = 0;
  Side mover = white;
  /// What the draw rules count, in plies: since a man moved or a piece was taken; since the ending
  /// began that ending_limit() is for; and while a lone king has held the long diagonal.
  std::uint16_t king_plies = 0;
  std::uint16_t ending_plies = 0;
  std::uint16_t diagonal_plies = 0;

  Squares occupied() const { return pieces.first | pieces.second; }
  Squares empty() const { return variant->all & ~occupied(); }

  void play(Move move);

  /// The plies within which this ending must be won; 0 if there is no such rule for it.
  int ending_limit() const;
  /// The plies of kings' moves alone that draw the game.
  int king_limit() const;
  /// The reason, if one of those rules has drawn the game.
  const char* draw_by_count() const;

 private:
  bool has_king_on_long_diagonal_against_three() const;
};

}  // namespace draughts
