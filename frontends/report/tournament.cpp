#include "report/tournament.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "base/unicode.hpp"
#include "match/knockout.hpp"
#include "match/swiss.hpp"

namespace ply::report {

namespace {

/// `+3` for a win over the player in third place, and likewise `=3` and `-3`.
std::string swiss_cell(const Encounter& match, Side side, std::span<const std::size_t> places) {
  if (match.is_bye()) return "bye";
  const bool won = match.wins[side] > match.wins[opponent(side)];
  const char sign = !match.is_over() ? '?' : match.is_tied() ? '=' : won ? '+' : '-';
  return fmt::format("{}{}", sign, places[match.players[opponent(side)]]);
}

std::string outcome_of(const Standings& standings, const Encounter& match) {
  if (!standings.tournament()->is_settled(match)) return "under way";
  const Plan& plan = standings.info().plan;
  if (match.is_tied() && plan.format == Format::swiss) return "drawn";
  if (match.is_bye() && plan.format == Format::swiss) return "";
  const std::string& winner = standings.info().players[winner_of(match)];
  return winner + (match.is_tied()            ? ", as the higher seed"
                   : match.games > plan.games ? ", on tie-breaks"
                                              : "");
}

}  // namespace

Table swiss_table(const Standings& standings) {
  const BatchInfo& info = standings.info();
  if (info.plan.format != Format::swiss) return {};
  const std::vector<Round>& rounds = standings.tournament()->rounds();
  Table table{{"#", "Player", "Points", "Buchholz", "S-B", "Wins"}};
  std::vector<std::size_t> places(info.players.size());
  for (const SwissScore& score :
       swiss_scores(static_cast<int>(places.size()), rounds, info.plan.games.value_or(1))) {
    places[score.player] = table.size();
    table.push_back({std::to_string(table.size()), info.players[score.player],
                     fmt::format("{:.1f}", score.points), fmt::format("{:.1f}", score.buchholz),
                     fmt::format("{:.2f}", score.sonneborn_berger), std::to_string(score.wins)});
  }
  constexpr std::size_t most_columns = 15;
  for (std::size_t round = 0; round < rounds.size() && rounds.size() <= most_columns; ++round) {
    table.front().push_back(fmt::format("R{}", round + 1));
    for (const Encounter& match : rounds[round]) {
      table[places[match.players.first]].push_back(swiss_cell(match, Side::first, places));
      if (!match.is_bye())
        table[places[match.players.second]].push_back(swiss_cell(match, Side::second, places));
    }
  }
  return table;
}

Table match_table(const Standings& standings) {
  if (!standings.tournament()) return {};
  const std::vector<std::string>& names = standings.info().players;
  Table table{{"Round", "Player", "Against", "Winner", "Score"}};
  int number = 0;
  for (const Round& round : standings.tournament()->rounds()) {
    for (const Encounter& match : round) {
      table.push_back(
          {&match == round.data() ? round_name(standings, number) : "", names[match.players.first],
           match.is_bye() ? "(bye)" : names[match.players.second], outcome_of(standings, match),
           match.is_bye()
               ? ""
               : fmt::format("{}-{}", match.points(Side::first), match.points(Side::second))});
    }
    ++number;
  }
  return table;
}

std::string round_name(const Standings& standings, int round) {
  if (standings.info().plan.format == Format::swiss) return fmt::format("Round {}", round + 1);
  constexpr std::array names{"Final", "Semi-finals", "Quarter-finals"};
  const int later = standings.tournament()->planned_rounds() - 1 - round;
  return later < std::ssize(names) ? names.at(later) : fmt::format("Round of {}", 2 << later);
}

std::string tournament_line(const Standings& standings) {
  const std::optional<Tournament>& tournament = standings.tournament();
  if (!tournament) return "";
  const BatchInfo& info = standings.info();
  return fmt::format("{}, {}: {}", info.plan.format == Format::swiss ? "Swiss" : "Knockout",
                     counted(tournament->planned_rounds(), "round"),
                     tournament->is_over()
                         ? "won by " + info.players[tournament->ranking().front()]
                         : fmt::format("round {} is under way", tournament->rounds().size()));
}

std::vector<std::string> change_lines(const BatchInfo& info) {
  std::vector<std::string> lines;
  for (const Change& change : info.changes) {
    const std::string key = printable(change.key);
    const std::string before = quote(change.before.value_or(""));
    const std::string after = quote(change.after.value_or(""));
    const std::string what = key == "players" ? fmt::format("the player {} was added", after)
                             : !change.before ? fmt::format("{} was set to {}", key, after)
                             : !change.after
                                 ? fmt::format("{} was removed; it was {}", key, before)
                                 : fmt::format("{} changed from {} to {}", key, before, after);
    lines.push_back(fmt::format("After {}, {}.", counted(change.games, "game"), what));
  }
  return lines;
}

}  // namespace ply::report
