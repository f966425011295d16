#pragma once

// The figures of a game with Stakes, under the same keys in every front end. `Json` is either of
// nlohmann's types.

#include <cmath>

#include "search/stakes_analysis.hpp"

namespace ply {

/// Likelihoods and equities are not known any more closely.
inline double to_four_places(double value) { return std::round(value * 1e4) / 1e4; }

template <class Json>
Json odds_json(const Odds& odds, const State& state) {
  const auto& grades = state.ability<ability::Stakes>()->terms().grades;
  const auto& wins = odds.wins[state.to_move()];
  const auto& losses = odds.wins[opponent(state.to_move())];
  Json json{{"win", to_four_places(wins[0])},
            {"draw", 0},
            {"loss", to_four_places(1 - to_four_places(wins[0]))}};
  for (std::size_t at = 1; at < grades.size(); ++at) {
    json["win_" + std::string(grades.at(at))] = to_four_places(wins.at(at));
    json["lose_" + std::string(grades.at(at))] = to_four_places(losses.at(at));
  }
  return json;
}

template <class Json>
Json outlook_json(const Outlook& line, const State& state) {
  Json json{{"equity", to_four_places(line.equity)},
            {"probabilities", odds_json<Json>(line.odds, state)}};
  if (line.games > 0) {
    json["rollout"] = {{"games", line.games},
                       {"equity_error", to_four_places(line.equity_error)},
                       {"win_error", to_four_places(line.wins_error)}};
  }
  return json;
}

template <class Json>
Json stake_json(const std::optional<StakeEquities>& stake) {
  if (!stake) return nullptr;
  return {
      {"no_double", std::isnan(stake->kept) ? Json(nullptr) : Json(to_four_places(stake->kept))},
      {"take", to_four_places(stake->accepted)},
      {"drop", stake->declined}};
}

}  // namespace ply
