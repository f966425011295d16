#pragma once

// What the search is told of a move before it plays it.

#include <algorithm>

#include "position.hpp"

namespace shogi {

/// What changes hands when a piece is taken, counting both the loss and the gain. It only sorts
/// captures.
inline constexpr std::array<int, no_kind + 1> exchange_worth{
    100, 300, 350, 500, 800, 1000, 550, 9000, 330, 430, 450, 530, 950, 1200, 0};

inline Kind kind_after(const Position& position, Move move) {
  return is_promotion(move) ? promoted(position.kind_moved(move)) : position.kind_moved(move);
}

/// Uncovered checks are not seen.
inline bool checks_directly(const Position& position, Move move) {
  const int target = position.king_of(opponent(position.mover()));
  const int to = destination(move);
  const Kind kind = kind_after(position, move);
  if ((steps_of(position.mover(), kind, to) & bit(target)) != 0) return move != declaration;
  return tables.ways[to][target] >= 0 &&
         (attacks_of(position.mover(), kind, to, position.occupied() & ~bit(origin(move))) &
          bit(target)) != 0;
}

/// Static exchange evaluation: each side takes on the move's square with its cheapest piece, for as
/// long as that pays. Pins and later promotions are left out.
inline bool exchange_reaches(const Position& position, Move move, int threshold) {
  if (move == declaration) return true;
  const int to = destination(move);
  int at_stake = exchange_worth[position.kind_moved(move)];
  int lead = exchange_worth[position.kind_taken(move)] - threshold;  // of the side that took last
  Bitboard occupancy = position.occupied() & ~bit(origin(move)) & ~bit(to);
  for (Side side = position.mover();; side = opponent(side)) {
    if (lead < 0) return side != position.mover();
    const Bitboard takers =
        lead >= at_stake ? 0 : position.attackers(opponent(side), to, occupancy);
    if (takers == 0) return side == position.mover();
    int cheapest = lowest(takers);
    const auto worth_on = [&](int square) { return exchange_worth[position.kind_on(square)]; };
    for_each_square(takers, [&](int taker) {
      cheapest = worth_on(taker) < worth_on(cheapest) ? taker : cheapest;
    });
    occupancy ^= bit(cheapest);
    lead = at_stake - lead - 1;
    at_stake = worth_on(cheapest);
  }
}

/// The dearest victim first, by the cheapest attacker. Of two ways to move, promotion goes first.
inline int order_hint(const Position& position, Move move) {
  if (move == declaration) return exchange_worth[king];
  const int for_promotion = is_promotion(move) ? 150 : 0;
  if (position.kind_taken(move) == no_kind) return for_promotion;
  return exchange_worth[position.kind_taken(move)] + for_promotion -
         std::min(exchange_worth[position.kind_moved(move)], 1500) / 32;
}

}  // namespace shogi
