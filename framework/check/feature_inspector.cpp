#include "check/feature_inspector.hpp"

#include <bit>

#include <plyboard/abilities/joint_features.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "network/model.hpp"

namespace ply {

MaybeMistake FeatureInspector::inspect(State& state) {
  game_.calling("feature_set(), features(), change_features() or symmetries()");
  if (!std::exchange(has_read_declarations_, true)) {
    if (MaybeMistake found = read_declarations(state)) return found;
  }
  if (!set_) return std::nullopt;
  if (state.feature_set() != set_)
    return mistake("features", "feature_set() must stay the same throughout a game");
  constexpr std::size_t most = 12;
  const std::vector<Move> moves = sample_of(state.moves(), most, random_);
  for (const Side viewer : both_sides) {
    const std::vector<std::uint64_t> words = listed(state, viewer);
    const int end = 64 * static_cast<int>(words.size()) - std::countl_zero(words.back());
    if (end > set_->size)
      return mistake("features", "features() gives {}, and the feature_set() ends at {}", end - 1,
                     set_->size - 1);
    for (const Move move : moves) {
      if (MaybeMistake found = check_change(state, move, viewer)) return found;
    }
  }
  if (MaybeMistake found = check_joint(state)) return found;
  if (!viewers_have_differed_) {
    viewers_have_differed_ = listed(state, Side::first) != listed(state, Side::second);
    with_owned_pieces_ += shows_owned_pieces(state.view()) ? 1 : 0;
  }
  return std::nullopt;
}

// Where no piece has an owner, a position may well look the same to both.
MaybeMistake FeatureInspector::conclude() const {
  constexpr int telling = 50;
  if (viewers_have_differed_ || with_owned_pieces_ < telling) return std::nullopt;
  return mistake("features",
                 "features() ignores the viewer; list that side's pieces as its own, and the "
                 "other's as the opponent's");
}

MaybeMistake FeatureInspector::read_declarations(const State& state) {
  set_ = state.feature_set();
  // Only the number of a view's cells matters to its symmetries, so it needs no survey.
  const Inputs of_view{.game = game_.info().name,
                       .features = {std::string(ViewFeatures::name)},
                       .view = {.cells = static_cast<int>(state.view().cells.size())}};
  try {
    (set_ ? Inputs::of(game_.setup()) : of_view).symmetries(state);
    check_weights("default", game_.setup());
  } catch (const InputError& error) {
    return Mistake{"features", error.what()};
  }
  return std::nullopt;
}

std::vector<std::uint64_t> FeatureInspector::listed(const State& state, Side viewer) const {
  std::vector<std::uint64_t> words(Features::words_for(set_->size));
  Features features(words);
  state.features(viewer, features);
  return words;
}

MaybeMistake FeatureInspector::check_joint(const State& state) const {
  const auto* joint = state.ability<ability::JointFeatures>();
  if (joint == nullptr) return std::nullopt;
  game_.calling("joint_features()");
  const std::vector<std::uint64_t> none(Features::words_for(set_->size));
  PerSide<std::vector<std::uint64_t>> words{none, none};
  PerSide<Features> seen_by{Features(words.first), Features(words.second)};
  joint->list(state, seen_by);
  for (const Side viewer : both_sides) {
    if (words[viewer] != listed(state, viewer))
      return mistake("features", "joint_features() and features() differ for {}",
                     game_.info().sides[viewer].name);
  }
  return std::nullopt;
}

MaybeMistake FeatureInspector::check_change(State& state, Move move, Side viewer) const {
  std::vector<std::uint64_t> changed = listed(state, viewer);
  Features features(changed);
  if (!state.change_features(move, viewer, features)) return std::nullopt;
  state.push(move);
  const std::vector<std::uint64_t> fresh = listed(state, viewer);
  state.pop();
  for (std::size_t word = 0; word < fresh.size(); ++word) {
    if (changed[word] == fresh[word]) continue;
    const int bit = std::countr_zero(changed[word] ^ fresh[word]);
    return mistake("features", "after {}, features() {} {} for {}, and change_features() differs",
                   quote(state.notate(move)),
                   std::string((fresh[word] >> bit & 1) != 0 ? "gives" : "lacks"), 64 * word + bit,
                   game_.info().sides[viewer].name);
  }
  return std::nullopt;
}

}  // namespace ply
