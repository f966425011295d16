#include "learn/closing_matches.hpp"

#include <cmath>

#include "learn/network_trainer.hpp"
#include "learn/search_trials.hpp"
#include "search/constants.hpp"

namespace ply {

namespace {

/// A trial whose outcome is plain leaves its time to the others.
bool is_plain(const Standings& standings) {
  constexpr int least_games = 24;
  constexpr double errors = 1.4;
  if (standings.games() < least_games) return false;
  const auto [units, mean, variance] = Moments::padded(standings.pairings().front().counts());
  return std::abs(mean - 0.5) > errors * 1.96 * std::sqrt(variance / units);
}

class ClosingMatches {
 public:
  ClosingMatches(TrainingRun& run, const Closing& closing)
      : run_(run),
        closing_(closing),
        subject_{*run.settings().game.game, closing.has_policy},
        seconds_left_(run.seconds_for_matches()),
        may_play_(closing.may_play && seconds_left_ > 0) {}

  bool play(SearchSettings& search) {
    const bool has_halfway = closing_.halfway > 0 && closing_.halfway != closing_.best;
    const int anchors = has_halfway ? 2 : 1;
    // Averages over dice are not pruned, and luck would swamp so short a match.
    for (auto trials =
             search_trials().first(subject_.game.has_chance() ? 0 : search_trials().size());
         !trials.empty(); trials = trials.subspan(1)) {
      const SearchSettings changed = trials.front().change(search, subject_);
      if (changed == search) continue;
      const auto due = std::ranges::count_if(trials, [&](const SearchTrial& trial) {
        return trial.change(search, subject_) != search;
      });
      const BatchPlan plan = plan_for(trials.front().name, closing_.best, changed, &search);
      if (!settle(plan, due + anchors, &trials.front())) return false;
      if (run_.log_of(closing_.generation, plan.match)["accepted"] != 0) search = changed;
    }
    return (!has_halfway ||
            settle(plan_for(MatchReport::against_halfway, closing_.halfway, search, &search), 2)) &&
           settle(plan_for(MatchReport::against_start, 0, search, nullptr), 1);
  }

 private:
  /// Without `opposing` settings, the opponent searches as its weights have it.
  BatchPlan plan_for(std::string_view name, int opponent, const SearchSettings& own,
                     const SearchSettings* opposing) const {
    BatchPlan plan{closing_.generation, {closing_.best, opponent}, std::string(name)};
    seat(plan, 0, own);
    if (opposing != nullptr) seat(plan, 1, *opposing);
    return plan;
  }

  // Every constant is given, as the first weights may have brought settings of their own.
  void seat(BatchPlan& plan, std::size_t player, const SearchSettings& search) const {
    plan.searchers.at(player) = search.samples ? "mcts" : "alphabeta";
    KeyValues& options = plan.options.at(player);
    if (search.samples) {
      for (const auto& [name, hundredths] : search.sampling)
        options.emplace_back(name, std::to_string(hundredths / 100.0));
      return;
    }
    const SearchParams params = with_settings(search_params_of(subject_.game), search);
    for (const SearchConstant& constant : search_constants())
      options.emplace_back(constant.name, std::to_string(constant.value_in(params)));
  }

  bool settle(const BatchPlan& plan, std::ptrdiff_t matches_left,
              const SearchTrial* trial = nullptr) {
    GenerationLog log = run_.log_of(closing_.generation, plan.match);
    if (!log.has("games")) {
      if (!may_play_) return true;
      const std::optional<Standings> played =
          run_.play(plan, log, seconds_left_ / static_cast<double>(matches_left),
                    trial != nullptr ? is_plain : nullptr);
      if (!played) return false;
      const auto& counts = played->pairings().front().counts();
      const EloEstimate estimate = EloEstimate::of(counts);
      log.note(
          {{"games", static_cast<double>(played->games())},
           {"gain", estimate.elo},
           {"error", estimate.error},
           {"accepted",
            (trial != nullptr && trial->is_likely ? estimate.elo >= 0 : passes_gate(counts)) ? 1
                                                                                             : 0}});
    }
    seconds_left_ -= log["seconds"];
    run_.observer().match_done({closing_.generation, plan.match,
                                static_cast<std::int64_t>(log["games"]), log["gain"], log["error"],
                                log["accepted"] != 0});
    return true;
  }

  TrainingRun& run_;
  Closing closing_;
  TrialSubject subject_;
  double seconds_left_;
  bool may_play_;
};

}  // namespace

bool play_closing_matches(TrainingRun& run, const Closing& closing, SearchSettings& search) {
  return ClosingMatches(run, closing).play(search);
}

}  // namespace ply
