#include "learn/closing_matches.hpp"

#include "learn/network_trainer.hpp"
#include "learn/search_trials.hpp"
#include "search/constants.hpp"

namespace ply {

namespace {

class ClosingMatches {
 public:
  ClosingMatches(TrainingRun& run, int generation, int best, bool may_play)
      : run_(run), generation_(generation), best_(best), may_play_(may_play && run.seconds_for_matches() > 0) {}

  bool play(SearchSettings& search) {
    const Game& game = *run_.settings().game.game;
    // Averages over dice are not pruned, and luck would swamp so short a match.
    for (const SearchTrial& trial : game.has_chance() ? search_trials().first(0) : search_trials()) {
      const SearchSettings changed = trial.change(search, game);
      // Alpha-beta's constants mean nothing to the other searcher.
      if (changed == search || (changed.samples && search.samples)) continue;
      BatchPlan plan{generation_, {best_, best_}, std::string(trial.name)};
      seat(plan, 0, changed);
      seat(plan, 1, search);
      if (!settle(plan, trial.is_likely)) return false;
      if (run_.log_of(generation_, plan.match)["accepted"] != 0) search = changed;
    }
    BatchPlan plan{generation_, {best_, 0}, std::string(MatchReport::against_start)};
    seat(plan, 0, search);
    return settle(plan, false);
  }

 private:
  // Every constant is given, as the first weights may have brought settings of their own.
  void seat(BatchPlan& plan, std::size_t player, const SearchSettings& search) const {
    plan.searchers.at(player) = search.samples ? "mcts" : "alphabeta";
    if (search.samples) return;
    const SearchParams params = with_settings(search_params_of(*run_.settings().game.game), search);
    for (const SearchConstant& constant : search_constants())
      plan.options.at(player).emplace_back(constant.name, std::to_string(constant.value_in(params)));
  }

  bool settle(const BatchPlan& plan, bool is_likely) {
    GenerationLog log = run_.log_of(generation_, plan.match);
    if (!log.has("games")) {
      if (!may_play_) return true;
      const double time = run_.seconds_for_matches() / static_cast<double>(search_trials().size() + 1);
      const std::optional<Standings> played = run_.play(plan, log, time);
      if (!played) return false;
      const auto& counts = played->pairings().front().counts();
      const EloEstimate estimate = EloEstimate::of(counts);
      log.note({{"games", static_cast<double>(played->games())},
                {"gain", estimate.elo},
                {"error", estimate.error},
                {"accepted", (is_likely ? estimate.elo >= 0 : passes_gate(counts)) ? 1 : 0}});
    }
    run_.observer().match_done({generation_, plan.match, static_cast<std::int64_t>(log["games"]), log["gain"], log["error"], log["accepted"] != 0});
    return true;
  }

  TrainingRun& run_;
  int generation_;
  int best_;
  bool may_play_;
};

}  // namespace

bool play_closing_matches(TrainingRun& run, int generation, int best, SearchSettings& search, bool may_play) {
  return ClosingMatches(run, generation, best, may_play).play(search);
}

}  // namespace ply
