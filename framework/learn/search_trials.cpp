#include "learn/search_trials.hpp"

#include <algorithm>
#include <array>

#include "search/constants.hpp"

namespace ply {

namespace {

/// A game's constants as `settings` leave them, to be changed in place.
class Constants {
 public:
  Constants(SearchSettings& settings, const Game& game)
      : settings_(settings), params_(with_settings(search_params_of(game), settings)) {}

  const SearchParams* operator->() const { return &params_; }

  void set(std::string_view name, int value) {
    const SearchConstant& constant = *std::ranges::find(search_constants(), name, &SearchConstant::name);
    value = std::clamp(value, constant.min, constant.max);
    if (value != constant.value_in(params_)) settings_.constants[std::string(name)] = value;
  }

 private:
  SearchSettings& settings_;
  SearchParams params_;
};

// A game whose author has turned any of these on has been thought about already.
SearchSettings try_pruning(SearchSettings settings, const Game& game) {
  Constants now(settings, game);
  if (now->reduction_scale > 0 || now->reverse_futility_depth > 0 || now->futility_depth > 0) return settings;
  const int margin = game.info().winning_lead * now->unit / 300;
  for (const char* name : {"reverse_futility_margin", "futility_base", "futility_margin"}) now.set(name, margin);
  now.set("aspiration_window", margin / 4);
  now.set("reduction_scale", 45);
  now.set("reverse_futility_depth", 6);
  now.set("futility_depth", 5);
  now.set("late_move_depth", 6);
  now.set("unguided_depth", 4);
  now.set("quiescence_table", 1);
  return settings;
}

template <int Percent>
SearchSettings try_margins(SearchSettings settings, const Game& game) {
  Constants now(settings, game);
  if (now->reverse_futility_depth == 0) return settings;
  now.set("reverse_futility_margin", now->reverse_futility_margin * Percent / 100);
  now.set("futility_base", now->futility_base * Percent / 100);
  now.set("futility_margin", now->futility_margin * Percent / 100);
  return settings;
}

SearchSettings try_more_reductions(SearchSettings settings, const Game& game) {
  Constants now(settings, game);
  now.set("reduction_scale", now->reduction_scale + 35);
  return settings;
}

SearchSettings try_other_searcher(SearchSettings settings, const Game& /*game*/) {
  settings.samples = !settings.samples;
  return settings;
}

constexpr std::array all_trials{SearchTrial{"pruning", true, try_pruning},
                                SearchTrial{"narrower-margins", false, try_margins<50>},
                                SearchTrial{"wider-margins", false, try_margins<200>},
                                SearchTrial{"more-reductions", false, try_more_reductions},
                                SearchTrial{"other-searcher", false, try_other_searcher}};

}  // namespace

std::span<const SearchTrial> search_trials() { return all_trials; }

}  // namespace ply
