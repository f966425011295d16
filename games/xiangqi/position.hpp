#pragma once

#include <bit>

#include "geometry.hpp"

namespace xiangqi {

/// What stands on each point.
struct Board {
  Board() { pieces.fill(no_piece); }

  Piece operator[](int point) const { return pieces[point]; }
  bool is_empty(int point) const { return pieces[point] == no_piece; }
  void carry(int from, int to) {
    pieces[to] = pieces[from];
    pieces[from] = no_piece;
  }

  /// Calls `visit` with each point where the piece on `from` could go if its general did not
  /// matter.
  template <class Visit>
  void for_each_destination(int from, const Visit& visit) const;
  /// Whether the general of `side`, on that point, is attacked or faces the other.
  bool exposes_general(Side side, int point) const;
  /// Where the least of that side's pieces stands that attacks `target`; `off_board` if none does.
  int least_attacker(Side side, int target) const;

  std::array<Piece, points + 1> pieces{};
};

template <class Visit>
void Board::for_each_destination(int from, const Visit& visit) const {
  const Piece piece = pieces[from];
  const Side enemy = opponent(owner_of(piece));
  for (const Leap leap : geometry.leaps[piece][from]) {
    if (is_empty(leap.block) && !belongs_to(pieces[leap.point], owner_of(piece))) visit(leap.point);
  }
  if (kind_of(piece) != chariot && kind_of(piece) != cannon) return;
  for (const auto& line : geometry.lines[from]) {
    const std::uint8_t* at = line.begin();
    for (; at != line.end() && is_empty(*at); ++at) visit(*at);
    if (kind_of(piece) == cannon && at != line.end()) {
      for (++at; at != line.end() && is_empty(*at);) ++at;
    }
    if (at != line.end() && belongs_to(pieces[*at], enemy)) visit(*at);
  }
}

class Position {
 public:
  const Board& board() const { return board_; }
  Side mover() const { return mover_; }
  int general_of(Side side) const { return generals_[side]; }
  int count(Side side, Kind kind) const { return counts_[piece_of(side, kind)]; }
  bool in_check() const { return in_check_; }
  int plies_since_capture() const { return plies_since_capture_; }
  int move_number() const { return move_number_; }
  std::uint64_t hash() const { return hash_; }
  /// Of the pieces that stay at home and the soldiers, and of each side's others.
  const std::array<std::uint64_t, 3>& partial_hashes() const { return partial_hashes_; }

  template <class Visit>
  void for_each_piece(Side side, const Visit& visit) const {
    for (const int half : {0, 1}) {
      for (std::uint64_t left = placed_[side][half]; left != 0; left &= left - 1)
        visit(64 * half + std::countr_zero(left));
    }
  }

  /// Whether a move that the piece's own rules allow leaves the mover's general safe.
  bool keeps_general_safe(int from, int to) const {
    const int home = general_of(mover_);
    if (!in_check_ && !geometry.matters[home][from] && !geometry.matters[home][to]) return true;
    Board after = board_;
    after.carry(from, to);
    return !after.exposes_general(mover_, from == home ? to : home);
  }

  void play(Move move);
  /// Not in check.
  void play_null();

  // Setting up: the pieces first, with both generals, and then the rest.
  void put(Piece piece, int point);
  void set_turn(Side mover, int plies_since_capture, int move_number);

 private:
  void toggle(Piece piece, int point);

  ply::PerSide<std::array<std::uint64_t, 2>> placed_{};
  std::uint64_t hash_ = 0;
  std::array<std::uint64_t, 3> partial_hashes_{};
  int plies_since_capture_ = 0;
  int move_number_ = 1;
  Board board_;
  std::array<std::uint8_t, 16> counts_{};
  ply::PerSide<std::uint8_t> generals_{};
  Side mover_ = red;
  bool in_check_ = false;
};

enum class Moves { all, captures, others };

template <Moves Wanted = Moves::all>
void generate_moves(const Position& position, ply::MoveList& list) {
  constexpr std::size_t most_moves = 128;
  Move* out = list.room_for(most_moves);
  position.for_each_piece(position.mover(), [&](int from) {
    position.board().for_each_destination(from, [&](int to) {
      if ((Wanted == Moves::all || position.board().is_empty(to) == (Wanted == Moves::others)) &&
          position.keeps_general_safe(from, to))
        *out++ = make_move(from, to);
    });
  });
  list.commit(out);
}

/// For any bits.
bool is_legal(const Position& position, Move move);

}  // namespace xiangqi
