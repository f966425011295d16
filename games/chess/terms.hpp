#pragma once

// The names and sizes of the evaluation's terms, and where their training starts.

#include <algorithm>
#include <array>
#include <string_view>

#include <plyboard/game/weights.hpp>

#include "move.hpp"

namespace chess {

using ply::Weight;

/// The squares of the a- to d-files, which stand for their mirror images too.
constexpr int half_board_index(Square square) {
  return rank_of(square) * 4 + std::min(file_of(square), 7 - file_of(square));
}

namespace untrained {

template <int middle, int end>
constexpr Weight flat(int /*index*/) {
  return {middle, end};
}

/// Rises by so much with each step of the index, and is nothing at `neutral`.
template <int middle, int end, int neutral = 0>
constexpr Weight slope(int index) {
  return {middle * (index - neutral), end * (index - neutral)};
}

/// The same, but falls twice as fast below `neutral`.
template <int middle, int end, int neutral>
constexpr Weight mobility(int moves) {
  return slope<middle, end, neutral>(moves < neutral ? 2 * moves - neutral : moves);
}

template <int middle, int end>
constexpr Weight central(int index) {
  return slope<middle, end, 3>(index % 4 + std::min(index / 4, 7 - index / 4));
}

constexpr Weight material(int type) {
  return std::array<Weight, 5>{{{85, 105}, {325, 310}, {335, 330}, {470, 550}, {980, 1000}}}.at(
      type);
}
constexpr Weight pawn_square(int square) {
  const int advance = rank_of(square) - 1;
  return {std::min(advance, 3) * (half_board_index(square) % 4 * 3 - 2), advance * 3};
}
constexpr Weight king_square(int index) {
  return {std::array{15, 25, 0, -10}.at(index % 4) - 15 * (index / 4), central<0, 12>(index).end()};
}
template <int middle, int end>
constexpr Weight by_rank(int rank) {
  return {middle * (rank - 1) * (rank - 1) / 4, end * (rank - 1) * (rank - 1) / 4};
}
constexpr Weight shelter(int index) {
  return {std::array{-15, 15, 8, 0, -4, -4, -4, 0}.at(index % 8), 0};
}
constexpr Weight king_attackers(int index) {
  return {index < 8 ? 0 : 3 * (index - 8) * (index - 8), 0};
}
constexpr Weight threat(int index) {
  const int attacker = index / 5;
  const int victim = index % 5;
  return attacker != king && material(victim).middle() > material(attacker).middle() + 50
             ? Weight{40, 30}
             : Weight{};
}

}  // namespace untrained

/// Ranks count from a side's own back rank, and tables by piece run from the pawn.
inline constexpr auto term_specs = std::to_array<ply::TermSpec>({
    {"material", 5, untrained::material},
    {"tempo", 1, untrained::flat<15, 10>},
    {"pawn_square", 64, untrained::pawn_square},  // mirrored, so that its king is on the right
    {"knight_square", 32, untrained::central<9, 7>},
    {"bishop_square", 32, untrained::central<3, 4>},
    {"rook_square", 32, untrained::central<1, 0>},
    {"queen_square", 32, untrained::central<0, 6>},
    {"king_square", 32, untrained::king_square},
    {"knight_mobility", 9, untrained::mobility<4, 4, 4>},
    {"bishop_mobility", 14, untrained::mobility<3, 4, 6>},
    {"rook_mobility", 15, untrained::mobility<2, 4, 6>},
    {"queen_mobility", 28, untrained::mobility<1, 2, 10>},
    {"doubled_pawn", 1, untrained::flat<-8, -20>},
    {"isolated_pawn", 2, untrained::flat<-8, -10>},  // opposed by a pawn, or on an open file
    {"backward_pawn", 2, untrained::flat<-6, -6>},
    {"pawns_abreast", 8, untrained::by_rank<6, 6>},
    {"supported_pawn", 8, untrained::flat<10, 8>},
    {"candidate_passer", 8, untrained::by_rank<3, 6>},
    {"passed_pawn", 8, untrained::by_rank<11, 20>},
    {"passer_to_own_king", 8,
     untrained::slope<0, -3, 3>},  // by distance, for each rank past the third
    {"passer_to_enemy_king", 8, untrained::slope<0, 5, 3>},
    {"passer_blocked", 8, untrained::by_rank<-2, -5>},
    {"passer_can_step", 8, untrained::by_rank<1, 4>},
    {"passer_path_free", 8, untrained::by_rank<1, 8>},
    {"passer_rook_behind", 2, untrained::flat<0, 0>},  // its own, or the enemy's
    {"passer_wins_race", 1, untrained::flat<0, 350>},
    {"bishop_pair", 1, untrained::flat<28, 55>},
    {"bishop_own_pawns", 2, untrained::flat<-2, -5>},  // on its colour: free, or blocked
    {"bishop_sees_centre", 1, untrained::flat<15, 0>},
    {"outpost", 4, untrained::flat<15, 8>},  // knight or bishop, without or with a pawn's support
    {"minor_behind_pawn", 1, untrained::flat<6, 3>},
    {"minor_to_own_king", 2, untrained::flat<-2, 0>},
    {"piece_times_pawns", 4, untrained::flat<0, 0>},  // for each pawn past eight on the board
    {"rook_file", 2, [](int open) { return open == 1 ? Weight{32, 8} : Weight{14, 8}; }},
    {"pinned_piece", 1, untrained::flat<-12, -15>},
    {"space", 1, untrained::flat<1, 0>},
    {"may_castle", 1, untrained::flat<15, 0>},
    {"king_shelter", 24,
     untrained::shelter},  // outer, own or inner file, by its nearest pawn's rank
    {"king_storm", 16, untrained::flat<0, 0>},  // by an enemy pawn's rank: free, or blocked
    {"king_to_pawns", 8, untrained::slope<0, -4, 2>},
    {"king_exposure", 16, untrained::slope<-3, 0, 3>},  // the moves of a queen on its square
    {"king_zone_attacks", 5, untrained::flat<4, 0>},
    {"king_attackers", 16, untrained::king_attackers},  // how many, without and with a queen
    {"king_weak_squares", 12, untrained::slope<2, 0>},
    {"king_safe_checks", 8, untrained::flat<25, 0>},
    {"king_unsafe_checks", 4, untrained::flat<5, 0>},
    {"threat", 30, untrained::threat},  // by attacker, and then victim
    {"hanging_piece", 5, untrained::flat<12, 15>},
    {"pawn_push_threat", 1, untrained::flat<15, 12>},
    {"queen_harassed", 2, untrained::flat<10, 0>},  // by a safe move of a knight, or of a slider
    {"contested_squares", 1, untrained::flat<3, 2>},
});

/// The index of a term's first weight.
consteval int term(std::string_view name) { return ply::first_weight(term_specs, name); }

/// A tally as one side sees it.
template <Side us>
struct SideTally {
  ply::Tally& for_white;

  void add(int index, int times = 1) const { for_white.add(index, us == white ? times : -times); }
};

}  // namespace chess
