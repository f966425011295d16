#include "movegen.hpp"

#include <algorithm>
#include <utility>

namespace draughts {

namespace {

constexpr int way_back(int way) { return way ^ 2; }

/// The mover's pieces that can capture.
Squares capturers(const Position& position) {
  const Variant& board = *position.variant;
  const Squares empty = position.empty();
  const Squares own = position.pieces[position.mover];
  Squares found = 0;
  for (int way = 0; way < 4; ++way) {
    const Squares victims =
        board.step(empty, way_back(way)) & position.pieces[opponent(position.mover)];
    Squares behind = board.step(victims, way_back(way));
    found |= behind & own;
    while ((own & position.kings) != 0 && (behind = board.step(behind & empty, way_back(way))) != 0)
      found |= behind & own & position.kings;
  }
  return found;
}

/// Follows every way in which one piece can go on capturing. Pieces that it has taken stay on the
/// board until it stops, and cannot be jumped again.
template <class Visit>
class CaptureWalker {
 public:
  CaptureWalker(const Position& position, Squares from, const Visit& visit)
      : position_(position),
        board_(*position.variant),
        from_(from),
        vacant_(position.empty() | from),
        visit_(visit) {}

  void walk() {
    trail_[0] = from_;
    go_on(0, (position_.kings & from_) != 0, 0);
  }

 private:
  /// False if it can take nothing more from the end of the trail.
  bool go_on(std::size_t length, bool is_king, Squares taken) {
    bool has_captured = false;
    for (int way = 0; way < 4; ++way) {
      Squares victim = board_.step(trail_[length], way);
      while (is_king && (victim & vacant_) != 0) victim = board_.step(victim, way);
      victim &= position_.pieces[opponent(position_.mover)] & ~taken;
      if ((board_.step(victim, way) & vacant_) == 0) continue;
      has_captured = true;
      land(length + 1, is_king, taken | victim, victim, way);
    }
    return has_captured;
  }

  // A king that can go on from any of its landing squares must do so.
  void land(std::size_t length, bool is_king, Squares taken, Squares victim, int way) {
    const Squares crowning = board_.crowning[position_.mover];
    Squares landings = 0;
    bool went_on = false;
    for (Squares at = board_.step(victim, way) & vacant_; at != 0;
         at = is_king ? board_.step(at, way) & vacant_ : 0) {
      landings |= trail_[length] = at;
      went_on |= go_on(length, is_king || (board_.name == Variant::russian && (at & crowning) != 0),
                       taken);
    }
    for (; !went_on && landings != 0; landings &= landings - 1) {
      const Squares to = trail_[length] = first_of(landings);
      const bool is_crowned = (position_.kings & from_) == 0 && (is_king || (to & crowning) != 0);
      visit_(make_move(from_, to, taken, is_crowned), std::span(trail_).first(length + 1));
    }
  }

  const Position& position_;
  const Variant& board_;
  Squares from_;
  Squares vacant_;
  const Visit& visit_;
  std::array<Squares, 22> trail_;  // the start, and a landing for each of twenty pieces
};

void add_captures(const Position& position, Squares pieces, ply::MoveList& list) {
  const std::size_t first = list.size();
  const bool needs_most = position.variant->name != Variant::russian;
  int most = 0;
  const auto add = [&](Move move, std::span<const Squares> trail) {
    const auto count = static_cast<int>(trail.size());
    if (needs_most && count < most) return;
    if (needs_most && count > std::exchange(most, count)) list.commit(list.begin() + first);
    if (std::find(list.begin() + first, list.end(), move) == list.end()) list.add(move);
  };
  for (; pieces != 0; pieces &= pieces - 1) CaptureWalker(position, first_of(pieces), add).walk();
}

}  // namespace

bool must_capture(const Position& position) { return capturers(position) != 0; }

void generate_captures(const Position& position, ply::MoveList& list) {
  add_captures(position, capturers(position), list);
}

void generate_moves(const Position& position, ply::MoveList& list) {
  if (const Squares pieces = capturers(position); pieces != 0)
    return add_captures(position, pieces, list);
  const Variant& board = *position.variant;
  const Squares own = position.pieces[position.mover];
  const Squares empty = position.empty();
  const int forward = position.mover == white ? 0 : 2;
  for (const int way : {forward, forward + 1}) {
    for (Squares left = board.step(own & ~position.kings, way) & empty; left != 0;
         left &= left - 1) {
      const Squares to = first_of(left);
      list.add(make_move(board.step(to, way_back(way)), to, 0,
                         (to & board.crowning[position.mover]) != 0));
    }
  }
  for (Squares left = own & position.kings; left != 0; left &= left - 1) {
    for (int way = 0; way < 4; ++way) {
      for (Squares to = first_of(left); (to = board.step(to, way) & empty) != 0;)
        list.add(make_move(first_of(left), to, 0, false));
    }
  }
}

std::vector<Route> routes(const Position& position, Move move) {
  const Variant& board = *position.variant;
  if (taken_by(move) == 0)
    return {{board.number_of(origin(move)), board.number_of(destination(move))}};
  std::vector<Route> found;
  const auto keep = [&](Move capture, std::span<const Squares> trail) {
    if (capture != move) return;
    Route& route = found.emplace_back(trail.size());
    std::ranges::transform(trail, route.begin(),
                           [&](Squares stop) { return board.number_of(stop); });
  };
  CaptureWalker(position, origin(move), keep).walk();
  return found;
}

}  // namespace draughts
