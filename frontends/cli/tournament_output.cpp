#include "cli/tournament_output.hpp"

#include "match/knockout.hpp"
#include "match/swiss.hpp"
#include "report/tournament.hpp"
#include "terminal/text_table.hpp"

namespace ply::cli {

namespace {

Json encounter_json(const Standings& standings, const Encounter& match) {
  const BatchInfo& info = standings.info();
  const bool has_winner = standings.tournament()->is_settled(match) &&
                          (!match.is_tied() || info.plan.format == Format::knockout);
  return {{"player", info.players[match.players.first]},
          {"opponent", match.is_bye() ? Json(nullptr) : Json(info.players[match.players.second])},
          {"wins", match.wins.first},
          {"draws", match.draws},
          {"losses", match.wins.second},
          {"winner", has_winner ? Json(info.players[winner_of(match)]) : Json(nullptr)}};
}

Json places_json(const Standings& standings) {
  const BatchInfo& info = standings.info();
  Json places = Json::array();
  if (info.plan.format == Format::knockout) {
    for (const int player : standings.tournament()->ranking())
      places.push_back({{"name", info.players[player]}});
    return places;
  }
  for (const SwissScore& score :
       swiss_scores(static_cast<int>(info.players.size()), standings.tournament()->rounds(),
                    info.plan.games.value_or(1))) {
    places.push_back({{"name", info.players[score.player]},
                      {"points", score.points},
                      {"buchholz", score.buchholz},
                      {"sonneborn_berger", score.sonneborn_berger},
                      {"wins", score.wins}});
  }
  return places;
}

Json rounds_and_places_json(const Standings& standings) {
  if (!standings.tournament()) return nullptr;
  Json rounds = Json::array();
  for (const Round& round : standings.tournament()->rounds()) {
    Json matches = Json::array();
    for (const Encounter& match : round) matches.push_back(encounter_json(standings, match));
    rounds.push_back(std::move(matches));
  }
  const Json places = places_json(standings);
  return {{"winner", standings.tournament()->is_over() ? places.front()["name"] : Json(nullptr)},
          {"places", places},
          {"rounds", rounds}};
}

}  // namespace

std::string tournament_text(const Standings& standings) {
  std::string text;
  for (const std::string& change : report::change_lines(standings.info())) text += change + '\n';
  if (!standings.tournament()) return text;
  const bool is_swiss = standings.info().plan.format == Format::swiss;
  return text + report::tournament_line(standings) + "\n\n" +
         (is_swiss ? terminal::align_columns(report::swiss_table(standings), "rlr")
                   : terminal::align_columns(report::match_table(standings), "llllr"));
}

Json tournament_json(const Standings& standings) {
  const BatchInfo& info = standings.info();
  Json changes = Json::array();
  for (const Change& change : info.changes) {
    changes.push_back({{"games", change.games},
                       {"key", change.key},
                       {"before", or_null(change.before)},
                       {"after", or_null(change.after)}});
  }
  return {{"format", name_of(info.plan.format)},
          {"games_per_opening", info.plan.games_per_opening},
          {"changes", changes},
          {"tournament", rounds_and_places_json(standings)}};
}

}  // namespace ply::cli
