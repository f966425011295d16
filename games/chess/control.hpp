#pragma once

// What the terms and the network's features both know of attacks. A change of meaning here is
// one of the features too, and so needs a new name for their set.

#include "position.hpp"

namespace chess {

/// The squares that one side attacks.
struct Control {
  std::array<Bitboard, 6> by{};  ///< PieceType
  Bitboard any = 0;
  Bitboard twice = 0;

  void add(PieceType type, Bitboard attacks) {
    by[type] |= attacks;
    twice |= any & attacks;
    any |= attacks;
  }
  void add_pawns_and_king(const Position& position, Side side) {
    add(pawn, ahead(side, west(position.pieces(side, pawn))));
    add(pawn, ahead(side, east(position.pieces(side, pawn))));
    add(king, king_attacks(position.king_square(side)));
  }
};

/// A slider's attack goes on through a friend that moves the same way.
inline Bitboard obstacles_to(const Position& position, Side side, PieceType type) {
  const Bitboard alike = type == bishop ? position.pieces(queen)
                         : type == rook ? position.straight_sliders()
                                        : 0;
  return position.occupied() & ~(alike & position.pieces(side));
}

/// The squares that count in a piece's mobility.
inline Bitboard useful_squares(const Position& position, Side side, Bitboard blocked_pawns) {
  const Side enemy = opponent(side);
  return ~(blocked_pawns | position.pieces(side, king) |
           all_pawn_attacks(enemy, position.pieces(enemy, pawn)));
}

/// Where that side's pawns can step without being lost.
inline Bitboard safe_pushes(const Position& position, Side side, const Control& own,
                            const Control& enemy) {
  const Bitboard empty = ~position.occupied();
  const Bitboard stepped = ahead(side, position.pieces(side, pawn)) & empty;
  return (stepped | (ahead(side, stepped & relative_rank(side, 2)) & empty)) & ~enemy.by[pawn] &
         (~enemy.any | own.any);
}

/// The ways in to one king.
struct KingApproach {
  KingApproach(const Position& position, Square target, const Control& own, const Control& enemy)
      : weak(own.any & ~enemy.twice & (~enemy.any | enemy.by[king] | enemy.by[queen])),
        safe(~enemy.any | (weak & own.twice)) {
    const Bitboard diagonals = bishop_attacks(target, position.occupied());
    const Bitboard lines = rook_attacks(target, position.occupied());
    checking = {0, knight_attacks(target), diagonals, lines, diagonals | lines};
  }

  Bitboard weak;  ///< attacked, and defended only by the king or a queen, if at all
  Bitboard safe;  ///< to check from
  std::array<Bitboard, king> checking{};  ///< where each PieceType but a pawn would give check
};

/// Nine squares, even for a king on the edge.
inline Bitboard zone_round(Square home) {
  static constexpr auto zones = by_square([](Square square) {
    const Bitboard centre =
        bit(square_at(std::clamp(file_of(square), 1, 6), std::clamp(rank_of(square), 1, 6)));
    const Bitboard row = centre | beside(centre);
    return row | ahead(white, row) | ahead(black, row);
  });
  return zones[home];
}

}  // namespace chess
