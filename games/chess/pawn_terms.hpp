#pragma once

// The terms that depend only on the pawns and kings, which change seldom.

#include "position.hpp"
#include "terms.hpp"

namespace chess {

template <Side us>
class PawnTerms {
 public:
  PawnTerms(const Position& position, ply::Tally& tally)
      : tally_{tally},
        own_(position.pieces(us, pawn)),
        enemy_(position.pieces(them, pawn)),
        own_king_(position.king_square(us)),
        enemy_king_(position.king_square(them)) {}

  /// Returns the passed pawns.
  Bitboard count_all() {
    tally_.add(term("material") + pawn, count(own_));
    Bitboard passed = 0;
    for (const Square square : Squares{own_}) {
      tally_.add(term("pawn_square") + (relative(us, square) ^ (file_of(own_king_) < 4 ? 7 : 0)));
      count_structure(square);
      if (count_passer(square)) passed |= bit(square);
    }
    count_king();
    return passed;
  }

 private:
  static constexpr Side them = opponent(us);

  void count_structure(Square square) {
    const int rank = rank_of(relative(us, square));
    const Bitboard front = front_span(us, bit(square));
    const Bitboard neighbours = own_ & beside(file_mask(file_of(square)));
    const int on_open_file = (enemy_ & front) == 0 ? 1 : 0;
    const bool stop_is_watched = (pawn_attacks(us, square + forward(us)) & enemy_) != 0;
    if (neighbours == 0) {
      tally_.add(term("isolated_pawn") + on_open_file);
    } else if ((neighbours & ~beside(front)) == 0 && stop_is_watched) {
      tally_.add(term("backward_pawn") + on_open_file);
    }
    if ((own_ & front) != 0) tally_.add(term("doubled_pawn"));
    if ((own_ & east(bit(square))) != 0) tally_.add(term("pawns_abreast") + rank);
    if ((own_ & pawn_attacks(them, square)) != 0) tally_.add(term("supported_pawn") + rank);
  }

  bool count_passer(Square square) {
    const int rank = rank_of(relative(us, square));
    const Bitboard front = front_span(us, bit(square));
    if (((own_ | enemy_) & front) != 0) return false;
    if (const Bitboard sentries = enemy_ & beside(front); sentries != 0) {
      const Bitboard helpers = own_ & (beside(bit(square)) | pawn_attacks(them, square));
      if (count(helpers) >= count(sentries)) tally_.add(term("candidate_passer") + rank);
      return false;
    }
    const Square stop = square + forward(us);
    const int urgency = std::max(rank - 2, 0);
    tally_.add(term("passed_pawn") + rank);
    tally_.add(term("passer_to_own_king") + distance(own_king_, stop), urgency);
    tally_.add(term("passer_to_enemy_king") + distance(enemy_king_, stop), urgency);
    return true;
  }

  void count_king() {
    tally_.add(term("king_square") + half_board_index(relative(us, own_king_)));
    const int centre = std::clamp(file_of(own_king_), 1, 6);
    const int inwards = centre < 4 ? 1 : -1;
    const Bitboard not_behind = ~front_span(them, rank_mask(rank_of(own_king_)));
    for (int place = 0; place < 3; ++place) {
      const Bitboard file = file_mask(centre + (place - 1) * inwards) & not_behind;
      const int shield = nearest_rank(own_ & file);
      const int storm = nearest_rank(enemy_ & file);
      tally_.add(term("king_shelter") + 8 * place + shield);
      tally_.add(term("king_storm") + (shield != 0 && storm == shield + 1 ? 8 : 0) + storm);
    }
    int nearest = 7;
    for (const Square square : Squares{own_ | enemy_})
      nearest = std::min(nearest, distance(own_king_, square));
    if ((own_ | enemy_) != 0) tally_.add(term("king_to_pawns") + nearest);
  }

  /// 0 for none.
  static int nearest_rank(Bitboard pawns) {
    return pawns == 0 ? 0 : rank_of(relative(us, us == white ? lowest(pawns) : highest(pawns)));
  }

  SideTally<us> tally_;
  Bitboard own_;
  Bitboard enemy_;
  Square own_king_;
  Square enemy_king_;
};

}  // namespace chess
