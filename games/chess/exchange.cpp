#include "exchange.hpp"

namespace chess {

bool exchange_reaches(const Position& position, Move move, int threshold) {
  if (kind_of(move) == castling) return threshold <= 0;
  const Square to = to_square(move);
  const PieceType landed =
      is_promotion(move) ? promoted_to(move) : position.type_on(from_square(move));
  const int promotion_gain =
      is_promotion(move) ? exchange_values[landed] - exchange_values[pawn] : 0;

  // What the side that captured last has to spare, should it lose the piece that it captured with.
  int surplus = exchange_values[position.captured_by(move)] + promotion_gain - threshold;
  if (surplus < 0) return false;
  surplus -= exchange_values[landed];

  Bitboard occupied = position.occupied() ^ bit(from_square(move));
  if (kind_of(move) == en_passant) occupied ^= bit(to - forward(position.mover()));
  Side ahead_for_now = position.mover();
  while (surplus < 0) {
    const Side replier = opponent(ahead_for_now);
    const Bitboard attackers = position.attackers(to, occupied) & occupied;
    const Bitboard replies = attackers & position.pieces(replier);
    if (replies == 0) break;
    PieceType cheapest = pawn;
    while ((replies & position.pieces(cheapest)) == 0)
      cheapest = static_cast<PieceType>(cheapest + 1);
    if (cheapest == king && (attackers & position.pieces(ahead_for_now)) != 0) break;
    occupied ^= bit(lowest(replies & position.pieces(cheapest)));
    surplus = -surplus - 1 - exchange_values[cheapest];
    ahead_for_now = replier;
  }
  return ahead_for_now == position.mover();
}

}  // namespace chess
