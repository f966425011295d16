#include "polyglot.hpp"

#include "polyglot_keys.hpp"

namespace chess {

std::uint64_t polyglot_key(const Position& position) {
  constexpr int castling_keys = 768;
  constexpr int en_passant_keys = 772;
  const Side us = position.mover();
  std::uint64_t key = us == white ? polyglot_keys.back() : 0;
  for (const Square square : Squares{position.occupied()}) {
    const int kind = 2 * position.type_on(square) + (position.side_on(square) == white ? 1 : 0);
    key ^= polyglot_keys[64 * kind + square];
  }
  for (const Square square : Squares{position.castling_rooks()}) {
    const Side side = position.side_on(square);
    key ^= polyglot_keys[castling_keys + 2 * index(side) +
                         (square > position.king_square(side) ? 0 : 1)];
  }
  // Unlike our own hash, the format counts a capture that a pin forbids.
  const Square passed = position.passed_square();
  if (passed != 0 && (pawn_attacks(opponent(us), passed) & position.pieces(us, pawn)) != 0)
    key ^= polyglot_keys[en_passant_keys + file_of(passed)];
  return key;
}

std::uint16_t polyglot_move(Move move) {
  const int promotion = is_promotion(move) ? promoted_to(move) : 0;
  return static_cast<std::uint16_t>(to_square(move) | from_square(move) << 6 | promotion << 12);
}

}  // namespace chess
