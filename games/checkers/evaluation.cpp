#include "evaluation.hpp"

#include <algorithm>

namespace checkers {

namespace {

using ply::Weight;

template <int middle, int end>
constexpr Weight flat(int /*index*/) {
  return {middle, end};
}

constexpr Bitboard centre = squares(10, 11, 14, 15, 18, 19, 22, 23);
constexpr Bitboard edges = row(black, 0) | row(white, 0) | squares(5, 12, 13, 20, 21, 28);
constexpr Bitboard double_corners = squares(1, 5, 28, 32);

// Advancing weakens a full board and wins an empty one.
constexpr Weight man_square(int index) {
  const int central = (square(index + 1) & centre) != 0 ? 5 : 0;
  return {central - index / 4, central + 3 * (index / 4)};
}
constexpr Weight king_square(int index) {
  const int value = (square(index + 1) & centre) != 0  ? 8
                    : (square(index + 1) & edges) != 0 ? -8
                                                       : 0;
  return {value, value};
}
constexpr Weight back_row(int guards) {
  constexpr int bridge = 0b0101;
  const int value = 7 * count(guards) + ((guards & bridge) == bridge ? 8 : 0);
  return {value, value};
}

/// Squares are numbered as Black's are, from 0.
constexpr auto term_specs = std::to_array<ply::TermSpec>({
    {"material", 2, [](int king) { return king == 1 ? Weight{135, 190} : Weight{100, 140}; }},
    {"tempo", 1, flat<0, 0>},
    {"man_square", 32, man_square},
    {"king_square", 32, king_square},
    {"back_row", 16, back_row},  // which of its squares are held, while there are men to keep out
    {"moves", 13, [](int moves) { return Weight{2 * moves, 2 * moves}; }},
    {"safe_moves", 13, flat<0, 0>},  // to squares where the piece cannot be jumped
    {"runaway", 3, flat<20, 20>},    // a man with a free path of one, two or three steps
    {"trapped_king", 1, flat<-15, -20>},
    {"first_king", 1, flat<10, 5>},
    {"lead_in_pieces", 12, flat<0, 0>},  // for each, by the weaker side's number
    {"pursuit", 1, flat<-4, -4>},        // for each step between the leader's kings and the prey
    {"double_corner", 1, flat<0, 0>},    // a king there, for the side that is behind
    {"has_the_move", 1, flat<0, 0>},     // the opposition, with equal numbers
    {"wing_balance", 1, flat<0, 0>},
    {"surroundings", 32 * 81,
     flat<0, 0>},  // of a man on each square: nobody, friend or foe on each diagonal
});

consteval int term(std::string_view name) { return ply::first_weight(term_specs, name); }

Bitboard neighbours(Bitboard set) {
  return shift(set, 4) | shift(set, 5) | shift(set, -4) | shift(set, -5);
}

/// Turns the board round, which takes bit 0 to bit 34.
Bitboard turned(Bitboard set) {
  set = __builtin_bswap64(set);
  set = (set & 0x0f0f0f0f0f0f0f0f) << 4 | (set >> 4 & 0x0f0f0f0f0f0f0f0f);
  set = (set & 0x3333333333333333) << 2 | (set >> 2 & 0x3333333333333333);
  return ((set & 0x5555555555555555) << 1 | (set >> 1 & 0x5555555555555555)) >> 29;
}

/// One side's terms, on a board where it is Black.
class SideTerms {
 public:
  SideTerms(Bitboard own, Bitboard enemy, Bitboard kings, ply::Tally& tally, int sign)
      : own_(own),
        enemy_(enemy),
        kings_(kings),
        men_(own & ~kings),
        empty_(all_squares & ~(own | enemy)),
        tally_(tally),
        sign_(sign) {}

  void count_all() {
    add(term("material"), count(men_));
    add(term("material") + 1, count(own_ & kings_));
    for (Bitboard rest = men_; rest != 0; rest &= rest - 1) count_man(std::countr_zero(rest));
    for (Bitboard rest = own_ & kings_; rest != 0; rest &= rest - 1)
      add(term("king_square") + number_of(rest) - 1);
    if ((enemy_ & ~kings_) != 0) add(term("back_row") + static_cast<int>(men_ & row(black, 0)));
    if ((own_ & kings_) != 0 && (enemy_ & kings_) == 0) add(term("first_king"));
    constexpr Bitboard one_wing =
        squares(1, 2, 5, 6, 9, 10, 13, 14, 17, 18, 21, 22, 25, 26, 29, 30);
    add(term("wing_balance"), std::abs(count(men_ & one_wing) - count(men_ & ~one_wing)));
    count_mobility();
    count_runaways();
    count_lead();
  }

 private:
  void add(int index, int times = 1) { tally_.add(index, sign_ * times); }

  void count_man(int bit) {
    // The neighbours' bits are 5 and 4 below, and 4 and 5 above.
    static constexpr auto in_base_three = [] {
      std::array<int, 16> digits{};
      for (int set = 0; set < 16; ++set)
        digits.at(set) = (set & 1) + (set >> 1 & 1) * 3 + (set >> 2 & 1) * 9 + (set >> 3) * 27;
      return digits;
    }();
    const auto round_it = [bit](Bitboard set) {
      return in_base_three[(set << 5 >> bit & 3) | (set >> (bit + 4) & 3) << 2];
    };
    const int index = bit - bit / 9;
    add(term("man_square") + index);
    add(term("surroundings") + 81 * index + round_it(own_) + 2 * round_it(enemy_));
  }

  void count_mobility() {
    int moves = 0;
    int safe_moves = 0;
    Bitboard free_kings = 0;
    for (const int step : steps) {
      const Bitboard landings = shift(step > 0 ? own_ : own_ & kings_, step) & empty_;
      const Bitboard safe = landings & ~exposed_after(step);
      moves += count(landings);
      safe_moves += count(safe);
      free_kings |= shift(safe, -step);
    }
    add(term("moves") + std::min(moves, 12));
    add(term("safe_moves") + std::min(safe_moves, 12));
    add(term("trapped_king"), count(own_ & kings_ & ~free_kings));
  }

  /// Where a piece that has just come by `step` could be jumped. The square that it left is free.
  Bitboard exposed_after(int step) const {
    Bitboard exposed = 0;
    for (const int jump : steps) {
      const Bitboard reached = shift(jump < 0 ? enemy_ : enemy_ & kings_, jump);
      exposed |= reached & shift(jump == -step ? all_squares : empty_, -jump);
    }
    return exposed;
  }

  void count_runaways() {
    const Bitboard safe = empty_ & ~neighbours(enemy_);
    Bitboard path = empty_ & row(black, 7);
    for (int distance = 0; distance < 3; ++distance) {
      path = shift(path, -4) | shift(path, -5);
      add(term("runaway") + distance, count(men_ & path));
      path &= safe;
    }
  }

  // The side that is ahead must bring its kings up to force exchanges.
  void count_lead() {
    const int lead = count(own_) - count(enemy_);
    if (lead < 0) add(term("double_corner"), count(own_ & kings_ & double_corners));
    if (lead <= 0) return;
    add(term("lead_in_pieces") + count(enemy_), lead);
    Bitboard near = enemy_;
    for (int distance = 0; distance < 7 && (own_ & kings_ & ~near) != 0; ++distance) {
      near |= neighbours(near);
      add(term("pursuit"), count(own_ & kings_ & ~near));
    }
  }

  Bitboard own_;
  Bitboard enemy_;
  Bitboard kings_;
  Bitboard men_;
  Bitboard empty_;
  ply::Tally& tally_;
  int sign_;
};

// Without more pieces, a better position is hard to win once the opponent has a king.
int winning_scale(Bitboard own, Bitboard enemy, Bitboard kings) {
  const bool only_kings = ((own | enemy) & ~kings) == 0;
  if (count(own) > count(enemy) || (enemy & kings) == 0) return ply::Blend::full;
  return only_kings        ? ply::Blend::full / 4
         : count(own) <= 3 ? ply::Blend::full * 3 / 4
                           : ply::Blend::full;
}

}  // namespace

ply::Terms all_terms() { return ply::terms_of(term_specs); }

ply::Blend count_terms(const Board& board, ply::Tally& tally) {
  const int for_black = board.mover == black ? 1 : -1;
  SideTerms(board.pieces[black], board.pieces[white], board.kings, tally, for_black).count_all();
  SideTerms(turned(board.pieces[white]), turned(board.pieces[black]), turned(board.kings), tally,
            -for_black)
      .count_all();

  const Bitboard own = board.pieces[board.mover];
  const Bitboard enemy = board.pieces[opponent(board.mover)];
  tally.add(term("tempo"));
  // With equal numbers, the mover has the opposition if an odd number of pieces is on alternate
  // rows.
  constexpr Bitboard alternate_rows = row(black, 0) | row(black, 2) | row(black, 4) | row(black, 6);
  if (count(own) == count(enemy))
    tally.add(term("has_the_move"), count((own | enemy) & alternate_rows) % 2 == 1 ? 1 : -1);
  return {count(own | enemy) * ply::Blend::full / 24, winning_scale(own, enemy, board.kings),
          winning_scale(enemy, own, board.kings)};
}

}  // namespace checkers
