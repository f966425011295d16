#include "position.hpp"

namespace chess {

[[gnu::flatten]] void Position::play(Move move) {
  const Side us = mover_;
  const Square from = from_square(move);
  const Square to = to_square(move);
  const PieceType moved = type_on(from);

  begin_turn(moved != pawn);
  move_pieces(move, moved);

  const Bitboard disturbed = bit(from) | bit(to) | (moved == king ? relative_rank(us, 0) : 0);
  if ((castling_rooks_ & disturbed) != 0) set_castling_rooks(castling_rooks_ & ~disturbed);
  set_mover(opponent(us));
  if (moved == pawn && (from ^ to) == 16) offer_en_passant((from + to) / 2);
}

void Position::play_null() {
  begin_turn(true);
  set_mover(opponent(mover_));
}

void Position::begin_turn(bool reversible) {
  if (en_passant_ != 0) hash_ ^= zobrist.en_passant[en_passant_];
  en_passant_ = passed_square_ = 0;
  reversible_plies_ = reversible ? reversible_plies_ + 1 : 0;
  move_number_ += index(mover_);
}

void Position::move_pieces(Move move, PieceType moved) {
  const Side us = mover_;
  const Square to = to_square(move);
  remove(us, moved, from_square(move));
  if (kind_of(move) == castling) [[unlikely]] {
    remove(us, rook, to);
    put(us, king, castled_king(move));
    put(us, rook, castled_rook(move));
    return;
  }
  if (kind_of(move) == en_passant) [[unlikely]] {
    remove(opponent(us), pawn, to - forward(us));
  } else if (type_on(to) != no_piece) {
    toggle(opponent(us), type_on(to), to);
    reversible_plies_ = 0;
  }
  put(us, is_promotion(move) ? promoted_to(move) : moved, to);
}

void Position::set_mover(Side side) {
  if (side != mover_) hash_ ^= zobrist.black_to_move;
  mover_ = side;
  find_checks_and_pins();
}

void Position::find_checks_and_pins() {
  const Square home = king_square(mover_);
  const Side them = opponent(mover_);
  checkers_ = pieces(them) & ((pawn_attacks(mover_, home) & pieces(pawn)) |
                              (knight_attacks(home) & pieces(knight)));
  pinned_ = 0;
  for (const Square slider : Squares{sliders_facing(home, them)}) {
    const Bitboard shields = between(home, slider) & occupied();
    if (shields == 0) checkers_ |= bit(slider);
    if (!several(shields)) pinned_ |= shields & pieces(mover_);
  }
}

void Position::set_castling_rooks(Bitboard rooks) {
  for (const Square changed : Squares{castling_rooks_ ^ rooks})
    hash_ ^= zobrist.castling_rook[changed];
  castling_rooks_ = rooks;
}

void Position::offer_en_passant(Square target) {
  passed_square_ = static_cast<std::uint8_t>(target);
  if (en_passant_capturers(target) == 0) return;
  en_passant_ = static_cast<std::uint8_t>(target);
  hash_ ^= zobrist.en_passant[target];
}

Bitboard Position::reach(Square from) const {
  const Bitboard empty = ~occupied();
  if (type_on(from) != pawn) return piece_attacks(type_on(from), from, ~empty) & ~pieces(mover_);
  const Bitboard pushed = ahead(mover_, bit(from)) & empty;
  return pushed | (ahead(mover_, pushed) & empty & relative_rank(mover_, 3)) |
         (pawn_attacks(mover_, from) & pieces(opponent(mover_)));
}

// Two pawns leave the rank at once, which no pin mask describes: try each capture instead.
Bitboard Position::en_passant_capturers(Square target) const {
  const Side them = opponent(mover_);
  const Bitboard victim = bit(target - forward(mover_));
  Bitboard capturers = 0;
  for (const Square from : Squares{pawn_attacks(them, target) & pieces(mover_, pawn)}) {
    const Bitboard after = occupied() ^ bit(from) ^ victim ^ bit(target);
    if ((attackers(king_square(mover_), after) & pieces(them) & ~victim) == 0)
      capturers |= bit(from);
  }
  return capturers;
}

}  // namespace chess
