#pragma once

// The terms that depend on the pieces and on what they attack.

#include "control.hpp"
#include "terms.hpp"

namespace chess {

/// count_pieces() must be done for both sides before count_contacts() for either.
template <Side us>
class PieceTerms {
 public:
  PieceTerms(const Position& position, ply::Tally& tally)
      : position_(position),
        tally_{tally},
        own_pawns_(position.pieces(us, pawn)),
        enemy_pawns_(position.pieces(them, pawn)),
        blocked_pawns_(own_pawns_ & ahead(them, position.occupied())),
        enemy_king_(position.king_square(them)),
        king_zone_(zone_round(enemy_king_)) {
    control.add_pawns_and_king(position, us);
  }

  void count_pieces() {
    const Bitboard useful = useful_squares(position_, us, blocked_pawns_);
    count_type<knight>(term("knight_square"), term("knight_mobility"), useful);
    count_type<bishop>(term("bishop_square"), term("bishop_mobility"), useful);
    count_type<rook>(term("rook_square"), term("rook_mobility"), useful);
    count_type<queen>(term("queen_square"), term("queen_mobility"), useful);
    count_minors();
    if ((position_.castling_rooks() & position_.pieces(us)) != 0) tally_.add(term("may_castle"));
    if (position_.mover() == us)
      tally_.add(term("pinned_piece"), count(position_.pinned() & ~own_pawns_));
  }

  void count_contacts(const Control& enemy, Bitboard passed) {
    count_king_attack(enemy);
    count_threats(enemy);
    count_space(enemy);
    for (const Square square :
         Squares{passed & own_pawns_ & ~(relative_rank(us, 1) | relative_rank(us, 2))})
      count_passer(square, enemy);
  }

  Control control;

 private:
  static constexpr Side them = opponent(us);

  template <PieceType type>
  void count_type(int squares_term, int mobility_term, Bitboard useful) {
    static constexpr auto places = by_square([](Square square) {
      return static_cast<std::uint8_t>(half_board_index(relative(us, square)));
    });
    const Bitboard pieces = position_.pieces(us, type);
    if (pieces == 0) return;
    const Bitboard obstacles = obstacles_to(position_, us, type);
    tally_.add(term("material") + type, count(pieces));
    tally_.add(term("piece_times_pawns") + type - knight,
               count(pieces) * (count(position_.pieces(pawn)) - 8));
    for (const Square square : Squares{pieces}) {
      const Bitboard attacks = piece_attacks(type, square, obstacles);
      control.add(type, attacks);
      tally_.add(squares_term + places[square]);
      tally_.add(mobility_term + count(attacks & useful));
      if ((attacks & king_zone_) != 0) {
        tally_.add(term("king_zone_attacks") + type, count(attacks & king_zone_));
        ++king_attackers_;
      }
      if constexpr (type == knight || type == bishop)
        tally_.add(term("minor_to_own_king") + type - knight,
                   distance(position_.king_square(us), square) - 3);
      if constexpr (type == bishop) count_bishop(square, attacks);
      if constexpr (type == rook) count_rook(square);
    }
  }

  void count_minors() {
    constexpr Bitboard advanced =
        (relative_rank(us, 3) | relative_rank(us, 4) | relative_rank(us, 5)) & ~file_mask(0) &
        ~file_mask(7);
    const Bitboard minors =
        position_.pieces(us) & (position_.pieces(knight) | position_.pieces(bishop));
    if (several(position_.pieces(us, bishop))) tally_.add(term("bishop_pair"));
    tally_.add(term("minor_behind_pawn"), count(minors & ahead(them, position_.pieces(pawn))));
    if ((minors & advanced) == 0) return;
    for (const Square square : Squares{minors & advanced & ~beside(front_span(them, enemy_pawns_))})
      tally_.add(term("outpost") + 2 * (position_.type_on(square) - knight) +
                 (contains(control.by[pawn], square) ? 1 : 0));
  }

  void count_bishop(Square square, Bitboard attacks) {
    constexpr Bitboard centre = (file_mask(3) | file_mask(4)) & (rank_mask(3) | rank_mask(4));
    const Bitboard colour = contains(dark_squares, square) ? dark_squares : ~dark_squares;
    tally_.add(term("bishop_own_pawns"), count(own_pawns_ & ~blocked_pawns_ & colour));
    tally_.add(term("bishop_own_pawns") + 1, count(blocked_pawns_ & colour));
    if (several(attacks & centre)) tally_.add(term("bishop_sees_centre"));
  }

  void count_rook(Square square) {
    const Bitboard file = file_mask(file_of(square));
    if ((own_pawns_ & file) == 0)
      tally_.add(term("rook_file") + ((enemy_pawns_ & file) == 0 ? 1 : 0));
  }

  void count_king_attack(const Control& enemy) {
    const int with_queen = position_.pieces(us, queen) != 0 ? 1 : 0;
    const auto [weak, safe, checking] = KingApproach(position_, enemy_king_, control, enemy);
    tally_.add(term("king_zone_attacks") + pawn, count(control.by[pawn] & king_zone_));
    tally_.add(term("king_attackers") + 8 * with_queen + std::min(king_attackers_, 7));
    tally_.add(term("king_weak_squares") + 6 * with_queen + std::min(count(weak & king_zone_), 5));

#pragma GCC unroll 4
    for (int piece = 0; piece < 4; ++piece) {
      const Bitboard checks =
          checking[knight + piece] & control.by[knight + piece] & ~position_.pieces(us);
      if (checks == 0) continue;
      tally_.add(term("king_safe_checks") + 4 * with_queen + piece,
                 std::min(count(checks & safe), 2));
      tally_.add(term("king_unsafe_checks") + piece, count(checks & ~safe));
    }
    // The term is the defender's, so that more exposure reads as worse.
    if (with_queen != 0)
      tally_.add(
          term("king_exposure") + std::min(count(checking[queen] & ~position_.pieces(them)), 15),
          -1);
  }

  void count_threats(const Control& enemy) {
    const Bitboard targets = position_.pieces(them) & ~position_.pieces(king);
    const Bitboard guarded = enemy.by[pawn] | (enemy.twice & ~control.twice);
    const Bitboard loose_for_minors = targets & ~(guarded & enemy_pawns_);
    const Bitboard loose_for_majors = targets & (~guarded | position_.pieces(queen));
    count_victims(pawn, loose_for_minors);
    count_victims(knight, loose_for_minors);
    count_victims(bishop, loose_for_minors);
    count_victims(rook, loose_for_majors);
    count_victims(queen, loose_for_majors);
    count_victims(king, targets & ~enemy.any);
    for (const Square square : Squares{targets & control.any & ~enemy.any})
      tally_.add(term("hanging_piece") + position_.type_on(square));

    const Bitboard pushes = safe_pushes(position_, us, control, enemy);
    tally_.add(term("pawn_push_threat"),
               count(all_pawn_attacks(us, pushes) & position_.pieces(them) & ~enemy_pawns_));
    tally_.add(term("contested_squares"), count(control.any & enemy.any & ~guarded));
    if (const Bitboard queens = position_.pieces(them, queen); queens != 0)
      count_harassment(lowest(queens), ~guarded & ~own_pawns_);
  }

  void count_victims(PieceType attacker, Bitboard worth_taking) {
    for (const Square square : Squares{control.by[attacker] & worth_taking})
      tally_.add(term("threat") + 5 * attacker + position_.type_on(square));
  }

  void count_harassment(Square target, Bitboard safe) {
    tally_.add(term("queen_harassed"), count(knight_attacks(target) & control.by[knight] & safe));
    const Bitboard diagonal =
        control.by[bishop] & control.twice & safe & attack_tables.bishop_rays[target];
    const Bitboard straight =
        control.by[rook] & control.twice & safe & attack_tables.rook_rays[target];
    for (const Square square : Squares{diagonal | straight}) {
      if ((between(square, target) & position_.occupied()) == 0)
        tally_.add(term("queen_harassed") + 1);
    }
  }

  // Room behind the central pawns matters more the more pieces there are to use it.
  void count_space(const Control& enemy) {
    constexpr Bitboard home = (file_mask(2) | file_mask(3) | file_mask(4) | file_mask(5)) &
                              (relative_rank(us, 1) | relative_rank(us, 2) | relative_rank(us, 3));
    const Bitboard room = home & front_span(them, own_pawns_) & ~enemy.any;
    tally_.add(term("space"),
               count(room) * std::max(count(position_.pieces(us) & ~own_pawns_) - 4, 0));
  }

  void count_passer(Square square, const Control& enemy) {
    const int rank = rank_of(relative(us, square));
    const Bitboard path = front_span(us, bit(square));
    const Bitboard stop = ahead(us, bit(square));
    if ((stop & position_.occupied()) != 0) {
      tally_.add(term("passer_blocked") + rank);
    } else if ((stop & enemy.any & ~control.twice) == 0) {
      tally_.add(term("passer_can_step") + rank);
    }
    if ((path & (enemy.any | position_.pieces(them))) == 0)
      tally_.add(term("passer_path_free") + rank);
    const Bitboard behind = front_span(them, bit(square)) & position_.pieces(rook);
    if (behind != 0) {
      const Bitboard backers = behind & rook_attacks(square, position_.occupied());
      if (backers != 0)
        tally_.add(term("passer_rook_behind") + ((backers & position_.pieces(us)) != 0 ? 0 : 1));
    }
  }

  const Position& position_;
  SideTally<us> tally_;
  Bitboard own_pawns_;
  Bitboard enemy_pawns_;
  Bitboard blocked_pawns_;
  Square enemy_king_;
  Bitboard king_zone_;
  int king_attackers_ = 0;
};

}  // namespace chess
