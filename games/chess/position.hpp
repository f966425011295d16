#pragma once

#include <array>

#include "attacks.hpp"
#include "move.hpp"
#include "zobrist.hpp"

namespace chess {

/// The board and all else that a FEN says, with moves made on it.
class Position {
 public:
  /// An empty board.
  explicit Position(bool chess960) : chess960_(chess960) { board_.fill(no_piece); }

  Bitboard occupied() const { return by_side_[0] | by_side_[1]; }
  Bitboard pieces(Side side) const { return by_side_[index(side)]; }
  Bitboard pieces(PieceType type) const { return by_type_[type]; }
  Bitboard pieces(Side side, PieceType type) const { return pieces(side) & pieces(type); }
  Bitboard diagonal_sliders() const { return by_type_[bishop] | by_type_[queen]; }
  Bitboard straight_sliders() const { return by_type_[rook] | by_type_[queen]; }
  PieceType type_on(Square square) const { return board_[square]; }
  Side side_on(Square square) const { return contains(pieces(white), square) ? white : black; }
  Square king_square(Side side) const { return lowest(pieces(side, king)); }

  Side mover() const { return mover_; }
  Bitboard checkers() const { return checkers_; }
  /// The mover's pieces that alone shield its king from a slider.
  Bitboard pinned() const { return pinned_; }
  /// The rooks that may still castle.
  Bitboard castling_rooks() const { return castling_rooks_; }
  /// Set only where the capture is legal, so that equal positions have equal hashes; else 0.
  Square en_passant_square() const { return en_passant_; }
  /// The square that a pawn has just stepped over, whether or not it can be taken; else 0.
  Square passed_square() const { return passed_square_; }
  int reversible_plies() const { return reversible_plies_; }
  int move_number() const { return move_number_; }
  bool chess960() const { return chess960_; }
  std::uint64_t hash() const { return hash_; }
  std::uint64_t pawn_hash() const {
    return ply::mix(pieces(white, pawn) * 0x9e3779b97f4a7c15 + std::rotl(pieces(black, pawn), 29));
  }
  /// Of one side's pieces other than pawns; fit for a table that can bear collisions.
  std::uint64_t piece_hash(Side side) const {
    const Bitboard placed = pieces(side) & ~pieces(pawn);
    return ply::mix(placed + (placed & diagonal_sliders()) * 0x9e3779b97f4a7c15 +
                    (placed & straight_sliders()) * 0xc2b2ae3d27d4eb4f);
  }

  /// Of both sides, as if the board held `occupancy`.
  Bitboard attackers(Square target, Bitboard occupancy) const {
    return (pawn_attacks(white, target) & pieces(black, pawn)) |
           (pawn_attacks(black, target) & pieces(white, pawn)) |
           (knight_attacks(target) & pieces(knight)) | (king_attacks(target) & pieces(king)) |
           (bishop_attacks(target, occupancy) & diagonal_sliders()) |
           (rook_attacks(target, occupancy) & straight_sliders());
  }

  /// The sliders of `side` that would attack `target` on an empty board. There are seldom any, so
  /// looking between each and the target is cheaper than working out attacks.
  Bitboard sliders_facing(Square target, Side side) const {
    return pieces(side) & ((attack_tables.bishop_rays[target] & diagonal_sliders()) |
                           (attack_tables.rook_rays[target] & straight_sliders()));
  }

  /// Where the mover's piece could go if its king did not matter, without castling or en passant.
  Bitboard reach(Square from) const;

  /// Whether a move that the piece's own rules allow leaves the mover's king out of check.
  bool keeps_king_safe(Square from, Square to) const {
    const Square home = king_square(mover_);
    if (checkers_ == 0 && from != home && !contains(pinned_, from)) return true;
    const Bitboard enemies = pieces(opponent(mover_)) & ~bit(to);
    return (attackers(from == home ? to : home, (occupied() ^ bit(from)) | bit(to)) & enemies) == 0;
  }

  /// The mover's pawns that may legally take en passant on `target`.
  Bitboard en_passant_capturers(Square target) const;

  PieceType captured_by(Move move) const {
    if (kind_of(move) >= castling) return kind_of(move) == en_passant ? pawn : no_piece;
    return type_on(to_square(move));
  }

  void play(Move move);
  /// Not in check.
  void play_null();

  // Setting up: put the pieces first, then set the mover, then the rest.
  void put(Side side, PieceType type, Square square) {
    toggle(side, type, square);
    board_[square] = type;
  }
  void set_mover(Side side);
  void set_castling_rooks(Bitboard rooks);
  void offer_en_passant(Square target);
  void set_counters(int reversible_plies, int move_number) {
    reversible_plies_ = reversible_plies;
    move_number_ = move_number;
  }

 private:
  void toggle(Side side, PieceType type, Square square) {
    by_type_[type] ^= bit(square);
    by_side_[index(side)] ^= bit(square);
    hash_ ^= zobrist.piece[index(side)][type][square];
  }
  void remove(Side side, PieceType type, Square square) {
    toggle(side, type, square);
    board_[square] = no_piece;
  }
  void begin_turn(bool reversible);
  void move_pieces(Move move, PieceType moved);
  void find_checks_and_pins();

  std::array<Bitboard, 6> by_type_{};
  std::array<Bitboard, 2> by_side_{};
  std::array<PieceType, 64> board_{};
  Bitboard checkers_ = 0;
  Bitboard pinned_ = 0;
  Bitboard castling_rooks_ = 0;
  std::uint64_t hash_ = 0;
  int reversible_plies_ = 0;
  int move_number_ = 1;
  std::uint8_t en_passant_ = 0;
  std::uint8_t passed_square_ = 0;
  Side mover_ = white;
  bool chess960_;
};

/// The squares that a piece other than a pawn attacks.
inline Bitboard piece_attacks(PieceType type, Square from, Bitboard occupied) {
  switch (type) {
    case knight: return knight_attacks(from);
    case bishop: return bishop_attacks(from, occupied);
    case rook: return rook_attacks(from, occupied);
    case queen: return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    default: return king_attacks(from);
  }
}

}  // namespace chess
