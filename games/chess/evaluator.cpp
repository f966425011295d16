#include "evaluator.hpp"

#include <algorithm>
#include <cstdlib>

namespace chess {

namespace {

constexpr std::array<Tapered, 6> material{
    {{85, 105}, {325, 310}, {335, 330}, {470, 550}, {980, 1000}, {}}};
constexpr std::array<Tapered, 6> per_step_to_centre{
    {{}, {9, 7}, {4, 4}, {1, 0}, {1, 6}, {-12, 12}}};
constexpr std::array<Tapered, 6> per_move{{{}, {4, 4}, {5, 4}, {3, 4}, {1, 3}, {}}};
constexpr std::array usual_moves{0, 4, 6, 6, 12, 0};
constexpr std::array king_attack_units{0, 2, 2, 3, 4, 0};
constexpr std::array<Tapered, 8> passed_by_rank{
    {{}, {0, 8}, {2, 12}, {8, 26}, {22, 50}, {45, 90}, {80, 140}, {}}};
constexpr Tapered doubled{-10, -20};
constexpr Tapered isolated{-10, -12};
constexpr Tapered connected{7, 6};
constexpr Tapered bishop_pair{28, 50};
constexpr Tapered rook_on_half_open_file{14, 8};
constexpr Tapered rook_on_open_file{32, 10};
constexpr Tapered shield_pawn{12, 0};
constexpr Tapered attacked_by_pawn{-38, -28};
constexpr int tempo = 10;

/// From 0 in a corner to 6 on the four middle squares.
constexpr int centrality(Square square) {
  return std::min(file_of(square), 7 - file_of(square)) +
         std::min(rank_of(square), 7 - rank_of(square));
}

int distance(Square a, Square b) {
  return std::max(std::abs(file_of(a) - file_of(b)), std::abs(rank_of(a) - rank_of(b)));
}

constexpr Tapered placement_for_white(PieceType type, Square square) {
  const int rank = rank_of(square);
  const int from_edge = std::min(file_of(square), 7 - file_of(square));
  Tapered value = material[type] + per_step_to_centre[type] * (centrality(square) - 3);
  if (type == pawn) value += {std::min(rank - 1, 3) * (from_edge * 4 - 2), (rank - 1) * 3};
  if ((type == knight || type == bishop) && rank == 0) value += {-12, 0};
  if (type == rook) value += rank == 6 ? Tapered{16, 18} : Tapered{from_edge * 3, 0};
  if (type == king) value += {(from_edge == 0 ? -20 : from_edge == 3 ? -8 : 6) - 8 * rank, 0};
  return value;
}

constexpr auto placement = [] {
  std::array<std::array<Tapered, 64>, 6> table{};
  for (const PieceType type : {pawn, knight, bishop, rook, queen, king}) {
    for (Square square = 0; square < 64; ++square)
      table[type][square] = placement_for_white(type, square);
  }
  return table;
}();

Bitboard ranks_ahead(Side side, Square square) {
  const int rank = rank_of(square);
  return side == white ? ~Bitboard{0xff} << (8 * rank) : (Bitboard{1} << (8 * rank)) - 1;
}

Tapered pawn_structure(const Position& position, Side side, Bitboard& passed) {
  const Bitboard own = position.pieces(side, pawn);
  Tapered value = connected * count(own & (all_pawn_attacks(side, own) | west(own) | east(own)));
  for (const Square square : Squares{own}) {
    const Bitboard file = file_mask(file_of(square));
    const Bitboard neighbours = west(file) | east(file);
    const Bitboard front = ranks_ahead(side, square);
    value += placement[pawn][relative(side, square)];
    if ((own & neighbours) == 0) value += isolated;
    if ((own & file & front) != 0) {
      value += doubled;
    } else if ((position.pieces(opponent(side), pawn) & (file | neighbours) & front) == 0) {
      value += passed_by_rank[rank_of(relative(side, square))];
      passed |= bit(square);
    }
  }
  return value;
}

/// The terms of one side that depend on more than the pawns.
template <Side us>
class PieceTerms {
 public:
  explicit PieceTerms(const Position& position)
      : position_(position),
        enemy_pawn_attacks_(all_pawn_attacks(them, position.pieces(them, pawn))),
        enemy_king_zone_(king_attacks(position.king_square(them))) {}

  Tapered total(Bitboard passed) {
    Tapered value = activity<knight>() + activity<bishop>() + activity<rook>() + activity<queen>();
    if (several(position_.pieces(us, bishop))) value += bishop_pair;
    value += attacked_by_pawn *
             count(position_.pieces(us) & ~position_.pieces(pawn) & enemy_pawn_attacks_);
    return value + king_attack() + own_king() + escort(passed & position_.pieces(us));
  }

 private:
  static constexpr Side them = opponent(us);

  template <PieceType type>
  Tapered activity() {
    const Bitboard useful = ~(position_.pieces(us, pawn) | enemy_pawn_attacks_);
    Tapered value;
    for (const Square square : Squares{position_.pieces(us, type)}) {
      const Bitboard attacks = piece_attacks(type, square, position_.occupied());
      value += placement[type][relative(us, square)] +
               per_move[type] * (count(attacks & useful) - usual_moves[type]);
      attack_units_ += king_attack_units[type] * count(attacks & enemy_king_zone_);
      if constexpr (type == rook) {
        const Bitboard pawns = position_.pieces(pawn) & file_mask(file_of(square));
        if ((pawns & position_.pieces(us)) == 0)
          value += pawns == 0 ? rook_on_open_file : rook_on_half_open_file;
      }
    }
    return value;
  }

  // Attackers are worth more together than apart, and little without the queen.
  Tapered king_attack() const {
    const int danger = std::min(attack_units_ * attack_units_ / 3, 400);
    return {position_.pieces(us, queen) != 0 ? danger : danger / 4, 0};
  }

  Tapered own_king() const {
    const Square square = position_.king_square(us);
    const Bitboard near = ahead(us, bit(square) | west(bit(square)) | east(bit(square)));
    const Bitboard pawns = position_.pieces(us, pawn);
    return placement[king][relative(us, square)] +
           shield_pawn * (count(pawns & near) + count(pawns & (near | ahead(us, near))) / 2);
  }

  // A passed pawn is worth more with its own king near and the other far away.
  Tapered escort(Bitboard passed) const {
    Tapered value;
    for (const Square square : Squares{passed}) {
      const Square stop = square + forward(us);
      const int urgency = std::max(0, rank_of(relative(us, square)) - 2);
      value.end += urgency * (5 * distance(position_.king_square(them), stop) -
                              2 * distance(position_.king_square(us), stop));
      if (contains(position_.occupied(), stop)) value += Tapered{-4, -9} * urgency;
    }
    return value;
  }

  const Position& position_;
  Bitboard enemy_pawn_attacks_;
  Bitboard enemy_king_zone_;
  int attack_units_ = 0;
};

int phase_of(const Position& position, Bitboard among) {
  return count(among & (position.pieces(knight) | position.pieces(bishop))) +
         2 * count(among & position.pieces(rook)) + 4 * count(among & position.pieces(queen));
}

/// Adjusts the lead of the stronger side for endings that are easier or harder than they look.
int adjust_lead(const Position& position, Side strong, int lead) {
  const Side weak = opponent(strong);
  const int strong_force = phase_of(position, position.pieces(strong));
  const int weak_force = phase_of(position, position.pieces(weak));
  const bool only_knights =
      (position.pieces(strong) & ~position.pieces(knight)) == position.pieces(strong, king);
  if (position.pieces(strong, pawn) == 0 &&
      (strong_force - weak_force <= 1 || (only_knights && strong_force <= 2))) {
    return lead / 8;
  }
  if (weak_force == 0 && strong_force >= 2) {
    // Mate needs the king driven to the edge, and the other king close.
    const Square hunted = position.king_square(weak);
    lead +=
        15 * (6 - centrality(hunted)) + 20 * (7 - distance(hunted, position.king_square(strong)));
  }
  return lead;
}

}  // namespace

int Evaluator::evaluate(const Position& position) {
  const PawnEntry& pawns = pawn_entry(position);
  const Tapered terms = pawns.value + PieceTerms<white>(position).total(pawns.passed) -
                        PieceTerms<black>(position).total(pawns.passed);
  const int for_white =
      terms.blend(std::min(phase_of(position, position.occupied()), Tapered::full_phase));
  const Side strong =
      for_white > 0 || (for_white == 0 && position.mover() == white) ? white : black;
  const int lead = adjust_lead(position, strong, std::abs(for_white));
  return (position.mover() == strong ? lead : -lead) + tempo;
}

const Evaluator::PawnEntry& Evaluator::pawn_entry(const Position& position) {
  const ply::PerSide<Bitboard> pawns{position.pieces(white, pawn), position.pieces(black, pawn)};
  PawnEntry& entry = pawn_cache_[ply::mix(pawns.first * 3 + std::rotl(pawns.second, 29)) &
                                 (pawn_cache_.size() - 1)];
  if (entry.pawns != pawns) {
    entry = {.pawns = pawns};
    entry.value = pawn_structure(position, white, entry.passed) -
                  pawn_structure(position, black, entry.passed);
  }
  return entry;
}

}  // namespace chess
