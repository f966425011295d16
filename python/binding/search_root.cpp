#include "binding/search_root.hpp"

#include <plyboard/abilities/steps.hpp>

namespace ply::python {

SearchRoot::SearchRoot(Place given) : given_(std::move(given)) {
  given_ = given_.independent();
  Place start = given_;
  for (; is_mid_turn(*Visit(start)); start = start.before())
    steps_taken_.insert(steps_taken_.begin(), start.last_move());
  turns_ = Place::at_end_of(start.clone_in_turns());
}

std::vector<Move> SearchRoot::allowed_turns(const py::list& wanted) const {
  std::vector<Move> moves;
  for (const py::handle move : py::tuple(wanted)) moves.push_back(legal_move(given_, move));
  if (!given_.goes_by_steps() || (moves.empty() && steps_taken_.empty())) return moves;
  const Visit state(turns_);
  std::vector<Move> allowed;
  for (const Move turn : state->moves()) {
    const std::vector<Move> steps = state->ability<ability::Steps>()->split(*state, turn);
    const std::size_t taken = steps_taken_.size();
    if (steps.size() > taken && std::ranges::equal(std::span(steps).first(taken), steps_taken_) &&
        (moves.empty() || std::ranges::count(moves, steps[taken]) > 0))
      allowed.push_back(turn);
  }
  return allowed;
}

std::vector<MoveObject> SearchRoot::moves_of(MoveSpan line) const {
  if (!given_.goes_by_steps()) return moves_from(given_, line);
  std::vector<Move> steps;
  for (const MoveObject& turn : moves_from(turns_, line)) {
    const Visit state(turn.place);
    std::ranges::copy(state->ability<ability::Steps>()->split(*state, turn.move),
                      std::back_inserter(steps));
  }
  return moves_from(given_, std::span(steps).subspan(std::min(steps_taken_.size(), steps.size())));
}

}  // namespace ply::python
