#include "cli/standings_output.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "cli/details_json.hpp"
#include "cli/tournament_output.hpp"
#include "match/tuned_player.hpp"
#include "terminal/text_table.hpp"

namespace ply::cli {

namespace {

using report::Summary;

Json faults_json(std::span<const PlayerTotals> players) {
  Json faults = Json::object();
  for (const PlayerTotals& totals : players) {
    for (const auto& [ending, count] : totals.faults) {
      const std::string name(name_of(ending));
      faults[name] = faults.value(name, std::int64_t{0}) + count;
    }
  }
  return faults;
}

Json players_json(const Summary& summary) {
  Json players = Json::array();
  for (int player = 0; player < std::ssize(summary.ratings); ++player) {
    const PlayerTotals& totals = summary.players[player];
    players.push_back({{"name", summary.name(player)},
                       {"wins", totals.wins},
                       {"draws", totals.draws},
                       {"losses", totals.losses},
                       {"elo", summary.ratings[player].elo},
                       {"elo_error", summary.ratings[player].error},
                       {"points_per_game", totals.points_per_game()},
                       {"faults", faults_json(std::span(&totals, 1))}});
    if (summary.pool != nullptr) players.back()["group"] = summary.groups[player] + 1;
  }
  return players;
}

Json pairings_json(const Summary& summary) {
  Json pairings = Json::array();
  for (const PairingScore& pairing : summary.pairings) {
    const EloEstimate estimate = EloEstimate::of(pairing.counts());
    const auto [losses, draws, wins] = pairing.all_games();
    pairings.push_back({{"player", summary.name(pairing.players.a)},
                        {"opponent", summary.name(pairing.players.b)},
                        {"wins", wins},
                        {"draws", draws},
                        {"losses", losses},
                        {"pairs", pairing.pairs},
                        {"elo", estimate.elo},
                        {"elo_error", estimate.error},
                        {"nelo", estimate.normalized},
                        {"nelo_error", estimate.normalized_error},
                        {"los", estimate.superiority}});
  }
  return pairings;
}

Json sprt_json(const Summary& summary) {
  const SprtRun* run = summary.sprt();
  if (run == nullptr) return nullptr;
  const Sprt& test = run->test();
  return {{"model", test.normalized ? "normalized" : "logistic"},
          {"elo0", test.elo0},
          {"elo1", test.elo1},
          {"alpha", test.alpha},
          {"beta", test.beta},
          {"pairs", run->now().pairs},
          {"llr", run->now().llr},
          {"lower", test.lower_bound()},
          {"upper", test.upper_bound()},
          {"verdict",
           summary.batch->decided() ? Json(report::name_of(run->verdict())) : Json(nullptr)}};
}

Json totals_json(const Summary& summary) {
  const Standings* batch = summary.batch;
  return {{"game", summary.game},
          {"seed", batch != nullptr ? Json(batch->info().seed) : Json(nullptr)},
          {"games", summary.games},
          {"scheduled", batch != nullptr ? or_null(batch->schedule().size()) : Json(nullptr)},
          {"repeated", summary.repeated_games}};
}

Json tuning_json(const Summary& summary) {
  const SpsaRun& run = *summary.tuning();
  Json json = totals_json(summary);
  for (std::size_t index = 0; index < run.parameters().size(); ++index)
    json["parameters"][run.parameters()[index].name] = number_or_null(run.found(index));
  json["settings"] = as_assignments(run.settings_found());
  json["faults"] = faults_json(summary.players);
  return json;
}

std::string text_section(const report::Table& table, std::string_view alignment) {
  return table.size() < 2 ? "" : '\n' + terminal::align_columns(table, alignment);
}

std::string standings_text(const Summary& summary) {
  constexpr std::size_t most_pairings_listed = 15;
  std::string text = text_section(summary.player_table(), "rlr");
  if (summary.ranking.size() > 2) text += text_section(summary.crosstable(), "rlr");
  if (summary.pairings.size() <= most_pairings_listed)
    text += text_section(summary.pairing_table(), "llrrrrl");
  return text;
}

std::string as_text(const Summary& summary, Details details) {
  const SpsaRun* tuning = summary.tuning();
  std::string text = summary.headline() + '\n';
  if (summary.batch != nullptr) text += tournament_text(*summary.batch);
  text +=
      tuning != nullptr ? text_section(summary.parameter_table(), "lr") : standings_text(summary);
  text += text_section(summary.usage_table(), "lr");
  constexpr std::size_t most_openings_listed = 30;
  if (details == Details::shown)
    text += text_section(summary.opening_table(most_openings_listed), "lr");
  text += text_section(summary.fault_table(), "llr");
  if (summary.sprt() != nullptr) text += '\n' + summary.sprt_line() + '\n';
  if (tuning != nullptr)
    text +=
        "\nAs a player's settings: " + printable(as_assignments(tuning->settings_found())) + '\n';
  return text;
}

}  // namespace

Json standings_json(const Summary& summary) {
  Json json = totals_json(summary);
  json["uncounted"] = summary.uncounted;
  json["players"] = players_json(summary);
  json["pairings"] = pairings_json(summary);
  json["sprt"] = sprt_json(summary);
  if (summary.batch != nullptr) json.update(tournament_json(*summary.batch));
  if (summary.pool != nullptr) {
    const auto [unfinished, unnamed, unreadable, of_other_games] = summary.pool->left_out();
    json["left_out"] = {{"unfinished", unfinished},
                        {"unnamed", unnamed},
                        {"unreadable", unreadable},
                        {"other_games", of_other_games}};
  }
  return json;
}

void warn_of_results(const Invocation& call, const Summary& summary) {
  for (const std::string& warning : summary.warnings()) call.log.warn(warning);
}

void print_standings(const Invocation& call, const Summary& summary, Details details) {
  if (!call.json()) return call.out.print(as_text(summary, details));
  Json json = summary.tuning() != nullptr ? tuning_json(summary) : standings_json(summary);
  if (details == Details::shown) add_details(json, summary);
  print_json(call.out, json);
}

}  // namespace ply::cli
