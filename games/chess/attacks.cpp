#include "attacks.hpp"

namespace chess {

namespace {

struct Step {
  int files;
  int ranks;
};

constexpr Bitboard everything = ~Bitboard{0};

/// Up to and including the first occupied square.
constexpr Bitboard ray(Square from, Step step, Bitboard occupied = 0) {
  Bitboard reached = 0;
  int file = file_of(from) + step.files;
  int rank = rank_of(from) + step.ranks;
  for (; file >= 0 && file < 8 && rank >= 0 && rank < 8 && (reached & occupied) == 0;
       file += step.files, rank += step.ranks) {
    reached |= bit(square_at(file, rank));
  }
  return reached;
}

constexpr Bitboard both_ways(Square from, Step step, Bitboard occupied = 0) {
  return ray(from, step, occupied) | ray(from, {-step.files, -step.ranks}, occupied);
}

constexpr void add_square(AttackTables& tables, Square from) {
  for (const Step step : {Step{1, 2}, Step{2, 1}, Step{2, -1}, Step{1, -2}}) {
    tables.knight[from] |= both_ways(from, step, everything);
  }
  for (const Step step : {Step{1, 0}, Step{0, 1}, Step{1, 1}, Step{1, -1}}) {
    tables.king[from] |= both_ways(from, step, everything);
    const Bitboard line = both_ways(from, step) | bit(from);
    for (const Square to : Squares{ray(from, step)}) {
      tables.between[from][to] = tables.between[to][from] = ray(from, step, bit(to)) ^ bit(to);
      tables.line[from][to] = tables.line[to][from] = line;
    }
  }
  tables.diagonal[from] = both_ways(from, {1, 1});
  tables.anti_diagonal[from] = both_ways(from, {1, -1});
  tables.bishop_rays[from] = tables.diagonal[from] | tables.anti_diagonal[from];
  tables.rook_rays[from] = both_ways(from, {1, 0}) | both_ways(from, {0, 1});
  for (const Side side : ply::both_sides)
    tables.pawn[index(side)][from] = all_pawn_attacks(side, bit(from));
}

constexpr AttackTables make_tables() {
  AttackTables tables;
  for (Square from = 0; from < 64; ++from) add_square(tables, from);
  for (Bitboard inner = 0; inner < 64; ++inner) {
    Bitboard on_a_file = 0;
    for (const int rank : Squares{inner << 1}) on_a_file |= bit(square_at(0, rank));
    for (int place = 0; place < 8; ++place) {
      tables.along_rank[place][inner] = both_ways(place, {1, 0}, inner << 1) * file_mask(0);
      tables.along_file[place][across_ranks_index(on_a_file)] =
          both_ways(square_at(0, place), {0, 1}, on_a_file);
    }
  }
  return tables;
}

}  // namespace

constinit const AttackTables attack_tables = make_tables();

}  // namespace chess
