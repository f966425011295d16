#include "bishop_and_knight.hpp"

#include <algorithm>
#include <climits>
#include <vector>

#include "movegen.hpp"

namespace chess {

namespace {

/// For each placing of the three pieces, a set of the bare king's squares. The bishop is on a dark
/// square; the other half of the ending is its mirror image.
using KingSets = std::vector<Bitboard>;

constexpr std::size_t placings = 64 * 32 * 64;

constexpr std::size_t placing(Square own_king, Square own_bishop, Square own_knight) {
  return (own_king * 32 + own_bishop / 2) * 64 + own_knight;
}

constexpr Bitboard neighbours_of(Bitboard squares) {
  const Bitboard row = squares | beside(squares);
  return beside(squares) | ahead(white, row) | ahead(black, row);
}

/// The moves to mate with the bare king to move, found backwards from the mates.
class MateDistances {
 public:
  MateDistances() {
    for (Square own_king = 0; own_king < 64; ++own_king) {
      for (const Square own_bishop : Squares{dark_squares & ~bit(own_king)})
        survey(own_king, own_bishop);
    }
    for (int moves = 0; add_losses(moves); ++moves) add_wins();
  }

  /// INT_MAX for a draw.
  int of(std::size_t pieces, Square bare_king) const {
    if (!contains(lost_[pieces], bare_king)) return INT_MAX;
    int moves = 0;
    for (std::size_t digit = 0; digit < digits_.size(); ++digit)
      moves |= contains(digits_[digit][pieces], bare_king) ? 1 << digit : 0;
    return moves;
  }

 private:
  void survey(Square own_king, Square own_bishop) {
    for (const Square own_knight : Squares{~(bit(own_king) | bit(own_bishop))}) {
      const Bitboard pieces = bit(own_king) | bit(own_bishop) | bit(own_knight);
      const std::size_t here = placing(own_king, own_bishop, own_knight);
      guarded_[here] =
          king_attacks(own_king) | knight_attacks(own_knight) | bishop_attacks(own_bishop, pieces);
      possible_[here] = ~(pieces | king_attacks(own_king));
    }
  }

  // Lost is where every step leads to a win; with no step, only in check. A capture is no such
  // step.
  bool add_losses(int moves) {
    bool any = false;
    for (std::size_t here = 0; here < placings; ++here) {
      const Bitboard open = ~guarded_[here];
      const Bitboard fresh = possible_[here] & ~lost_[here] & ~neighbours_of(open & ~won_[here]) &
                             (guarded_[here] | neighbours_of(open));
      if (fresh == 0) continue;
      any = true;
      lost_[here] |= fresh;
      for (const int digit : Squares{static_cast<Bitboard>(moves)})
        digits_.at(digit)[here] |= fresh;
    }
    return any;
  }

  void add_wins() {
    for (Square own_king = 0; own_king < 64; ++own_king) {
      for (const Square own_bishop : Squares{dark_squares & ~bit(own_king)})
        add_wins(own_king, own_bishop);
    }
  }

  // For all of the knight's squares at once, as those lie side by side.
  void add_wins(Square own_king, Square own_bishop) {
    std::array<Bitboard, 64> wins{};
    for (const Square to : Squares{king_attacks(own_king)}) {
      const Bitboard* after = &lost_[placing(to, own_bishop, 0)];
      for (Square own_knight = 0; own_knight < 64; ++own_knight)
        wins[own_knight] |= after[own_knight];
    }
    for (const Square to : Squares{bishop_attacks(own_bishop, bit(own_king))}) {
      const Bitboard* after = &lost_[placing(own_king, to, 0)];
      const Bitboard way = between(own_bishop, to);
      for (const Square own_knight : Squares{~way}) wins[own_knight] |= after[own_knight] & ~way;
    }
    const std::size_t row = placing(own_king, own_bishop, 0);
    for (Square own_knight = 0; own_knight < 64; ++own_knight) {
      for (const Square to : Squares{knight_attacks(own_knight)})
        wins[own_knight] |= lost_[row + to];
      won_[row + own_knight] =
          wins[own_knight] & possible_[row + own_knight] & ~guarded_[row + own_knight];
    }
  }

  KingSets guarded_ = KingSets(placings);
  KingSets possible_ = guarded_;
  KingSets won_ = guarded_;                                            // with the pieces to move
  KingSets lost_ = guarded_;                                           // with the bare king to move
  std::vector<KingSets> digits_ = std::vector<KingSets>(6, guarded_);  // of the distance, in binary
};

}  // namespace

void add_bishop_and_knight_mates(const Position& position, ply::MoveList& list) {
  const Side us = position.mover();
  if (count(position.occupied()) != 4 || position.pieces(us, bishop) == 0 ||
      position.pieces(us, knight) == 0)
    return;
  static const MateDistances distances;
  const int mirror = (position.pieces(bishop) & dark_squares) != 0 ? 0 : 7;
  const auto distance_after = [&](Move move) {
    Position next = position;
    next.play(move);
    const auto square_of = [&](Side side, PieceType type) {
      return lowest(next.pieces(side, type)) ^ mirror;
    };
    return distances.of(placing(square_of(us, king), square_of(us, bishop), square_of(us, knight)),
                        square_of(opponent(us), king));
  };
  ply::MoveList legal;
  generate_moves(position, legal);
  int least = INT_MAX;
  for (const Move move : legal) least = std::min(least, distance_after(move));
  for (const Move move : legal) {
    if (least != INT_MAX && distance_after(move) == least) list.add(move);
  }
}

}  // namespace chess
