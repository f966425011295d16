#pragma once

// One side's features for a network, apart from its threats.

#include "attack_features.hpp"
#include "material.hpp"

namespace chess {

/// Sets of squares, which each viewer sees from its own end.
using Planes = std::array<Bitboard, 16>;
/// Features that name no square, and so look the same to both.
using Facts = std::array<std::uint64_t, 8>;

inline Bitboard passed_pawns(const Position& position, Side side) {
  const Bitboard guards = position.pieces(opponent(side), pawn);
  return position.pieces(side, pawn) & ~front_span(opponent(side), guards | beside(guards));
}

template <Side us>
class SideFeatures {
 public:
  explicit SideFeatures(const Position& position)
      : position_(position),
        own_pawns_(position.pieces(us, pawn)),
        enemy_pawns_(position.pieces(them, pawn)),
        blocked_pawns_(own_pawns_ & ahead(them, position.occupied())),
        passed_(passed_pawns(position, us)) {
    activity.add_pawns_and_king(position, us);
    const Bitboard useful = useful_squares(position, us, blocked_pawns_);
    add_mobility<knight>(useful);
    add_mobility<bishop>(useful);
    add_mobility<rook>(useful);
    add_mobility<queen>(useful);
  }

  Planes planes() const {
    const Bitboard own_files = files_of(own_pawns_);
    const Bitboard opposed = front_span(them, enemy_pawns_);
    const Bitboard free_rooks = own(rook) & ~own_files;
    return {own_pawns_,
            own(knight),
            own(bishop),
            own(rook),
            own(queen),
            own(king),
            passed_,
            own_pawns_ & ~beside(own_files),                        // isolated
            own_pawns_ & (beside(own_pawns_) | activity.by[pawn]),  // connected
            own_pawns_ & ~opposed,
            own_pawns_ & front_span(them, own_pawns_),  // doubled
            blocked_pawns_,
            own_pawns_ & all_pawn_attacks(them, enemy_pawns_),
            free_rooks,
            free_rooks & ~files_of(enemy_pawns_),
            (own(knight) | own(bishop)) & ~beside(opposed)};  // no pawn can drive them off
  }

  Facts facts(const Activity& enemy) const {
    const AttackFeatures<us> attack(position_, activity, enemy);
    const auto [of_paths, of_kings] = passer_facts(enemy);
    return {mobilities_[0],       mobilities_[1], attack.threats(), attack.tactics(),
            attack.king_attack(), of_paths,       of_kings,         material_facts()};
  }

  Activity activity;

 private:
  static constexpr Side them = opponent(us);

  Bitboard own(PieceType type) const { return position_.pieces(us, type); }
  static Bitboard files_of(Bitboard pawns) {
    return pawns | front_span(white, pawns) | front_span(black, pawns);
  }

  template <PieceType type>
  void add_mobility(Bitboard useful) {
    // Past a few squares one more matters little, and each change of feature takes time.
    static constexpr std::array<std::uint8_t, 28> grades{0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7,
                                                         8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9};
    constexpr int few = type == queen ? 5 : 3;
    const Bitboard obstacles = obstacles_to(position_, us, type);
    const Bitboard zone = zone_round(position_.king_square(them));
    for (const Square square : Squares{own(type)}) {
      const Bitboard attacks = piece_attacks(type, square, obstacles);
      const int squares = count(attacks & useful);
      const std::uint64_t feature = bit(16 * (type - knight) + grades[squares]);
      mobilities_[1] |= mobilities_[0] & feature;
      mobilities_[0] |= feature;
      activity.add(type, attacks);
      activity.cramped |= Bitboard{squares <= few} << square;
      activity.king_attackers += (attacks & zone) != 0 ? 1 : 0;
    }
  }

  /// By rank, from the fourth: how free each passed pawn's way is, and how near each king is.
  std::pair<std::uint64_t, std::uint64_t> passer_facts(const Activity& enemy) const {
    constexpr int first_rank = 3;
    const Square enemy_king = position_.king_square(them);
    std::uint64_t of_paths = 0;
    std::uint64_t of_kings = 0;
    for (const Square square : Squares{passed_ & ~(relative_rank(us, 1) | relative_rank(us, 2))}) {
      const Bitboard path = front_span(us, bit(square));
      const Square stop = square + forward(us);
      const Square goal = relative(us, square_at(file_of(square), 7));
      FactBits way;
      way.add(!contains(position_.occupied() | (enemy.any & ~activity.twice), stop));
      way.add((path & (enemy.any | position_.pieces(them))) == 0);
      way.add(contains(activity.any, square));
      way.add(contains(activity.any, stop));
      way.add(count(path) + (position_.mover() == us ? 0 : 1) < distance(enemy_king, goal));
      way.add(contains(path, enemy_king));
      way.add((front_span(them, bit(square)) & own(rook)) != 0);
      way.add((front_span(them, bit(square)) & position_.pieces(them, rook)) != 0);
      const int shift = 16 * (rank_of(relative(us, square)) - first_rank);
      of_paths |= way.bits() << shift;
      of_kings |=
          (bit(distance(position_.king_square(us), stop)) | bit(8 + distance(enemy_king, stop)))
          << shift;
    }
    return {of_paths, of_kings};
  }

  std::uint64_t material_facts() const {
    const bool opposite_bishops = has_opposite_bishops(position_);
    FactBits facts;
    facts.add_set(bit(std::min(count(own_pawns_), 8)), 9);
    facts.add(own(knight) == 0);
    facts.add(own(bishop) == 0);
    facts.add(own(rook) == 0);
    facts.add(own(queen) == 0);
    facts.add(several(own(bishop)));
    facts.add(several(own(rook)));
    facts.add(position_.pieces(us) == (own_pawns_ | own(king)));
    facts.add(opposite_bishops);
    facts.add(opposite_bishops && (position_.straight_sliders() | position_.pieces(knight)) == 0);
    facts.add((position_.castling_rooks() & position_.pieces(us)) != 0);
    facts.add(!is_on_both_wings(own_pawns_));
    facts.add_set(bishop_facts(), 27);
    return facts.bits();
  }

  /// How many pawns stand on each bishop's colour: its side's, the enemy's, and blocked ones.
  std::uint64_t bishop_facts() const {
    std::uint64_t bits = 0;
    for (const Square square : Squares{own(bishop)}) {
      const Bitboard colour = contains(dark_squares, square) ? dark_squares : ~dark_squares;
      const auto on_colour = [colour](Bitboard pawns) {
        return bit(std::min(count(pawns & colour), 8));
      };
      bits |=
          on_colour(own_pawns_) | on_colour(enemy_pawns_) << 9 | on_colour(blocked_pawns_) << 18;
    }
    return bits;
  }

  const Position& position_;
  Bitboard own_pawns_;
  Bitboard enemy_pawns_;
  Bitboard blocked_pawns_;
  Bitboard passed_;
  std::array<std::uint64_t, 2>
      mobilities_{};  // the second for a piece that is as mobile as another
};

}  // namespace chess
