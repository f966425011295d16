#include "search/table_findings.hpp"

#include <plyboard/abilities/search_hints.hpp>
#include <plyboard/abilities/steps.hpp>

#include "network/scale.hpp"

namespace ply::detail {

namespace {

/// Goes from the root down through nodes that were searched, and stops at one of them.
class TableWalk {
 public:
  TableWalk(const HashTable& table, const State& root, Random& random)
      : table_(table), random_(random) {
    const auto* steps = root.ability<ability::Steps>();
    state_ = steps != nullptr ? steps->in_steps(root, {}) : root.clone();
  }

  std::optional<Finding> next(int unit) {
    constexpr int stops_one_in = 3;
    for (; !path_.empty(); path_.pop_back()) state_->pop();
    while (go_down() && random_.below(stops_one_in) != 0) {
    }
    if (path_.empty() || state_->chance_to_move() || std::ranges::count(seen_, state_->hash()) > 0)
      return std::nullopt;
    seen_.push_back(state_->hash());
    return finding_of(table_.probe(state_->hash()), unit);
  }

 private:
  bool go_down() {
    const std::size_t count = state_->moves().size();
    const std::size_t first = count > 0 ? random_.below(count) : 0;
    for (std::size_t tried = 0; tried < count; ++tried) {
      const Move move = state_->moves()[(first + tried) % count];
      state_->push(move);
      const HashEntry entry = table_.probe(state_->hash());
      if (entry.bound != Bound::none && entry.depth > 0 && table_.is_fresh(entry) &&
          !state_->outcome()) {
        path_.push_back(move);
        return true;
      }
      state_->pop();
    }
    return false;
  }

  Finding finding_of(HashEntry entry, int unit) const {
    Finding finding{.path = path_,
                    .value = expected_result(100.0 * entry.value / unit, state_->game()),
                    .bound = entry.bound == Bound::exact   ? Finding::Bound::exact
                             : entry.bound == Bound::lower ? Finding::Bound::at_least
                                                           : Finding::Bound::at_most};
    // A move that is only good enough is mostly the one that was tried first, and teaches nothing.
    const auto best = std::ranges::find(state_->moves(), entry.move, fingerprint);
    if (entry.has_move && entry.bound != Bound::upper && best != state_->moves().end())
      finding.choices = {{*best, entry.bound == Bound::exact ? 1U : 0U}};
    return finding;
  }

  const HashTable& table_;
  Random& random_;
  std::unique_ptr<State> state_;
  std::vector<Move> path_;
  std::vector<std::uint64_t> seen_;
};

}  // namespace

std::vector<Finding> table_findings(const HashTable& table, const State& root, int unit, int count,
                                    Random& random) {
  TableWalk walk(table, root, random);
  std::vector<Finding> findings;
  for (int tried = 0; tried < count; ++tried) {
    if (std::optional<Finding> finding = walk.next(unit)) findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace ply::detail
