#include "network/board_survey.hpp"

#include <algorithm>
#include <map>

#include <plyboard/abilities/steps.hpp>
#include <plyboard/detail/move_ends.hpp>

namespace ply {

std::optional<detail::BoardMap> board_map_of(const GameSetup& game, const Inputs& inputs) {
  const std::unique_ptr<State> start = game.start();
  if (!inputs.reads_view()) {
    const auto* kit = start->ability<detail::KitFeatures>();
    return kit != nullptr ? kit->map(*start) : std::nullopt;
  }
  const std::vector<Cell> cells = start->view().cells;
  detail::BoardMap map{.cells = static_cast<int>(cells.size()),
                       .hexagonal = std::ranges::count(cells, Shape::hexagon, &Cell::shape) > 0,
                       .places = detail::lattice_places(cells),
                       .stride = inputs.view.per_cell(),
                       .second_offset = inputs.features.size / 2};
  for (int cell = 0; cell < map.cells; ++cell) map.seen_by_second.push_back(cell);
  for (int slot = 0; const ViewFeatures::Kind& kind : inputs.view.kinds) {
    map.planes.push_back(slot);
    slot += kind.heights;
  }
  return map;
}

MoveSurvey survey_moves(const GameSetup& game) {
  constexpr int positions_wanted = 1000;
  const auto cells = static_cast<int>(game.start()->view().cells.size());
  std::map<std::pair<std::uint64_t, Side>, detail::MoveEnds> seen;
  MoveSurvey found;
  Random random(1);
  int decisions = 0;
  int games = 0;
  for (int positions = 0; positions < positions_wanted; ++positions, ++games) {
    std::unique_ptr<State> state = game.start(random.next());
    if (const auto* steps = state->ability<ability::Steps>()) state = steps->in_steps(*state, {});
    for (; positions < positions_wanted && !state->outcome();
         ++positions, state->push(state->random_move(random))) {
      if (state->chance_to_move()) continue;
      found.choices += (static_cast<double>(state->moves().size()) - found.choices) / ++decisions;
      for (const Move move : state->moves()) {
        const detail::MoveEnds ends = detail::ends_of(state->paths(move), cells);
        if (seen.try_emplace({move.bits, state->to_move()}, ends).first->second != ends)
          found.keep_their_cells = false;
      }
    }
  }
  found.length = static_cast<double>(decisions) / games;
  return found;
}

}  // namespace ply
