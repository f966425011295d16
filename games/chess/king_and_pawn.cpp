#include "king_and_pawn.hpp"

#include "position.hpp"

namespace chess {

namespace {

Bitboard next_to_any(Bitboard set) {
  const Bitboard row = set | beside(set);
  return beside(set) | ahead(white, row) | ahead(black, row);
}

/// Works back from promotion, a pawn's square at a time and for every square of the bare king at
/// once.
class LonePawnTable {
 public:
  LonePawnTable() {
    for (Square square = square_at(7, 6); square >= square_at(0, 1); --square) {
      while (improve(square)) {
      }
    }
  }

  /// The squares of the bare king where it loses.
  Bitboard lost(Square pawn_square, Square own_king, bool white_to_move) const {
    return (white_to_move ? white_wins_ : black_loses_)[pawn_square][own_king];
  }

 private:
  static Bitboard beyond_reach_of(Square own_king) {
    return ~(king_attacks(own_king) | bit(own_king));
  }

  bool improve(Square pawn_square) {
    bool changed = false;
    for (const Square own_king : Squares{~bit(pawn_square)}) {
      const Bitboard allowed = beyond_reach_of(own_king) & ~pawn_attacks(white, pawn_square);
      Bitboard wins = wins_by_pushing(pawn_square, own_king);
      for (const Square to : Squares{king_attacks(own_king)}) wins |= black_loses_[pawn_square][to];
      wins &= allowed & ~bit(pawn_square);
      // Taking the pawn is an allowed move to a square that never loses.
      const Bitboard loses = beyond_reach_of(own_king) & ~bit(pawn_square) & next_to_any(allowed) &
                             ~next_to_any(allowed & ~wins);
      changed = changed || loses != black_loses_[pawn_square][own_king];
      white_wins_[pawn_square][own_king] = wins;
      black_loses_[pawn_square][own_king] = loses;
    }
    return changed;
  }

  Bitboard wins_by_pushing(Square pawn_square, Square own_king) const {
    const Square to = pawn_square + forward(white);
    if (to == own_king) return 0;
    if (rank_of(to) == 7) return wins_by_promoting(to, own_king);
    const Bitboard by_two_steps =
        rank_of(pawn_square) == 1 ? black_loses_[to + forward(white)][own_king] : 0;
    return black_loses_[to][own_king] | (by_two_steps & ~bit(to));
  }

  // A queen or a rook wins unless it is taken at once, or stalemates.
  static Bitboard wins_by_promoting(Square to, Square own_king) {
    Bitboard wins = 0;
    for (const PieceType type : {queen, rook}) {
      const Bitboard attacked = piece_attacks(type, to, bit(own_king));
      const Bitboard allowed = beyond_reach_of(own_king) & ~attacked;
      wins |= (next_to_any(allowed) | attacked) & ~next_to_any(allowed & bit(to));
    }
    return wins & ~bit(to);
  }

  std::array<std::array<Bitboard, 64>, 64> white_wins_{};
  std::array<std::array<Bitboard, 64>, 64> black_loses_{};
};

}  // namespace

bool lone_pawn_wins(Square own_king, Square pawn_square, Square bare_king, bool white_to_move) {
  static const LonePawnTable table;
  return contains(table.lost(pawn_square, own_king, white_to_move), bare_king);
}

}  // namespace chess
