#include "cli/standings_output.hpp"

#include <fmt/core.h>

#include "cli/tournament_output.hpp"
#include "terminal/text_table.hpp"

namespace ply::cli {

namespace {

using report::Summary;

Json players_json(const Summary& summary) {
  Json players = Json::array();
  for (int player = 0; player < std::ssize(summary.ratings); ++player) {
    const PlayerTotals& totals = summary.standings.players()[player];
    Json faults = Json::object();
    for (const auto& [ending, count] : totals.faults) faults[std::string(name_of(ending))] = count;
    players.push_back({{"name", summary.name(player)},
                       {"wins", totals.wins},
                       {"draws", totals.draws},
                       {"losses", totals.losses},
                       {"elo", summary.ratings[player].elo},
                       {"elo_error", summary.ratings[player].error},
                       {"points_per_game", totals.points_per_game()},
                       {"faults", faults}});
  }
  return players;
}

Json pairings_json(const Summary& summary) {
  Json pairings = Json::array();
  for (const PairingScore& pairing : summary.standings.pairings()) {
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

Json sprt_json(const Standings& standings) {
  const std::optional<SprtRun>& run = standings.sprt();
  if (!run) return nullptr;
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
          {"verdict", standings.decided() ? Json(report::name_of(run->verdict())) : Json(nullptr)}};
}

std::string as_text(const Summary& summary) {
  const auto section = [](const report::Table& table, std::string_view alignment) {
    return table.size() < 2 ? "" : '\n' + terminal::align_columns(table, alignment);
  };
  constexpr std::size_t most_pairings_listed = 15;
  std::string text = summary.headline() + '\n' + tournament_text(summary.standings) +
                     section(summary.player_table(), "rlr");
  if (summary.ranking.size() > 2) text += section(summary.crosstable(), "rlr");
  if (summary.standings.pairings().size() <= most_pairings_listed)
    text += section(summary.pairing_table(), "llrrrrl");
  text += section(summary.fault_table(), "llr");
  if (summary.standings.sprt()) text += '\n' + summary.sprt_line() + '\n';
  return text;
}

}  // namespace

Json standings_json(const Summary& summary) {
  const Standings& standings = summary.standings;
  Json json{
      {"game", standings.info().game},      {"seed", standings.info().seed},
      {"games", standings.games()},         {"scheduled", or_null(standings.schedule().size())},
      {"repeated", summary.repeated_games}, {"uncounted", standings.uncounted()},
      {"players", players_json(summary)},   {"pairings", pairings_json(summary)},
      {"sprt", sprt_json(standings)}};
  json.update(tournament_json(standings));
  return json;
}

void warn_of_repeats(const Invocation& call, const Summary& summary) {
  if (const std::string note = summary.note_on_repeats(); !note.empty()) call.log.warn(note);
}

void print_standings(const Invocation& call, const Summary& summary) {
  if (call.json()) {
    print_json(call.out, standings_json(summary));
  } else {
    call.out.print(as_text(summary));
  }
}

}  // namespace ply::cli
