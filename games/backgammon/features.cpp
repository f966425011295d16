// What a network sees of each army: its stacks, and what is hard to work out from them. A number is
// a run of that many features, so that near numbers share most of theirs.

#include "features.hpp"

#include <algorithm>

#include "shots.hpp"

namespace backgammon {

namespace {

constexpr int tallest_stack = 8;
constexpr int stacks_size = bar * tallest_stack + 16;  // with those borne off
constexpr int lead_size = 32;
constexpr int formation_size = 72;
// A race has little in common with the rest of the game, so it has its own stacks and lead.
constexpr int stage_size = stacks_size + lead_size;
constexpr int features_an_army = 2 * stage_size + formation_size;

class RunWriter {
 public:
  RunWriter(ply::Features& features, int first) : features_(features), next_(first) {}

  void write(int length, int most) {
    features_.add_bits(next_, (std::uint64_t{1} << std::clamp(length, 0, most)) - 1);
    next_ += most;
  }

 private:
  ply::Features& features_;
  int next_;
};

void list_stacks(const Army& army, int first, ply::Features& features) {
  for (Points left = army.occupied(); left != 0;) {
    const int point = take_highest(left);
    RunWriter(features, first + (point - 1) * tallest_stack).write(army.on(point), tallest_stack);
  }
  RunWriter(features, first + bar * tallest_stack).write(army.on(off), army_size);
}

// In steps of a pip at first, and then of more.
int lead_steps(int pips) { return pips <= 8 ? pips : pips <= 32 ? 4 + pips / 2 : 16 + pips / 8; }

int longest_prime(Points made) {
  int length = 0;
  for (; made != 0; made &= made >> 1) ++length;
  return length;
}

void list_formation(const Army& army, const Army& opposing, RunWriter runs) {
  Points distances = 0;
  int pips_at_risk = 0;
  for (Points blots = army.blots(); blots != 0;) {
    const int target = opposite(take_highest(blots));
    distances |= distances_to(target, opposing);
    pips_at_risk += shots_by_distances[distances_to(target, opposing)] * target;
  }
  const int last_runner = opposite(opposing.rearmost());
  const Points in_the_way = army.made() >> (last_runner + 1);
  runs.write((shots_by_distances[distances] + 1) / 2, 18);
  runs.write((pips_at_risk + 20) / 40, 24);
  runs.write((36 - escapes_by_blocks[in_the_way % escapes_by_blocks.size()]) / 2, 18);
  runs.write(longest_prime(in_the_way), 6);
  runs.write(std::popcount(army.made() & home), home_size);
}

void list_army(const Army& army, const Army& opposing, bool contact, int first,
               ply::Features& features) {
  const int stage = first + (contact ? 0 : stage_size);
  const int lead = opposing.pips() - army.pips();
  list_stacks(army, stage, features);
  RunWriter(features, stage + stacks_size).write(contact ? lead / 6 : lead_steps(lead), lead_size);
  if (contact) list_formation(army, opposing, {features, first + 2 * stage_size});
}

}  // namespace

ply::FeatureSet feature_set() { return {"stacks-and-shots", 2 * features_an_army}; }

void list_features(const Board& board, ply::Features& features) {
  list_army(board.own, board.opposing, board.has_contact(), 0, features);
  list_army(board.opposing, board.own, board.has_contact(), features_an_army, features);
}

}  // namespace backgammon
