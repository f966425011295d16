#pragma once

#include <string_view>

#include <plyboard/game/move.hpp>

#include "bitboard.hpp"

namespace chess {

enum PieceType : std::uint8_t { pawn, knight, bishop, rook, queen, king, no_piece };

inline constexpr std::string_view piece_letters = "PNBRQK";
inline constexpr std::array<std::string_view, 6> piece_names{"pawn", "knight", "bishop",
                                                             "rook", "queen",  "king"};

using ply::Move;

/// A move is 16 bits: from, to and kind. Castling goes from the king to its own rook.
/// The kinds from 1 to 4 are promotions to the PieceType with that number.
enum MoveKind : std::uint8_t { normal = 0, castling = 5, en_passant = 6 };

constexpr Move make_move(Square from, Square to, int kind = normal) {
  return {static_cast<std::uint32_t>(from + (to << 6) + (kind << 12))};
}
constexpr Square from_square(Move move) { return static_cast<Square>(move.bits & 63); }
constexpr Square to_square(Move move) { return static_cast<Square>(move.bits >> 6 & 63); }
constexpr int kind_of(Move move) { return static_cast<int>(move.bits >> 12); }
constexpr bool is_promotion(Move move) { return kind_of(move) >= knight && kind_of(move) <= queen; }
constexpr PieceType promoted_to(Move move) { return static_cast<PieceType>(kind_of(move)); }

constexpr bool is_kingside(Move castle) { return to_square(castle) > from_square(castle); }
constexpr Square castled_king(Move castle) {
  return square_at(is_kingside(castle) ? 6 : 2, rank_of(from_square(castle)));
}
constexpr Square castled_rook(Move castle) {
  return square_at(is_kingside(castle) ? 5 : 3, rank_of(from_square(castle)));
}

}  // namespace chess
