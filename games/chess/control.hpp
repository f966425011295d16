#pragma once

// What the terms and the network's features both know of attacks.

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
