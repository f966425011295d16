#include "retrograde/samples.hpp"

#include "tables/table_value.hpp"

namespace ply {

SampleCounts sample_positions(const detail::TableRules& rules, const TableIndex& index, int wanted,
                              const std::function<void(const detail::Expansion&)>& visit) {
  constexpr std::uint64_t most_tries = 4000;
  // A prime stride goes through a small table without taking any entry twice.
  constexpr std::uint64_t stride = 6'700'417;
  SampleCounts counts;
  Random random(index.size());
  detail::Expansion expansion;
  Placement placement;
  for (std::uint64_t step = 0; step < std::min(index.size(), most_tries) && counts.in_play < wanted;
       ++step) {
    ++counts.tried;
    const std::uint64_t entry =
        index.size() <= most_tries ? step * stride % index.size() : random.below(index.size());
    if (!index.placement_at(entry, placement) || !rules.expand(placement, expansion)) continue;
    counts.in_play += expansion.nodes.size() > 1 ? 1 : 0;
    if (visit) visit(expansion);
  }
  return counts;
}

GameClock clock_of(const detail::TableRules& rules, const TableIndex& index) {
  std::optional<Placement> sample;
  sample_positions(rules, index, 1, [&](const detail::Expansion& expansion) {
    if (expansion.nodes.size() > 1) sample = expansion.nodes.front().placement;
  });
  if (!sample) return {};
  detail::Expansion expansion;
  for (int clock = 1; clock < no_move_limit; ++clock) {
    sample->clock = clock;
    // A game without a clock, or whose clock stops here, does not give the number back.
    if (!rules.expand(*sample, expansion) || expansion.nodes.front().placement.clock != clock)
      return {clock > 1, no_move_limit};
    if (expansion.nodes.size() == 1) return {true, clock};
    const int next = expansion.nodes[1].placement.clock;
    if (clock == 1 && next != 0 && next != 2)
      throw InputError("for endgame tables, each move must add one to the clock or set it to 0");
  }
  return {true, no_move_limit};
}

}  // namespace ply
