#pragma once

#include "attacks.hpp"

namespace shogi {

class Position {
 public:
  /// An empty board.
  Position() { board_.fill(no_kind); }

  Bitboard occupied() const { return sides_.first | sides_.second; }
  Bitboard pieces(Side side) const { return sides_[side]; }
  /// The unpromoted ones.
  Bitboard pawns(Side side) const { return sides_[side] & movers_[pawn]; }
  Kind kind_on(int square) const { return board_[square]; }
  Side side_on(int square) const { return (sides_.first & bit(square)) != 0 ? sente : gote; }
  int king_of(Side side) const { return kings_[side]; }
  int in_hand(Side side, Kind kind) const { return hands_[side][kind]; }
  Side mover() const { return mover_; }
  Bitboard checkers() const { return checkers_; }
  /// The mover's pieces that alone shield its king.
  Bitboard pinned() const { return pinned_; }
  /// The number that SFEN gives the next move.
  int move_number() const { return move_number_; }
  /// Where the last move ended, which records refer to as "the same square".
  int last_square() const { return last_square_; }
  /// Whether the last move was the declaration.
  bool is_declared() const { return is_declared_; }
  std::uint64_t hash() const { return hash_; }
  std::array<std::uint64_t, 3> partial_hashes() const;

  /// The kind that makes the move, before any promotion.
  Kind kind_moved(Move move) const { return is_drop(move) ? dropped(move) : kind_on(origin(move)); }
  Kind kind_taken(Move move) const { return is_drop(move) ? no_kind : kind_on(destination(move)); }

  /// As if the board held `occupancy`.
  Bitboard attackers(Side side, int target, Bitboard occupancy) const;

  void play(Move move);
  /// Not in check.
  void play_null();

  // Setting up: the pieces first, and the mover last.
  void put(Side side, Kind kind, int square);
  void set_in_hand(Side side, Kind kind, int count);
  void set_mover(Side side, int move_number);

 private:
  void toggle(Side side, Kind kind, int square);
  void remove(Side side, int square);
  Bitboard sliders_facing(Side side, int target) const;
  Bitboard steppers_attacking(Side side, int target) const;

  /// By how they move. All that move as a gold are under `gold`, and a horse or a dragon is also
  /// under `king`.
  std::array<Bitboard, 8> movers_{};
  ply::PerSide<Bitboard> sides_{};
  Bitboard checkers_ = 0;
  Bitboard pinned_ = 0;
  std::uint64_t hash_ = 0;
  int move_number_ = 1;
  std::array<Kind, squares> board_{};
  ply::PerSide<std::array<std::uint8_t, hand_kinds>> hands_{};
  ply::PerSide<std::uint8_t> kings_{nowhere, nowhere};
  std::uint8_t last_square_ = nowhere;
  Side mover_ = sente;
  bool is_declared_ = false;
};

}  // namespace shogi
