#include "movegen.hpp"

namespace shogi {

namespace {

constexpr std::size_t most_moves = 600;  // 593 is the known maximum

/// Where a piece other than the king must go: anywhere, or to deal with a check.
Bitboard evasion_squares(const Position& position) {
  const Bitboard checkers = position.checkers();
  if (checkers == 0) return whole_board;
  if (several(checkers)) return 0;
  return checkers | between(position.king_of(position.mover()), lowest(checkers));
}

/// Those of `targets` that the king of `side` can step to, on a board that holds `occupancy`.
Bitboard king_steps(const Position& position, Side side, Bitboard targets, Bitboard occupancy) {
  const int home = position.king_of(side);
  Bitboard safe = 0;
  for_each_square(steps_of(side, king, home) & targets, [&](int to) {
    if (position.attackers(opponent(side), to, occupancy & ~bit(home)) == 0) safe |= bit(to);
  });
  return safe;
}

/// Those of `targets` that the mover's piece can legally go to. `evasions` are evasion_squares().
[[gnu::always_inline]] inline Bitboard reach(const Position& position, int from, Bitboard targets,
                                             Bitboard evasions) {
  const Side us = position.mover();
  const Kind kind = position.kind_on(from);
  if (kind == king) return king_steps(position, us, targets, position.occupied());
  if ((position.pinned() & bit(from)) != 0) targets &= ray_through(position.king_of(us), from);
  return attacks_of(us, kind, from, position.occupied()) & targets & evasions;
}

Bitboard promoting_squares(Side side, Kind kind, int from) {
  if (!can_promote(kind)) return 0;
  return (promotion_zone(side) & bit(from)) != 0 ? whole_board : promotion_zone(side);
}

// The pawn stands next to the king, so the king must take it or step away, or another piece take
// it.
bool dropped_pawn_mates(const Position& position, int to) {
  const Side us = position.mover();
  const Side them = opponent(us);
  const int home = position.king_of(them);
  const Bitboard occupancy = position.occupied() | bit(to);
  bool escapes = king_steps(position, them, ~position.pieces(them), occupancy) != 0;
  for_each_square(position.attackers(them, to, occupancy) & ~bit(home), [&](int taker) {
    escapes = escapes || position.attackers(us, home, occupancy & ~bit(taker)) == 0;
  });
  return !escapes;
}

Bitboard files_with_pawns(const Position& position) {
  Bitboard pawns = position.pawns(position.mover());
  pawns |= pawns >> 45;
  pawns |= pawns >> 27;
  pawns |= pawns >> 18;
  pawns |= pawns >> 9;
  return (pawns & far_ranks(sente, 1)) * tables.columns[0];
}

Bitboard checking_pawn_square(const Position& position) {
  return steps_of(opponent(position.mover()), pawn, position.king_of(opponent(position.mover())));
}

Move* add_board_moves(const Position& position, Bitboard targets, Move* out) {
  const Side us = position.mover();
  const Bitboard evasions = evasion_squares(position);
  for_each_square(position.pieces(us), [&](int from) {
    const Bitboard reached = reach(position, from, targets, evasions);
    if (reached == 0) return;
    const Kind kind = position.kind_on(from);
    for_each_square(reached & promoting_squares(us, kind, from),
                    [&](int to) { *out++ = make_move(from, to, true); });
    for_each_square(reached & ~dead_ends(us, kind), [&](int to) { *out++ = make_move(from, to); });
  });
  return out;
}

Move* add_drops(const Position& position, Move* out) {
  const Bitboard open = evasion_squares(position) & ~position.occupied();
  for (const Kind kind : hand_order) {
    if (position.in_hand(position.mover(), kind) == 0) continue;
    Bitboard allowed = open & ~dead_ends(position.mover(), kind);
    if (kind == pawn) {
      allowed &= ~files_with_pawns(position);
      const Bitboard checking = allowed & checking_pawn_square(position);
      if (checking != 0 && dropped_pawn_mates(position, lowest(checking))) allowed ^= checking;
    }
    for_each_square(allowed, [&](int to) { *out++ = make_drop(kind, to); });
  }
  return out;
}

}  // namespace

void generate_moves(const Position& position, ply::MoveList& list) {
  Move* out =
      add_board_moves(position, ~position.pieces(position.mover()), list.room_for(most_moves));
  list.commit(add_drops(position, out));
  if (may_declare(position)) list.add(declaration);
}

void generate_noisy_moves(const Position& position, ply::MoveList& list) {
  list.commit(add_board_moves(position, position.pieces(opponent(position.mover())),
                              list.room_for(most_moves)));
  if (may_declare(position)) list.add(declaration);
}

void generate_quiet_moves(const Position& position, ply::MoveList& list) {
  list.commit(add_drops(
      position, add_board_moves(position, ~position.occupied(), list.room_for(most_moves))));
}

const char* ban_on_drop(const Position& position, Kind kind, int to) {
  if ((dead_ends(position.mover(), kind) & bit(to)) != 0) return "it could never move from there";
  if (kind != pawn) return nullptr;
  if ((files_with_pawns(position) & bit(to)) != 0) return "that file already has one of your pawns";
  if (checking_pawn_square(position) == bit(to) && dropped_pawn_mates(position, to))
    return "a dropped pawn may not give mate";
  return nullptr;
}

bool is_legal(const Position& position, Move move) {
  const Side us = position.mover();
  const int from = origin(move);
  const int to = destination(move);
  if (move == declaration) return may_declare(position);
  if (move.bits >> 15 != 0 || to >= squares || from >= squares + hand_kinds) return false;
  const Bitboard evasions = evasion_squares(position);
  if (is_drop(move)) {
    return !is_promotion(move) && position.in_hand(us, dropped(move)) > 0 &&
           (evasions & ~position.occupied() & bit(to)) != 0 &&
           ban_on_drop(position, dropped(move), to) == nullptr;
  }
  if ((position.pieces(us) & bit(from)) == 0) return false;
  const Kind kind = position.kind_on(from);
  const Bitboard allowed =
      is_promotion(move) ? promoting_squares(us, kind, from) : ~dead_ends(us, kind);
  return reach(position, from, bit(to) & allowed & ~position.pieces(us), evasions) != 0;
}

bool may_declare(const Position& position) {
  const Side us = position.mover();
  const Bitboard home = bit(position.king_of(us));
  if ((promotion_zone(us) & home) == 0 || position.checkers() != 0) return false;
  const auto points_of = [](Kind kind) {
    return unpromoted(kind) == bishop || unpromoted(kind) == rook ? 5 : 1;
  };
  int entered = 0;
  int points = 0;
  for_each_square(position.pieces(us) & promotion_zone(us) & ~home, [&](int square) {
    ++entered;
    points += points_of(position.kind_on(square));
  });
  for (const Kind kind : hand_order) points += position.in_hand(us, kind) * points_of(kind);
  return entered >= 10 && points >= (us == sente ? 28 : 27);
}

}  // namespace shogi
