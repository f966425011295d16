#include <fmt/format.h>

#include "move_pattern.hpp"
#include "movegen.hpp"
#include "notation.hpp"
#include "shannon.hpp"
#include "validity.hpp"

namespace chess {

namespace {

using Castle = MovePattern::Castle;

bool fits_squares(const Position& position, const MovePattern& pattern, Move move) {
  if (pattern.castle != Castle::no) {
    return kind_of(move) == castling && is_kingside(move) == (pattern.castle == Castle::kingside);
  }
  if (!contains(pattern.from, from_square(move))) return false;
  if (pattern.piece != no_piece && pattern.piece != position.type_on(from_square(move)))
    return false;
  if (kind_of(move) != castling) return contains(pattern.to, to_square(move));
  // Castling by squares needs both; a step of one square is always a plain king move.
  const int steps = std::abs(castled_king(move) - from_square(move));
  return !several(pattern.from) && (contains(pattern.to, to_square(move)) ||
                                    (steps > 1 && contains(pattern.to, castled_king(move))));
}

void add_matches(std::vector<Move>& matches, const Position& position, const MovePattern& pattern,
                 ply::MoveSpan legal) {
  for (const Move move : legal) {
    const bool promotion_fits = pattern.promotion == no_piece ||
                                (is_promotion(move) && promoted_to(move) == pattern.promotion);
    if (fits_squares(position, pattern, move) && promotion_fits) matches.push_back(move);
  }
}

std::string why_no_castling(const Position& position, bool kingside) {
  const Side us = position.mover();
  for (const Square rook_from : Squares{position.castling_rooks() & position.pieces(us)}) {
    const Move castle = make_move(position.king_square(us), rook_from, castling);
    if (is_kingside(castle) != kingside) continue;
    if (position.checkers() != 0) return "the king may not castle out of check";
    if ((castling_path(castle) & position.occupied()) != 0) return "a piece is in the way";
    return "the king may not castle through or into check";
  }
  return fmt::format("{} has lost the right to castle on that side", side_name(us));
}

std::string why_not(const Position& position, const MovePattern& pattern) {
  if (pattern.castle != Castle::no)
    return why_no_castling(position, pattern.castle == Castle::kingside);
  const Side us = position.mover();
  const bool named = pattern.piece != no_piece;
  const Bitboard movers =
      pattern.from & (named ? position.pieces(us, pattern.piece) : position.pieces(us));
  if (movers == 0 && !several(pattern.from)) {
    return fmt::format("{} has no {} on {}", side_name(us),
                       named ? piece_names[pattern.piece] : "piece",
                       square_name(lowest(pattern.from)));
  }
  for (const Square from : Squares{movers}) {
    if ((position.reach(from) & pattern.to) == 0) continue;
    if (position.type_on(from) == king) return "the king would be in check there";
    if (position.checkers() != 0) return "the king would still be in check";
    return fmt::format("the {} on {} is pinned to its king", piece_names[position.type_on(from)],
                       square_name(from));
  }
  if (several(pattern.to)) return "no pawn can make that capture";
  const std::string target = square_name(lowest(pattern.to));
  if ((pattern.to & position.pieces(us)) != 0)
    return fmt::format("{} has its own piece on {}", side_name(us), target);
  if (count(movers) != 1)
    return fmt::format("no {} can move to {}", piece_names[pattern.piece], target);
  return fmt::format("the {} on {} cannot move to {}",
                     piece_names[position.type_on(lowest(movers))], square_name(lowest(movers)),
                     target);
}

ply::MoveReading explain(const Position& position, MovePattern pattern, ply::MoveSpan legal) {
  ply::MoveReading reading;
  pattern.promotion = no_piece;
  add_matches(reading.near, position, pattern, legal);
  if (!reading.near.empty()) {
    reading.why = is_promotion(reading.near.front())
                      ? "a pawn becomes a queen, rook, bishop or knight"
                      : "only a pawn that reaches the last rank is promoted";
    return reading;
  }
  reading.why = why_not(position, pattern);
  if (!several(pattern.from)) {
    add_matches(reading.near, position, {.from = pattern.from, .to = ~Bitboard{0}}, legal);
  }
  return reading;
}

}  // namespace

ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal) {
  const std::optional<std::string> decoded = squares_of_shannon_move(text);
  const MovePatterns patterns = read_move_patterns(decoded ? *decoded : text);
  if (!patterns.likely)
    return {.why = "write a move like e4, Nf3, O-O or e2e4, with the piece letters KQRBN"};
  ply::MoveReading reading;
  add_matches(reading.matches, position, *patterns.likely, legal);
  if (patterns.other && (reading.matches.empty() || patterns.equally_likely)) {
    add_matches(reading.matches, position, *patterns.other, legal);
    if (reading.matches.size() == 2 && reading.matches[0] == reading.matches[1])
      reading.matches.pop_back();
  }
  return reading.matches.empty() ? explain(position, *patterns.likely, legal) : reading;
}

}  // namespace chess
