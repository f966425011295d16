#include "binding/arrays.hpp"

#include <bit>

#include <fmt/format.h>
#include <plyboard/abilities/steps.hpp>

#include "binding/values.hpp"

namespace ply::python {

void write_features(const State& state, Side viewer, const Inputs& inputs, float* row) {
  const std::size_t per_side = Features::words_for(inputs.features.size);
  std::vector<std::uint64_t> words(2 * per_side);
  inputs.list(state, words);
  for (std::size_t at = 0; at < per_side; ++at) {
    for (std::uint64_t left = words[viewer == Side::first ? at : per_side + at]; left != 0;
         left &= left - 1) {
      const std::size_t feature = 64 * at + std::countr_zero(left);
      if (std::cmp_less(feature, inputs.features.size)) row[feature] = 1;
    }
  }
}

void write_legal_mask(const State& state, const StepNumbering& numbering, bool* row) {
  if (state.outcome()) return;
  for (const int number : numbering.numbers(state)) row[number] = true;
}

Move step_numbered(const State& state, const StepNumbering& numbering, std::int64_t number) {
  const std::vector<int> numbers = numbering.numbers(state);
  const auto found = std::ranges::find(numbers, number);
  if (found == numbers.end())
    throw InputError(fmt::format("no legal step has the number {}", number));
  return state.moves()[found - numbers.begin()];
}

const StepNumbering& numbering_at(const Place& place) {
  const Game& game = *place.game().setup().game;
  if (game.ability<ability::Steps>() != nullptr && !place.goes_by_steps())
    throw InputError(fmt::format(
        "a turn of {} may have several steps, and only those have numbers; use state.in_steps()",
        game.info().name));
  return place.game().numbering();
}

py::array_t<float> features_of(const StateObject& state, std::optional<int> side) {
  const Place place = state.place;
  const Inputs& inputs = place.game().inputs();
  const Rows<float> features(inputs.features.size);
  const Visit position(place);
  write_features(*position, side ? side_numbered(*side) : position->to_move(), inputs, features[0]);
  return features.array();
}

py::array_t<bool> legal_mask_of(const StateObject& state) {
  const Place place = state.place;
  const StepNumbering& numbering = numbering_at(place);
  const Rows<bool> mask(numbering.size());
  write_legal_mask(*Visit(place), numbering, mask[0]);
  return mask.array();
}

}  // namespace ply::python
