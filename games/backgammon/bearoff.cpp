#include "bearoff.hpp"

#include <numeric>
#include <vector>

namespace backgammon {

namespace {

using Stacks = std::array<int, home_size + 1>;  // by point; the first is not used

constexpr auto binomials = [] {
  std::array<std::array<int, home_size + 1>, army_size + home_size + 1> table{};
  for (std::size_t n = 0; n < table.size(); ++n) {
    table[n][0] = 1;
    for (int k = 1; n > 0 && k <= home_size; ++k)
      table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
  }
  return table;
}();
constexpr int positions = binomials[army_size + home_size][home_size];
constexpr int first_with_none_off = binomials[army_size + home_size - 1][home_size];

/// By the combinatorial number system, on how many chequers are on each point or behind it. No move
/// raises any of those, so every move leads to a lower number.
int number_of(const Stacks& stacks) {
  int number = 0;
  for (int point = home_size, behind = 0; point >= 1; --point) {
    behind += stacks[point];
    number += binomials[behind + home_size - point][home_size + 1 - point];
  }
  return number;
}

/// For each die, the numbers of the positions that it can lead to. Shorter lists repeat their last.
using Successors = std::array<std::array<std::uint16_t, home_size>, 6>;

Successors successors_of(Stacks stacks) {
  int rearmost = home_size;
  while (rearmost > 0 && stacks[rearmost] == 0) --rearmost;
  Successors all{};
  for (int die = 1; die <= 6 && rearmost > 0; ++die) {
    auto* next = all[die - 1].begin();
    for (int from = std::min(die, rearmost); from <= rearmost; ++from) {
      if (stacks[from] == 0) continue;
      const int to = std::max(from - die, off);
      --stacks[from], ++stacks[to];
      *next++ = static_cast<std::uint16_t>(number_of(stacks));
      ++stacks[from], --stacks[to];
    }
    std::fill(next, all[die - 1].end(), next[-1]);
  }
  return all;
}

/// Visits the positions in the order of their numbers.
template <class Visit>
void for_each_position(Stacks& stacks, int point, int at_most, const Visit& visit) {
  for (int behind = 0; behind <= at_most; ++behind) {
    if (point > 1) stacks[point - 1] = at_most - behind;
    if (point < home_size) {
      for_each_position(stacks, point + 1, behind, visit);
    } else {
      stacks[point] = behind;
      visit(stacks);
    }
  }
}

/// How many rolls it takes to reach a position with a number below `Goal`. It is never `Rolls`.
template <int Goal, std::size_t Rolls>
class RollTable {
 public:
  using Chances = std::array<float, Rolls>;

  RollTable() {
    chances_.reserve(positions - Goal + 1);
    chances_.push_back({1});
    Stacks stacks{};
    int number = 0;
    for_each_position(stacks, 1, army_size, [&](const Stacks& next) {
      if (number++ >= Goal) add(successors_of(next));
    });
    bests_ = {};
  }

  const Chances& of(const Army& army) const {
    Stacks stacks{};
    for (int point = 1; point <= home_size; ++point) stacks[point] = army.on(point);
    return chances_[place_of(number_of(stacks))];
  }

 private:
  /// The place of the best position after one, two and three moves by each die.
  using Bests = std::array<std::array<std::uint16_t, 3>, 6>;

  static int place_of(int number) { return std::max(number - Goal + 1, 0); }
  int better(int one, int other) const { return means_[other] < means_[one] ? other : one; }

  /// After one of `firsts`, and then `moves` by `die`.
  int best_after(const std::array<std::uint16_t, home_size>& firsts, int die, int moves) const {
    const auto place = [&](int first) -> int {
      return moves == 0 ? place_of(first) : bests_[place_of(first)][die][moves - 1];
    };
    int best = place(firsts[0]);
    for (const int first : firsts) best = better(best, place(first));
    return best;
  }

  void add(const Successors& next) {
    Bests bests{};
    Chances chances{};
    float mean = 1;
    const auto count = [&](int place, float likelihood) {
      mean += likelihood * means_[place];
      for (std::size_t rolls = 0; rolls < Rolls; ++rolls)
        chances[rolls] += likelihood * chances_[place][rolls];
    };
    for (int die = 0; die < 6; ++die) {
      for (int moves = 0; moves < 3; ++moves)
        bests[die][moves] = static_cast<std::uint16_t>(best_after(next[die], die, moves));
      count(best_after(next[die], die, 3), 1.0F / 36);
      for (int low = 0; low < die; ++low)
        count(better(best_after(next[die], low, 1), best_after(next[low], die, 1)), 2.0F / 36);
    }
    std::shift_right(chances.begin(), chances.end(), 1);
    chances[0] = 0;
    chances_.push_back(chances);
    means_.push_back(mean);
    bests_.push_back(bests);
  }

  std::vector<Chances> chances_;
  std::vector<float> means_{0};
  std::vector<Bests> bests_ = std::vector<Bests>(1);
};

/// That the side on roll needs no more rolls than the other.
template <class Own, class Other>
double chance_of_being_first(const Own& own, const Other& other) {
  double chance = 0;
  double done = 0;
  for (std::size_t rolls = 0; rolls < other.size(); ++rolls) {
    if (rolls < own.size()) done += own[rolls];
    chance += done * other[rolls];
  }
  return std::clamp(chance, 0.0, 1.0);
}

}  // namespace

ply::Odds bearoff_odds(const Position& position) {
  static const RollTable<1, 32> to_finish;
  const auto& [own, opposing] = position.board;
  const double wins = chance_of_being_first(to_finish.of(own), to_finish.of(opposing));
  ply::Odds odds;
  auto& won = odds.wins[position.mover] = {wins};
  auto& lost = odds.wins[opponent(position.mover)] = {1 - wins};
  if (own.on(off) > 0 && opposing.on(off) > 0) return odds;

  static const RollTable<first_with_none_off, 8> to_save_gammon;
  if (opposing.on(off) == 0)
    won[1] = chance_of_being_first(to_finish.of(own), to_save_gammon.of(opposing));
  if (own.on(off) == 0)
    lost[1] = 1 - chance_of_being_first(to_save_gammon.of(own), to_finish.of(opposing));
  for (const Side side : ply::both_sides) odds.hold_to(side, gammon);
  return odds;
}

}  // namespace backgammon
