#include "repetition.hpp"

#include <algorithm>
#include <bitset>

namespace xiangqi {

namespace {

enum class Offence { none, chase, check };

using PointSet = std::bitset<points>;

int find_general(const Board& board, Side side) {
  return static_cast<int>(std::ranges::find(board.pieces, piece_of(side, general)) -
                          board.pieces.begin());
}

/// Whoever is to move.
bool may_capture(const Board& board, int from, int to) {
  bool reaches = false;
  board.for_each_destination(from, [&](int point) { reaches |= point == to; });
  if (!reaches) return false;
  const Side side = owner_of(board[from]);
  Board after = board;
  after.carry(from, to);
  return !after.exposes_general(side, find_general(after, side));
}

// A piece is protected only by one that could lawfully take back.
bool is_protected(const Board& board, int attacker, int target) {
  Board after = board;
  after.carry(attacker, target);
  for (int point = 0; point < points; ++point) {
    if (belongs_to(after[point], owner_of(board[target])) && may_capture(after, point, target))
      return true;
  }
  return false;
}

bool is_chase(const Board& board, int attacker, int target) {
  const Kind chaser = kind_of(board[attacker]);
  const Kind chased = kind_of(board[target]);
  // Generals and soldiers may chase as they like, and so may anyone a soldier that is still at
  // home.
  if (chaser == general || chaser == soldier || chased == general ||
      (chased == soldier && !is_over_river(owner_of(board[target]), target)) ||
      !may_capture(board, attacker, target))
    return false;
  // An attack on a piece of the same kind that could take first is an offer to exchange.
  // NOLINTNEXTLINE(*-suspicious-call-argument)
  if (chaser == chased && may_capture(board, target, attacker)) return false;
  return (chased == chariot && (chaser == horse || chaser == cannon)) ||
         !is_protected(board, attacker, target);
}

Move move_between(const Position& before, const Position& after) {
  int from = 0;
  int to = 0;
  for (int point = 0; point < points; ++point) {
    if (before.board()[point] != after.board()[point])
      (after.board().is_empty(point) ? from : to) = point;
  }
  return make_move(from, to);
}

/// The pieces that a move newly chases, by the piece that moved or by one that it uncovered.
PointSet chased_by(const Position& before, const Position& after, Move move) {
  PointSet chased;
  after.for_each_piece(before.mover(), [&](int attacker) {
    const int earlier = attacker == destination(move) ? origin(move) : attacker;
    after.board().for_each_destination(attacker, [&](int target) {
      if (!after.board().is_empty(target) && is_chase(after.board(), attacker, target) &&
          !is_chase(before.board(), earlier, target))
        chased.set(target);
    });
  });
  return chased;
}

Offence offence_of(Side side, std::span<const Position* const> cycle) {
  if (std::ranges::all_of(
          cycle, [side](const Position* at) { return at->mover() == side || at->in_check(); }))
    return Offence::check;
  PointSet chased = ~PointSet();
  for (std::size_t ply = 1; ply < cycle.size() && chased.any(); ++ply) {
    const Move move = move_between(*cycle[ply - 1], *cycle[ply]);
    if (cycle[ply]->mover() != side) {
      chased &= chased_by(*cycle[ply - 1], *cycle[ply], move);
    } else {
      const bool flees = chased[origin(move)];
      chased.reset(origin(move)).set(destination(move), flees);
    }
  }
  return chased.any() ? Offence::chase : Offence::none;
}

}  // namespace

ply::Outcome judge_repetition(std::span<const Position* const> cycle) {
  const ply::PerSide<Offence> offences{offence_of(red, cycle), offence_of(black, cycle)};
  if (offences.first == offences.second) return ply::Outcome::draw("threefold repetition");
  const Side loser = offences.first > offences.second ? red : black;
  return ply::Outcome::win(
      opponent(loser), offences[loser] == Offence::check ? "perpetual check" : "perpetual chase");
}

}  // namespace xiangqi
