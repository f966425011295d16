#include "position.hpp"

#include <plyboard/base/random.hpp>

namespace xiangqi {

namespace {

constexpr auto point_keys = [] {
  std::array<std::array<std::uint64_t, points>, 16> keys{};
  ply::Random random(90);
  for (auto& piece : keys) {
    for (std::uint64_t& key : piece) key = random.next();
  }
  return keys;
}();
constexpr std::uint64_t black_to_move = ply::mix(90);

/// The first piece along a line and the one after it; `off_board` where there is none.
[[gnu::always_inline]] inline std::array<int, 2> first_two(
    const Board& board, const Few<std::uint8_t, ranks - 1>& line) {
  int first = off_board;
  for (const int point : line) {
    if (board.is_empty(point)) continue;
    if (first != off_board) return {first, point};
    first = point;
  }
  return {first, off_board};
}

[[gnu::always_inline]] inline int leaper_attacking(const Board& board, Piece piece, int target) {
  for (const Leap leap : geometry.arrivals[piece][target]) {
    if (board[leap.point] == piece && board.is_empty(leap.block)) return leap.point;
  }
  return off_board;
}

}  // namespace

bool Board::exposes_general(Side side, int point) const {
  const Side enemy = opponent(side);
  for (const auto& line : geometry.lines[point]) {
    const auto [first, second] = first_two(*this, line);
    if (pieces[first] == piece_of(enemy, chariot) || pieces[first] == piece_of(enemy, general) ||
        pieces[second] == piece_of(enemy, cannon))
      return true;
  }
  return leaper_attacking(*this, piece_of(enemy, horse), point) != off_board ||
         leaper_attacking(*this, piece_of(enemy, soldier), point) != off_board;
}

int Board::least_attacker(Side side, int target) const {
  for (const Kind kind : {soldier, advisor, elephant, horse}) {
    if (const int from = leaper_attacking(*this, piece_of(side, kind), target); from != off_board)
      return from;
  }
  int by_chariot = off_board;
  for (const auto& line : geometry.lines[target]) {
    const auto [first, second] = first_two(*this, line);
    if (pieces[second] == piece_of(side, cannon)) return second;
    if (pieces[first] == piece_of(side, chariot)) by_chariot = first;
  }
  return by_chariot != off_board ? by_chariot
                                 : leaper_attacking(*this, piece_of(side, general), target);
}

inline void Position::toggle(Piece piece, int point) {
  const Kind kind = kind_of(piece);
  placed_[owner_of(piece)][point / 64] ^= std::uint64_t{1} << point % 64;
  hash_ ^= point_keys[piece][point];
  partial_hashes_[kind >= horse && kind <= chariot ? 1 + static_cast<int>(owner_of(piece)) : 0] ^=
      point_keys[piece][point];
}

void Position::put(Piece piece, int point) {
  toggle(piece, point);
  board_.pieces[point] = piece;
  ++counts_[piece];
  if (kind_of(piece) == general) generals_[owner_of(piece)] = point;
}

void Position::play(Move move) {
  const int from = origin(move);
  const int to = destination(move);
  const Piece piece = board_[from];
  const Piece taken = board_[to];
  if (taken != no_piece) toggle(taken, to), --counts_[taken];
  toggle(piece, from);
  toggle(piece, to);
  board_.carry(from, to);
  if (kind_of(piece) == general) generals_[mover_] = to;
  set_turn(opponent(mover_), taken != no_piece ? 0 : plies_since_capture_ + 1,
           move_number_ + static_cast<int>(mover_));
}

void Position::play_null() {
  set_turn(opponent(mover_), plies_since_capture_ + 1, move_number_ + static_cast<int>(mover_));
}

void Position::set_turn(Side mover, int plies_since_capture, int move_number) {
  if (mover != mover_) hash_ ^= black_to_move;
  mover_ = mover;
  plies_since_capture_ = plies_since_capture;
  move_number_ = move_number;
  in_check_ = board_.exposes_general(mover, general_of(mover));
}

bool is_legal(const Position& position, Move move) {
  if (move.bits >= make_move(points, 0).bits ||
      !belongs_to(position.board()[origin(move)], position.mover()))
    return false;
  bool reaches = false;
  position.board().for_each_destination(origin(move),
                                        [&](int to) { reaches |= to == destination(move); });
  return reaches && position.keeps_general_safe(origin(move), destination(move));
}

}  // namespace xiangqi
