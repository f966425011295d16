#include "game/result.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/abilities/matches.hpp>

namespace ply {

namespace {
constexpr std::array<std::string_view, 11> ending_names{
    "unfinished",   "rules", "resignation", "agreement", "adjudication", "time",
    "illegal_move", "crash", "stall",       "flood",     "abandoned"};
}

std::string_view name_of(Ending ending) {
  return ending_names.at(static_cast<std::size_t>(ending));
}

std::optional<Ending> ending_named(std::string_view name) {
  const auto* found = std::ranges::find(ending_names, name);
  if (found == ending_names.end()) return std::nullopt;
  return static_cast<Ending>(found - ending_names.begin());
}

GameResult GameResult::of(const Outcome& outcome) {
  return {Ending::rules, outcome.winner, outcome.points, std::string(outcome.reason)};
}

GameResult GameResult::of(const State& state) {
  const std::optional<Outcome> outcome = state.outcome();
  if (!outcome) return {};
  GameResult result = of(*outcome);
  if (const auto* margin = state.ability<ability::Margin>()) {
    result.margin = margin->of(state);
    result.score = margin->text(state);
  }
  return result;
}

GameResult GameResult::of_match(const State& state) {
  GameResult result = of(state);
  const std::optional<MatchScore> score = match_score(state);
  if (!score || !result.winner) return result;
  if (!score->is_decided()) return {};
  result.points = 1;
  result.reason = fmt::format("the match to {}", score->length);
  result.score = fmt::format("{}-{}", score->points.first, score->points.second);
  return result;
}

std::string ability::Margin::text(const State& state) const {
  const PerSide<double> both = scores(state);
  if (!shows_lead()) return fmt::format("{:g}-{:g}", both.first, both.second);
  if (both.first == both.second) return "0";
  const std::string& leader =
      state.game().info().sides[both.first > both.second ? Side::first : Side::second].name;
  return fmt::format("{:.1}+{:g}", leader, std::abs(both.first - both.second));
}

GameResult GameResult::loss(const GameInfo& game, Side loser, Ending ending,
                            std::string_view cause) {
  return {ending, opponent(loser), 1, fmt::format("{} {}", game.sides[loser].name, cause),
          is_fault(ending) ? std::optional(loser) : std::nullopt};
}

std::string_view GameResult::marker() const {
  if (!finished()) return "*";
  if (!winner) return "1/2-1/2";
  return *winner == Side::first ? "1-0" : "0-1";
}

std::string GameResult::sentence(const GameInfo& game) const {
  if (!finished()) return "Unfinished: " + reason;
  const std::string cause = score.empty() ? reason : reason + ", " + score;
  if (!winner) return "Draw: " + cause;
  const std::string stake = points > 1 ? fmt::format(" {} points", points) : "";
  return fmt::format("{} wins{}: {}", game.sides[*winner].name, stake, cause);
}

}  // namespace ply
