#include "movegen.hpp"
#include "notation.hpp"

namespace chess {

namespace {

/// Other pieces of the mover's kind that could legally go to the same square.
Bitboard rivals(const Position& position, Move move) {
  const Side us = position.mover();
  const Square to = to_square(move);
  const PieceType type = position.type_on(from_square(move));
  const Bitboard alike = position.pieces(us, type) ^ bit(from_square(move));
  Bitboard found = 0;
  for (const Square from : Squares{alike & piece_attacks(type, to, position.occupied())}) {
    if (position.keeps_king_safe(from, to)) found |= bit(from);
  }
  return found;
}

std::string origin_hint(const Position& position, Move move) {
  const Square from = from_square(move);
  const Bitboard others = rivals(position, move);
  if (others == 0) return "";
  std::string name = square_name(from);
  if ((others & file_mask(file_of(from))) == 0) return name.substr(0, 1);
  if ((others & rank_mask(rank_of(from))) == 0) return name.substr(1);
  return name;
}

std::string without_check_mark(const Position& position, Move move) {
  if (kind_of(move) == castling) return is_kingside(move) ? "O-O" : "O-O-O";
  const PieceType type = position.type_on(from_square(move));
  const bool captures = position.captured_by(move) != no_piece;
  std::string text;
  if (type != pawn) {
    text += piece_letters[type];
    text += origin_hint(position, move);
  } else if (captures) {
    text += square_name(from_square(move)).front();
  }
  if (captures) text += 'x';
  text += square_name(to_square(move));
  if (is_promotion(move)) text += {'=', piece_letters[promoted_to(move)]};
  return text;
}

}  // namespace

std::string write_san(const Position& position, Move move) {
  std::string text = without_check_mark(position, move);
  Position next = position;
  next.play(move);
  if (next.checkers() != 0) text += has_legal_move(next) ? '+' : '#';
  return text;
}

std::string write_token(const Position& position, Move move) {
  const bool king_step = kind_of(move) == castling && !position.chess960();
  std::string text = square_name(from_square(move));
  text += square_name(king_step ? castled_king(move) : to_square(move));
  if (is_promotion(move)) text += "pnbrq"[promoted_to(move)];
  return text;
}

}  // namespace chess
