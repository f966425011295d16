#include "movegen.hpp"

#include <algorithm>

namespace checkers {

namespace {

/// Follows every way in which one piece can go on jumping. A man that reaches the far row has no
/// forward jump left, so crowning ends its move.
template <class Visit>
class JumpWalker {
 public:
  JumpWalker(const Board& board, Bitboard from, const Visit& visit)
      : board_(board), from_(from), vacant_(board.empty() | from), visit_(visit) {}

  void walk(Bitboard at, Bitboard taken = 0, std::size_t length = 0) {
    trail_[length] = at;
    bool went_on = false;
    for (const int step : steps) {
      const Bitboard victim = shift(at, step) & board_.pieces[opponent(board_.mover)] & ~taken;
      const Bitboard landing = shift(victim, step) & vacant_;
      if (landing == 0 || (board_.able(board_.mover, step) & from_) == 0) continue;
      went_on = true;
      walk(landing, taken | victim, length + 1);
    }
    if (!went_on) visit_(make_move(from_, at, taken), std::span(trail_).first(length + 1));
  }

 private:
  const Board& board_;
  Bitboard from_;
  Bitboard vacant_;
  const Visit& visit_;
  std::array<Bitboard, 13> trail_;  // the start, and a landing for each of twelve pieces
};

void add_jumps(const Board& board, Bitboard jumpers, ply::MoveList& list) {
  const auto add = [&list](Move move, std::span<const Bitboard> trail) {
    // It takes a ring of four jumps for two routes to have the same effect.
    if (trail.size() <= 4 || std::ranges::find(list, move) == list.end()) list.add(move);
  };
  for (; jumpers != 0; jumpers &= jumpers - 1)
    JumpWalker(board, lowest(jumpers), add).walk(lowest(jumpers));
}

}  // namespace

void generate_jumps(const Board& board, ply::MoveList& list) {
  add_jumps(board, board.jumpers(board.mover), list);
}

void generate_moves(const Board& board, ply::MoveList& list) {
  if (const Bitboard jumpers = board.jumpers(board.mover); jumpers != 0) {
    add_jumps(board, jumpers, list);
    return;
  }
  Move* out = list.room_for(12 * steps.size());
  for (const int step : steps) {
    Bitboard movers = board.able(board.mover, step) & shift(board.empty(), -step);
    for (; movers != 0; movers &= movers - 1)
      *out++ = make_move(lowest(movers), shift(lowest(movers), step));
  }
  list.commit(out);
}

std::vector<Route> routes(const Board& board, Move move) {
  if (captured(move) == 0) return {{number_of(origin(move)), number_of(destination(move))}};
  std::vector<Route> found;
  const auto keep = [&](Move jump, std::span<const Bitboard> trail) {
    if (jump != move) return;
    Route& route = found.emplace_back();
    for (const Bitboard stop : trail) route.push_back(number_of(stop));
  };
  JumpWalker(board, origin(move), keep).walk(origin(move));
  return found;
}

}  // namespace checkers
