#include "network/inputs.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/abilities/earlier_features.hpp>
#include <plyboard/abilities/joint_features.hpp>
#include <plyboard/abilities/stakes.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

bool matters_to_a_network(const std::string& option, const Game& game) {
  const auto* stakes = game.ability<ability::Stakes>();
  const OptionSpecs& specs = game.info().options;
  const auto spec = std::ranges::find(specs, option, &OptionSpec::name);
  return changes_rules(option) && (spec == specs.end() || !spec->shares_networks) &&
         (stakes == nullptr || std::ranges::count(stakes->terms().options, option) == 0);
}

std::optional<std::string> differing_option(const KeyValues& trained, const State& state) {
  const Options& options = state.options();
  const auto phrase = [](const std::string& name, const std::string& then, const std::string& now) {
    return fmt::format("the network was trained with the option {} {}, and here it is {}",
                       quote(name), then, now);
  };
  for (const auto& [name, value] : trained) {
    if (!matters_to_a_network(name, state.game())) continue;
    if (!options.has(name)) return phrase(name, "at " + quote(value), "not set");
    if (options.text(name) != value)
      return phrase(name, "at " + quote(value), quote(options.text(name)));
  }
  // One that the game has gained since does no harm at its default.
  for (const OptionSpec& spec : state.game().info().options) {
    if (matters_to_a_network(spec.name, state.game()) && options.has(spec.name) &&
        options.text(spec.name) != spec.fallback &&
        std::ranges::count(trained, spec.name, &KeyValues::value_type::first) == 0)
      return phrase(spec.name, "not set", quote(options.text(spec.name)));
  }
  return std::nullopt;
}

bool is_reordering(Symmetry symmetry, int size) {
  std::ranges::sort(symmetry);
  return std::ssize(symmetry) == size && symmetry.front() == 0 && symmetry.back() == size - 1 &&
         std::ranges::adjacent_find(symmetry) == symmetry.end();
}

/// Which of the game's earlier sets of features these are, if any.
std::optional<std::size_t> earlier_set_of(const Inputs& inputs, const State& state) {
  const auto* earlier = state.ability<ability::EarlierFeatures>();
  return earlier != nullptr ? inputs.place_among(earlier->sets()) : std::nullopt;
}

}  // namespace

Inputs Inputs::of(const GameSetup& game, bool from_view) {
  Inputs inputs{.game = game.info().name};
  for (const auto& [name, value] : game.options.values()) {
    if (matters_to_a_network(name, *game.game)) inputs.options.emplace_back(name, value.text);
  }
  const std::optional<FeatureSet> own = game.start()->feature_set();
  if (!own || from_view) {
    inputs.view = ViewFeatures::survey(game);
    inputs.features = {std::string(ViewFeatures::name), static_cast<int>(inputs.view.size())};
    return inputs;
  }
  inputs.features = *own;
  if (own->name.empty() || inputs.reads_view() || own->size < 1 ||
      own->size > FeatureSet::largest ||
      own->name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    throw InputError(fmt::format(
        "the feature_set() of {} needs a size from 1 to {}, and a name other than 'view' in "
        "lower-case letters, digits, '-' and '_'",
        inputs.game, FeatureSet::largest));
  }
  return inputs;
}

Inputs Inputs::going_on_with(const std::optional<FeatureSet>& kept, const GameSetup& game) {
  Inputs inputs = of(game, kept && kept->name == ViewFeatures::name);
  if (kept && earlier_set_of({.features = *kept}, *game.start())) inputs.features = *kept;
  return inputs;
}

std::optional<std::size_t> Inputs::place_among(std::span<const FeatureSet> sets) const {
  const auto found = std::ranges::find(sets, features);
  if (found == sets.end()) return std::nullopt;
  return found - sets.begin();
}

bool Inputs::judges(const State& state) const {
  if (const std::optional<std::size_t> set = earlier_set_of(*this, state))
    return !state.ability<ability::EarlierFeatures>()->is_beyond(state, *set);
  return !state.prefers_own_evaluation();
}

std::optional<std::string> Inputs::misfit(const State& state) const {
  if (std::optional<std::string> option = differing_option(options, state)) return option;
  if (reads_view()) {
    const std::size_t cells = state.view().cells.size();
    if (std::cmp_equal(cells, view.cells)) return std::nullopt;
    return fmt::format("the network was trained on a view of {} cells, and this one has {}",
                       view.cells, cells);
  }
  const std::optional<FeatureSet> own = state.feature_set();
  if (own == features || earlier_set_of(*this, state)) return std::nullopt;
  const auto describe = [](const FeatureSet& set) {
    return fmt::format("{} features named {}", set.size, quote(set.name));
  };
  return fmt::format("the network was trained on {}, and {} has {}", describe(features), game,
                     own ? describe(*own) : "none of its own");
}

void Inputs::list(const State& state, std::span<std::uint64_t> words) const {
  PerSide<Features> seen_by{Features(words.first(words.size() / 2)),
                            Features(words.last(words.size() / 2))};
  if (reads_view()) return view.list(state.view(), seen_by);
  if (const std::optional<std::size_t> set = earlier_set_of(*this, state)) {
    for (const Side side : both_sides)
      state.ability<ability::EarlierFeatures>()->list(state, *set, side, seen_by[side]);
  } else if (const auto* joint = state.ability<ability::JointFeatures>()) {
    joint->list(state, seen_by);
  } else {
    for (const Side side : both_sides) state.features(side, seen_by[side]);
  }
}

Symmetries Inputs::symmetries(const State& state) const {
  // They would be of the features that the game has now.
  if ((reads_view() && state.feature_set()) || earlier_set_of(*this, state)) return {};
  Symmetries all = state.symmetries();
  for (Symmetry& symmetry : all) {
    const int size = reads_view() ? view.cells : features.size;
    if (!is_reordering(symmetry, size)) {
      throw InputError(fmt::format("each of the symmetries() of {} must hold the {} 0 to {} once",
                                   game, reads_view() ? "cells" : "features", size - 1));
    }
    if (reads_view()) symmetry = view.from_cells(symmetry);
  }
  return all;
}

}  // namespace ply
