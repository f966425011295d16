#include "endgames.hpp"

#include <cstdlib>

#include "king_and_pawn.hpp"
#include "material.hpp"

namespace chess {

namespace {

constexpr int full = ply::Blend::full;
constexpr int opening_force = 62;  // of both sides

/// In pawns, without the pawns.
int force_of(const Position& position, Side side) {
  const Bitboard own = position.pieces(side);
  return 3 * count(own & (position.pieces(knight) | position.pieces(bishop))) +
         5 * count(own & position.pieces(rook)) + 9 * count(own & position.pieces(queen));
}

/// From 0 in a corner to 6 on the four middle squares.
int centrality(Square square) {
  return std::min(file_of(square), 7 - file_of(square)) +
         std::min(rank_of(square), 7 - rank_of(square));
}

bool can_force_mate(const Position& position, Side side) {
  const Bitboard bishops = position.pieces(side, bishop);
  return (position.straight_sliders() & position.pieces(side)) != 0 ||
         (bishops != 0 && position.pieces(side, knight) != 0) ||
         ((bishops & dark_squares) != 0 && (bishops & ~dark_squares) != 0) ||
         count(position.pieces(side, knight)) > 2;
}

// Mate needs the king driven to the edge, and the other king close. With bishop and knight, only
// the corners of the bishop's colour will do.
int hunt_value(const Position& position, Side strong) {
  constexpr int sure_win = 1000;
  const Square hunted = position.king_square(opponent(strong));
  const int force = force_of(position, strong);
  const int value = sure_win + 100 * (force + count(position.pieces(pawn))) +
                    30 * (7 - distance(hunted, position.king_square(strong)));
  if (force != 6 || count(position.pieces(bishop)) != 1)
    return value + 25 * (6 - centrality(hunted));
  const int file =
      (position.pieces(bishop) & dark_squares) != 0 ? file_of(hunted) : 7 - file_of(hunted);
  return value + 120 * std::abs(7 - file - rank_of(hunted)) + 15 * (6 - centrality(hunted)) -
         8 * distance(hunted, lowest(position.pieces(knight)));
}

/// For `strong`, whose opponent has a bare king; none where the terms should judge.
std::optional<int> value_against_bare_king(const Position& position, Side strong) {
  if (can_force_mate(position, strong)) return hunt_value(position, strong);
  if (count(position.occupied()) != 3 || position.pieces(pawn) == 0) return std::nullopt;
  const Square square = lowest(position.pieces(pawn));
  if (!lone_pawn_wins(relative(strong, position.king_square(strong)), relative(strong, square),
                      relative(strong, position.king_square(opponent(strong))),
                      position.mover() == strong))
    return 0;
  constexpr int won_pawn_ending = 600;
  return won_pawn_ending + 60 * rank_of(relative(strong, square));
}

// Pawns on one edge file cannot oust a king from their corner without the bishop of its colour.
bool is_corner_fortress(const Position& position, Side strong, int force) {
  const Bitboard pawns = position.pieces(strong, pawn);
  const Bitboard bishops = position.pieces(strong, bishop);
  if ((pawns & ~file_mask(0)) != 0 && (pawns & ~file_mask(7)) != 0) return false;
  const Square corner = relative(strong, square_at(file_of(lowest(pawns)), 7));
  const Bitboard colour = contains(dark_squares, corner) ? dark_squares : ~dark_squares;
  return force == 3 * count(bishops) && (bishops & colour) == 0 &&
         distance(corner, position.king_square(opponent(strong))) <= 1;
}

/// How much of its lead `strong` could turn into a win, once the pieces are off.
int winning_scale(const Position& position, Side strong, Bitboard passed, ply::PerSide<int> force) {
  const Bitboard own_pawns = position.pieces(strong, pawn);
  const int pawns = count(own_pawns);
  const int lead = force[strong] - force[opponent(strong)];
  if (pawns == 0) {
    if (!can_force_mate(position, strong)) return full / 32;
    return lead <= 3 ? full / 6 : full;
  }
  if (is_corner_fortress(position, strong, force[strong])) return full / 16;
  const bool opposite_bishops = has_opposite_bishops(position);
  if (opposite_bishops && force.first == 3 && force.second == 3)
    return std::min(full * (5 + 2 * count(passed & own_pawns)) / 16, full);
  if (lead > 3 || force[opponent(strong)] == 0) return full;
  const bool on_both_wings = is_on_both_wings(position.pieces(pawn));
  return std::min(
      full * (20 + 3 * pawns - (on_both_wings ? 0 : 5) - (opposite_bishops ? 5 : 0)) / 32, full);
}

/// In plies from now; none unless one of the side's pawns is past catching.
std::optional<int> soonest_queen(const Position& position, Side side, Bitboard passed) {
  const Side them = opponent(side);
  if ((position.pieces(them) & ~position.pieces(pawn) & ~position.pieces(king)) != 0)
    return std::nullopt;
  const int waits = position.mover() == side ? 0 : 1;
  std::optional<int> soonest;
  for (const Square square : Squares{passed & position.pieces(side)}) {
    const Bitboard path = front_span(side, bit(square));
    const int steps = std::min(count(path), 5);
    const bool outruns = steps + waits < distance(position.king_square(them),
                                                  relative(side, square_at(file_of(square), 7)));
    const bool escorted = (path & ~king_attacks(position.king_square(side))) == 0;
    if ((path & position.occupied()) == 0 && (outruns || escorted))
      soonest = std::min(soonest.value_or(INT32_MAX), 2 * steps + waits);
  }
  return soonest;
}

}  // namespace

bool has_wrong_bishop(const Position& position) {
  const Bitboard bishops = position.pieces(bishop);
  if (count(bishops) != 1 || (position.pieces(knight) | position.straight_sliders()) != 0)
    return false;
  const Side strong = (bishops & position.pieces(white)) != 0 ? white : black;
  return position.pieces(strong, pawn) != 0 &&
         is_corner_fortress(position, strong, force_of(position, strong));
}

ply::Blend blend_for(const Position& position, Bitboard passed) {
  const Side us = position.mover();
  for (const Side strong : ply::both_sides) {
    if (several(position.pieces(opponent(strong)))) continue;
    if (const std::optional<int> known = value_against_bare_king(position, strong))
      return {.phase = 0,
              .scale_ahead = 0,
              .scale_behind = 0,
              .bonus = strong == us ? *known : -*known};
  }
  const ply::PerSide<int> force{force_of(position, white), force_of(position, black)};
  const int phase = std::min(force.first + force.second, opening_force) * full / opening_force;
  // With many pieces left, a lead can still be used in an attack.
  const int open = std::clamp(2 * phase - full / 2, 0, full);
  if (open == full) return {phase};
  const auto scale = [&](Side side) {
    return open + (full - open) * winning_scale(position, side, passed, force) / full;
  };
  return {phase, scale(us), scale(opponent(us))};
}

std::optional<Side> pawn_race_winner(const Position& position, Bitboard passed) {
  constexpr int plies_to_stop_it = 3;
  if (passed == 0) return std::nullopt;
  const std::optional<int> of_white = soonest_queen(position, white, passed);
  const std::optional<int> of_black = soonest_queen(position, black, passed);
  if (of_white && *of_white + plies_to_stop_it <= of_black.value_or(INT32_MAX)) return white;
  if (of_black && *of_black + plies_to_stop_it <= of_white.value_or(INT32_MAX)) return black;
  return std::nullopt;
}

}  // namespace chess
