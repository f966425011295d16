#include "learn/search_trials.hpp"

#include <algorithm>
#include <array>

#include <plyboard/abilities/playouts.hpp>

#include "search/constants.hpp"

namespace ply {

namespace {

/// A game's constants as `settings` leave them, to be changed in place. They mean nothing to
/// the other searcher, and are then left alone.
class Constants {
 public:
  Constants(SearchSettings& settings, const Game& game)
      : settings_(settings), params_(with_settings(search_params_of(game), settings)) {}

  const SearchParams* operator->() const { return &params_; }

  void set(std::string_view name, int value) {
    const SearchConstant& constant =
        *std::ranges::find(search_constants(), name, &SearchConstant::name);
    value = std::clamp(value, constant.min, constant.max);
    if (!settings_.samples && value != constant.value_in(params_))
      settings_.constants[std::string(name)] = value;
  }

 private:
  SearchSettings& settings_;
  SearchParams params_;
};

// A game whose author has turned any of these on has been thought about already.
SearchSettings try_pruning(SearchSettings settings, const TrialSubject& subject) {
  Constants now(settings, subject.game);
  if (now->reduction_scale > 0 || now->reverse_futility_depth > 0 || now->futility_depth > 0)
    return settings;
  const int margin = subject.game.info().winning_lead * now->unit / 300;
  for (const char* name : {"reverse_futility_margin", "futility_base", "futility_margin"})
    now.set(name, margin);
  now.set("aspiration_window", margin / 4);
  now.set("reduction_scale", 45);
  now.set("reverse_futility_depth", 6);
  now.set("futility_depth", 5);
  now.set("late_move_depth", 6);
  now.set("unguided_depth", 4);
  now.set("quiescence_table", 1);
  return settings;
}

// In place of the other pruning, which judges by the same evaluation. That also frees its cache.
SearchSettings try_probcut(SearchSettings settings, const TrialSubject& subject) {
  Constants now(settings, subject.game);
  if (now->probcut_depth > 0) return settings;
  const int margin = subject.game.info().winning_lead * now->unit / 800;
  now.set("probcut_depth", 1);
  now.set("probcut_margin", margin);
  now.set("probcut_growth", margin / 5);
  for (const char* name : {"reverse_futility_depth", "futility_depth", "late_move_depth",
                           "unguided_depth", "quiescence_table"})
    now.set(name, 0);
  return settings;
}

// The search does not look ahead in a game that generates its moves in stages.
SearchSettings try_lookahead(SearchSettings settings, const TrialSubject& subject) {
  Constants now(settings, subject.game);
  const bool has_stages = std::ranges::any_of(subject.game.capabilities(), [](Capability one) {
    return one.present && one.name == "quiet_moves";
  });
  if (subject.has_policy || has_stages || now->lookahead_depth > 0) return settings;
  now.set("lookahead_depth", 3);
  // The best history score then counts for about a twelfth of a winning lead.
  now.set("lookahead_weight", 19'200'000 / std::max(subject.game.info().winning_lead, 1));
  return settings;
}

template <int Percent>
SearchSettings try_margins(SearchSettings settings, const TrialSubject& subject) {
  Constants now(settings, subject.game);
  if (now->probcut_depth > 0) {
    now.set("probcut_margin", now->probcut_margin * Percent / 100);
    now.set("probcut_growth", now->probcut_growth * Percent / 100);
  }
  if (now->reverse_futility_depth == 0) return settings;
  now.set("reverse_futility_margin", now->reverse_futility_margin * Percent / 100);
  now.set("futility_base", now->futility_base * Percent / 100);
  now.set("futility_margin", now->futility_margin * Percent / 100);
  return settings;
}

SearchSettings try_more_reductions(SearchSettings settings, const TrialSubject& subject) {
  Constants now(settings, subject.game);
  now.set("reduction_scale", now->reduction_scale + 35);
  return settings;
}

SearchSettings try_fewer_moves(SearchSettings settings, const TrialSubject& subject) {
  Constants now(settings, subject.game);
  if (subject.has_policy && now->late_move_depth > 0)
    now.set("late_move_scale", now->late_move_scale / 3);
  return settings;
}

SearchSettings try_less_policy(SearchSettings settings, const TrialSubject& subject) {
  Constants now(settings, subject.game);
  if (subject.has_policy && now->policy_depth > 0) now.set("policy_depth", now->policy_depth + 2);
  return settings;
}

SearchSettings try_other_searcher(SearchSettings settings, const TrialSubject& /*subject*/) {
  settings.samples = !settings.samples;
  return settings;
}

// A game with a playout policy has playouts already. They pay at longer times than a trial has.
SearchSettings try_playouts(SearchSettings settings, const TrialSubject& subject) {
  if (subject.game.ability<ability::PlayoutPolicy>() != nullptr) return settings;
  int& share = settings.sampling["playouts"];
  share = settings.samples && share > 0 ? 0 : 50;
  settings.samples = true;
  return settings;
}

template <int Percent>
SearchSettings try_exploration(SearchSettings settings, const TrialSubject& /*subject*/) {
  constexpr int most = 10'000;
  if (!settings.samples) return settings;
  int& exploration = settings.sampling.try_emplace("exploration", 100).first->second;
  exploration = std::min(exploration * Percent / 100, most);
  return settings;
}

constexpr std::array all_trials{SearchTrial{"pruning", true, try_pruning},
                                SearchTrial{"probcut", false, try_probcut},
                                SearchTrial{"lookahead", false, try_lookahead},
                                SearchTrial{"narrower-margins", false, try_margins<50>},
                                SearchTrial{"wider-margins", false, try_margins<200>},
                                SearchTrial{"more-reductions", false, try_more_reductions},
                                SearchTrial{"fewer-moves", false, try_fewer_moves},
                                SearchTrial{"less-policy", false, try_less_policy},
                                SearchTrial{"other-searcher", false, try_other_searcher},
                                SearchTrial{"playouts", false, try_playouts},
                                SearchTrial{"less-exploration", false, try_exploration<50>},
                                SearchTrial{"more-exploration", false, try_exploration<200>}};

}  // namespace

std::span<const SearchTrial> search_trials() { return all_trials; }

}  // namespace ply
