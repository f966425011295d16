#include "binding/step_numbering.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <plyboard/abilities/steps.hpp>
#include <plyboard/detail/move_ends.hpp>

namespace ply::python {

StepNumbering::StepNumbering(const GameSetup& game)
    : cells_(static_cast<int>(game.start()->view().cells.size())) {
  constexpr int positions_wanted = 5000;
  Random random(1);
  int most_shared = 0;
  for (int positions = 0; positions < positions_wanted; ++positions) {
    const std::unique_ptr<State> state = step_by_step(*game.start(random.next()));
    for (; positions < positions_wanted && !state->outcome(); ++positions) {
      most_shared = std::max(most_shared, survey(*state));
      state->push(state->random_move(random));
    }
  }
  for (auto& [kind, first] : blocks_) {
    first = first_spare_;
    first_spare_ += kind.cells == 0 ? 1 : kind.cells == 1 ? cells_ : cells_ * cells_;
  }
  // Random games do not reach the most crowded positions.
  constexpr unsigned safety = 8;
  spares_ = static_cast<int>(std::bit_ceil(safety * std::max(most_shared, 1)));
}

StepNumbering::Slot StepNumbering::slot_of(const State& state, Move step) const {
  const Paths paths = state.paths(step);
  const auto [from, to] = detail::ends_of(paths, cells_);
  std::string label = paths.empty() ? "" : paths.front().label;
  if (to == detail::MoveEnds::nowhere) return {{0, std::move(label)}};
  if (from == detail::MoveEnds::nowhere) return {{1, std::move(label)}, to};
  return {{2, std::move(label)}, from * cells_ + to};
}

int StepNumbering::survey(const State& state) {
  std::set<Slot> slots;
  for (const Move step : state.moves())
    blocks_.try_emplace(slots.insert(slot_of(state, step)).first->kind);
  return static_cast<int>(state.moves().size() - slots.size());
}

std::vector<int> StepNumbering::numbers(const State& state) const {
  constexpr int none = -1;
  const MoveSpan steps = state.moves();
  std::vector<int> numbers;
  numbers.reserve(steps.size());
  for (const Move step : steps) {
    const Slot slot = slot_of(state, step);
    const auto block = blocks_.find(slot.kind);
    numbers.push_back(block != blocks_.end() ? block->second + slot.offset : none);
  }
  std::vector<int> sorted = numbers;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) == sorted.end() && std::ranges::count(sorted, none) == 0)
    return numbers;

  std::multimap<std::string, std::size_t> by_token;
  for (std::size_t at = 0; at < steps.size(); ++at) by_token.emplace(state.token(steps[at]), at);
  std::set<int> taken{none};
  int next_spare = first_spare_;
  for (const auto& [token, at] : by_token) {
    if (!taken.insert(numbers[at]).second) numbers[at] = next_spare++;
  }
  if (next_spare > size())
    throw std::length_error(
        fmt::format("this position needs more than the {} spare numbers that the steps of {} have",
                    spares_, state.game().info().name));
  return numbers;
}

std::unique_ptr<State> step_by_step(const State& state) {
  const auto* steps = state.ability<ability::Steps>();
  return steps != nullptr ? steps->in_steps(state, {}) : state.clone();
}

}  // namespace ply::python
