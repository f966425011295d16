#pragma once

// The features that say what one side threatens. They show a network what only a search would
// otherwise find, and hold for any square, so few games teach them.

#include "control.hpp"
#include "fact_bits.hpp"

namespace chess {

/// What one side's pieces can do.
struct Activity : Control {
  Bitboard cramped = 0;  ///< its pieces with few squares to go to
  int king_attackers = 0;
};

template <Side us>
class AttackFeatures {
 public:
  AttackFeatures(const Position& position, const Activity& own, const Activity& enemy)
      : position_(position),
        own_(own),
        enemy_(enemy),
        enemy_king_(position.king_square(them)),
        targets_(position.pieces(them) & ~position.pieces(king)),
        safe_(~position.pieces(us) & ~enemy.by[pawn] & (~enemy.any | (own.twice & ~enemy.twice))) {}

  /// Which kind of piece attacks which, and whether that is defended.
  std::uint64_t threats() const {
    std::uint64_t pairs = 0;
    for (const Square square : Squares{targets_ & own_.any}) {
      std::uint64_t attackers = 0;
#pragma GCC unroll 6
      for (int type = pawn; type <= king; ++type)
        attackers |= (own_.by[type] >> square & 1) << type;
      pairs |= attackers << 6 * (2 * position_.type_on(square) + (enemy_.any >> square & 1));
    }
    return pairs;
  }

  std::uint64_t tactics() const {
    FactBits facts;
    add_pins(facts);
    add_losses(facts);
    add_forks(facts);
    std::uint64_t hunts = 0;
    for (const Square target : Squares{position_.pieces(them, queen)}) hunts |= queen_hunt(target);
    facts.add_set(hunts, 7);
    return facts.bits();
  }

  std::uint64_t king_attack() const {
    const Bitboard zone = zone_round(enemy_king_);
    const auto [weak, safe, checking] = KingApproach(position_, enemy_king_, own_, enemy_);
    const Bitboard next_door = king_attacks(enemy_king_) & ~position_.pieces(us);
    const Bitboard flights = king_attacks(enemy_king_) & ~own_.any & ~position_.pieces(them);
    FactBits facts;
#pragma GCC unroll 4
    for (int piece = 0; piece < 4; ++piece) {
      const Bitboard checks =
          checking[knight + piece] & own_.by[knight + piece] & ~position_.pieces(us);
      facts.add((checks & safe) != 0);
      facts.add((checks & ~safe) != 0);
      facts.add((own_.by[knight + piece] & zone) != 0);
    }
    facts.add((own_.by[pawn] & zone) != 0);
    facts.add((own_.by[queen] & next_door & own_.twice & ~enemy_.twice) != 0);
    facts.add((own_.by[rook] & next_door & own_.twice & ~enemy_.twice) != 0);
    facts.add(several(checking[queen] & own_.by[queen] & safe & ~position_.pieces(us)));
    facts.add_amount(own_.king_attackers, 5);
    facts.add_amount(count(weak & zone), 5);
    facts.add_amount(count(own_.any & zone), 8);
    facts.add_amount(count(own_.twice & zone), 4);
    facts.add_amount(std::max(3 - count(flights), 0), 3);
    const Bitboard exposed = position_.pieces(us, queen) != 0 ? checking[queen] : 0;
    facts.add_amount(count(exposed & ~position_.pieces(them)) / 2, 8);
    facts.add_amount(count(zone & targets_ & ~position_.pieces(pawn) & ~position_.pieces(rook)), 2);
    return facts.bits();
  }

 private:
  static constexpr Side them = opponent(us);

  /// A bit for each PieceType but the king that stands on any of those squares.
  std::uint64_t types_on(Bitboard squares) const {
    std::uint64_t types = 0;
#pragma GCC unroll 5
    for (int type = pawn; type < king; ++type)
      types |= std::uint64_t{(squares & position_.pieces(static_cast<PieceType>(type))) != 0}
               << type;
    return types;
  }

  /// The pieces of either side that alone stand between one of `sliders` and the target.
  Bitboard shields_of(Square target, Bitboard sliders) const {
    Bitboard shields = 0;
    for (const Square slider : Squares{position_.sliders_facing(target, us) & sliders}) {
      const Bitboard in_the_way = between(slider, target) & position_.occupied();
      shields |= several(in_the_way) ? 0 : in_the_way;
    }
    return shields;
  }

  void add_pins(FactBits& facts) const {
    const Bitboard shields = shields_of(enemy_king_, ~Bitboard{0});
    const Bitboard pawns = position_.pieces(pawn);
    facts.add_set(types_on(shields & targets_), 5);
    facts.add((shields & targets_ & ~pawns & own_.twice) != 0);
    facts.add((shields & position_.pieces(us) & pawns) != 0);
    facts.add((shields & position_.pieces(us) & ~pawns) != 0);
    facts.add(position_.sliders_facing(enemy_king_, us) != 0);
  }

  void add_losses(FactBits& facts) const {
    const Bitboard pawns = position_.pieces(them, pawn);
    const Bitboard hanging = own_.any & ~enemy_.any;
    const Bitboard by_cheaper =
        own_.by[pawn] | ((own_.by[knight] | own_.by[bishop]) & position_.straight_sliders()) |
        (own_.by[rook] & position_.pieces(queen));
    const Bitboard must_move = targets_ & ~pawns & (hanging | by_cheaper);
    facts.add(must_move != 0);
    facts.add(several(must_move));
    facts.add((must_move & enemy_.cramped) != 0);
    facts.add(several(pawns & hanging));
    facts.add_set(types_on(targets_ & own_.twice & ~enemy_.twice & ~enemy_.by[pawn]), 5);
    facts.add_set(types_on(targets_ & ~pawns & ~enemy_.any), 5);
  }

  void add_forks(FactBits& facts) const {
    const Bitboard pushes = safe_pushes(position_, us, own_, enemy_);
    const Bitboard pieces = position_.pieces(them) & ~position_.pieces(pawn);
    facts.add((all_pawn_attacks(us, pushes) & pieces) != 0);
    facts.add((pushes & ahead(them, west(pieces) & east(pieces))) != 0);

    const Bitboard leaps = own_.by[knight] & safe_;
    Control forks;
    const Bitboard prizes =
        pieces & ~position_.pieces(knight) & ~(position_.pieces(bishop) & enemy_.any);
    for (const Square prize : Squares{leaps != 0 ? prizes : 0})
      forks.add(knight, knight_attacks(prize));
    facts.add((forks.twice & leaps) != 0);
    facts.add((forks.twice & leaps & knight_attacks(enemy_king_)) != 0);
  }

  std::uint64_t queen_hunt(Square target) const {
    FactBits facts;
    const Bitboard backed = safe_ & own_.twice;
    facts.add((knight_attacks(target) & own_.by[knight] & safe_) != 0);
    facts.add((bishop_attacks(target, position_.occupied()) & own_.by[bishop] & backed) != 0);
    facts.add((rook_attacks(target, position_.occupied()) & own_.by[rook] & backed) != 0);
    const Bitboard shields = shields_of(target, ~position_.pieces(queen));
    for (const Side side : {us, them}) {
      facts.add((shields & position_.pieces(side, pawn)) != 0);
      facts.add((shields & position_.pieces(side) & ~position_.pieces(pawn)) != 0);
    }
    return facts.bits();
  }

  const Position& position_;
  const Activity& own_;
  const Activity& enemy_;
  Square enemy_king_;
  Bitboard targets_;
  Bitboard safe_;  // for a piece of ours to go to
};

}  // namespace chess
