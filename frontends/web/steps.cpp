#include "web/steps.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "web/drawing.hpp"

namespace ply::web {

namespace {

Json step_json(const PartialTurn& turn, Move step) {
  Json found = move_json(turn.position(), step);
  const std::optional<Move> whole = turn.finished_by(step);
  found["turn"] = whole ? Json(turn.before().token(*whole)) : Json(nullptr);
  return found;
}

}  // namespace

Json next_steps_json(const PartialTurn& turn) {
  Json steps = Json::array();
  for (const Move step : turn.position().moves()) steps.push_back(step_json(turn, step));
  return steps;
}

Json tried_steps_json(const State& state, const Setting& request) {
  const Setting& given = required_field(request, "steps");
  if (given.form != Setting::Form::list || given.children.empty())
    throw InputError("'steps' must be a list of one or more steps");
  if (state.outcome() || state.chance_to_move())
    throw InputError("no side is to choose a move in that position");
  PartialTurn turn(state);
  Json last;
  std::optional<Move> whole;
  for (const Setting& text : given.children) {
    if (whole)
      throw InputError(fmt::format("the turn is over before the step {}", quote(text.as_text())));
    const Move step = turn.position().parse_move(text.as_text());
    last = step_json(turn, step);
    whole = turn.finished_by(step);
    turn.take(step);
  }
  return {{"last", std::move(last)},
          {"view", view_json(turn.position().view())},
          {"steps", whole ? Json::array() : next_steps_json(turn)}};
}

}  // namespace ply::web
