#pragma once

// Sliders use kindergarten bitboards: a multiplication gathers one line's occupancy into six bits.
// The tables are 8 KB, built by the compiler, and equally fast on every x86-64.

#include <array>

#include "bitboard.hpp"

namespace chess {

struct AttackTables {
  using BySquare = std::array<Bitboard, 64>;

  BySquare knight{};
  BySquare king{};
  BySquare diagonal{};  // through the square, without it
  BySquare anti_diagonal{};
  BySquare bishop_rays{};  // on an empty board
  BySquare rook_rays{};
  std::array<BySquare, 2> pawn{};
  std::array<BySquare, 8> along_rank{};  // by file and occupancy; repeated on every rank
  std::array<BySquare, 8> along_file{};  // by rank and occupancy; on the a-file
  std::array<BySquare, 64> between{};
  std::array<BySquare, 64> line{};
};

extern const AttackTables attack_tables;

constexpr Bitboard across_files_index(Bitboard occupied_on_line) {
  return (occupied_on_line * file_mask(1)) >> 58;
}
constexpr Bitboard across_ranks_index(Bitboard occupied_on_a_file) {
  return (occupied_on_a_file * 0x0004081020408000) >> 58;
}

inline Bitboard knight_attacks(Square from) { return attack_tables.knight[from]; }
inline Bitboard king_attacks(Square from) { return attack_tables.king[from]; }
inline Bitboard pawn_attacks(Side side, Square from) {
  return attack_tables.pawn[index(side)][from];
}
constexpr Bitboard all_pawn_attacks(Side side, Bitboard pawns) {
  return ahead(side, west(pawns) | east(pawns));
}

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  const auto along = [&](Bitboard line) {
    return attack_tables.along_rank[file_of(from)][across_files_index(occupied & line)] & line;
  };
  return along(attack_tables.diagonal[from]) | along(attack_tables.anti_diagonal[from]);
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  const int file = file_of(from);
  const int rank = rank_of(from);
  const Bitboard on_file = occupied >> file & file_mask(0);
  return (attack_tables.along_rank[file][occupied >> (8 * rank + 1) & 63] & rank_mask(rank)) |
         attack_tables.along_file[rank][across_ranks_index(on_file)] << file;
}

/// Without the two ends; empty unless they share a line.
inline Bitboard between(Square a, Square b) { return attack_tables.between[a][b]; }
/// From edge to edge; empty unless they share a line.
inline Bitboard line_through(Square a, Square b) { return attack_tables.line[a][b]; }

}  // namespace chess
