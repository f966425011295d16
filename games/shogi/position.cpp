#include "position.hpp"

#include <cstring>

#include <plyboard/base/random.hpp>

namespace shogi {

namespace {

// A hash is a sum of these, so that a hand adds one key as often as it holds the piece.
struct HashKeys {
  std::array<std::array<std::array<std::uint64_t, squares>, no_kind>, 2> piece{};
  std::array<std::array<std::uint64_t, hand_kinds>, 2> hand{};
  std::uint64_t gote_to_move = 0;
  std::uint64_t declared = 0;
};

constexpr HashKeys hash_keys = [] {
  HashKeys keys;
  ply::Random random(81);
  for (const int side : {0, 1}) {
    for (auto& kind : keys.piece[side]) {
      for (std::uint64_t& key : kind) key = random.next();
    }
    for (std::uint64_t& key : keys.hand[side]) key = random.next();
  }
  keys.gote_to_move = random.next();
  keys.declared = random.next();
  return keys;
}();

std::uint64_t hash_of_set(Bitboard set) {
  return ply::mix(static_cast<std::uint64_t>(set) * 0x9e3779b97f4a7c15 +
                  static_cast<std::uint64_t>(set >> 64));
}

}  // namespace

inline void Position::toggle(Side side, Kind kind, int square) {
  constexpr std::array<Kind, no_kind> moves_as{pawn, lance, knight, silver, bishop, rook,   gold,
                                               king, gold,  gold,   gold,   gold,   bishop, rook};
  sides_[side] ^= bit(square);
  movers_[moves_as[kind]] ^= bit(square);
  if (kind >= horse) movers_[king] ^= bit(square);
}

void Position::put(Side side, Kind kind, int square) {
  toggle(side, kind, square);
  board_[square] = kind;
  hash_ += hash_keys.piece[static_cast<int>(side)][kind][square];
  if (kind == king) kings_[side] = square;
}

inline void Position::remove(Side side, int square) {
  const Kind kind = board_[square];
  toggle(side, kind, square);
  board_[square] = no_kind;
  hash_ -= hash_keys.piece[static_cast<int>(side)][kind][square];
}

void Position::set_in_hand(Side side, Kind kind, int count) {
  hash_ += (count - hands_[side][kind]) * hash_keys.hand[static_cast<int>(side)][kind];
  hands_[side][kind] = count;
}

[[gnu::flatten]] void Position::play(Move move) {
  const int to = destination(move);
  Kind kind = kind_moved(move);
  if (move == declaration) [[unlikely]] {
    is_declared_ = true;
    hash_ += hash_keys.declared;
    return play_null();
  }
  if (is_drop(move)) {
    set_in_hand(mover_, kind, in_hand(mover_, kind) - 1);
  } else {
    if (const Kind taken = kind_on(to); taken != no_kind) {
      remove(opponent(mover_), to);
      set_in_hand(mover_, unpromoted(taken), in_hand(mover_, unpromoted(taken)) + 1);
    }
    remove(mover_, origin(move));
    if (is_promotion(move)) kind = promoted(kind);
  }
  put(mover_, kind, to);
  last_square_ = to;
  set_mover(opponent(mover_), move_number_ + 1);
}

void Position::play_null() { set_mover(opponent(mover_), move_number_ + 1); }

void Position::set_mover(Side side, int move_number) {
  if (side != mover_) hash_ += side == gote ? hash_keys.gote_to_move : -hash_keys.gote_to_move;
  mover_ = side;
  move_number_ = move_number;
  const int home = king_of(side);
  checkers_ = steppers_attacking(opponent(side), home);
  pinned_ = 0;
  for_each_square(sliders_facing(opponent(side), home), [&](int slider) {
    const Bitboard shields = between(home, slider) & occupied();
    if (shields == 0) checkers_ |= bit(slider);
    if (!several(shields)) pinned_ |= shields & pieces(side);
  });
}

// A piece attacks the target from where the same piece of the other side would attack from there.
inline Bitboard Position::steppers_attacking(Side side, int target) const {
  Bitboard found = 0;
  for (const Kind kind : {pawn, knight, silver, gold, king})
    found |= steps_of(opponent(side), kind, target) & movers_[kind];
  return found & pieces(side);
}

inline Bitboard Position::sliders_facing(Side side, int target) const {
  const auto ray = [target](Way way) { return tables.rays[way][target]; };
  return pieces(side) &
         ((ray(side == sente ? down : up) & movers_[lance]) |
          ((ray(up) | ray(down) | ray(leftward) | ray(rightward)) & movers_[rook]) |
          ((ray(up_left) | ray(up_right) | ray(down_left) | ray(down_right)) & movers_[bishop]));
}

Bitboard Position::attackers(Side side, int target, Bitboard occupancy) const {
  Bitboard found = steppers_attacking(side, target);
  for_each_square(sliders_facing(side, target), [&](int slider) {
    if ((between(target, slider) & occupancy) == 0) found |= bit(slider);
  });
  return found & occupancy;
}

// The hands, and each side's castle: its king and the generals.
std::array<std::uint64_t, 3> Position::partial_hashes() const {
  ply::PerSide<std::uint64_t> held{};
  for (const Side side : ply::both_sides) std::memcpy(&held[side], hands_[side].data(), hand_kinds);
  const Bitboard castles = movers_[king] | movers_[gold] | movers_[silver];
  return {ply::mix(held.first, held.second), hash_of_set(castles & pieces(sente)),
          hash_of_set(castles & pieces(gote))};
}

}  // namespace shogi
