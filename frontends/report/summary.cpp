#include "report/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/phrases.hpp"
#include "base/unicode.hpp"

namespace ply::report {

namespace {

std::string percent(double part, std::int64_t whole) {
  return whole == 0 ? "-" : fmt::format("{:.1f}%", 100 * part / static_cast<double>(whole));
}

std::vector<int> ranking_by(const std::vector<int>& groups, const std::vector<Rating>& ratings) {
  std::vector<int> ranking(ratings.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, {}, [&](int player) {
    return std::pair(groups[player], -std::round(ratings[player].elo * 1000));
  });
  return ranking;
}

std::string time_text(double seconds) {
  if (seconds < 1) return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 2 : 0);
  return seconds < 60 ? fmt::format("{:.2f} s", seconds)
                      : fmt::format("{:.0f}:{:02.0f}:{:02.0f}", std::floor(seconds / 3600),
                                    std::floor(std::fmod(seconds, 3600) / 60),
                                    std::floor(std::fmod(seconds, 60)));
}

std::string decimal_text(std::optional<double> value, int decimals) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

}  // namespace

std::string signed_number(double value, int decimals) {
  const bool is_zero = std::abs(value) <= std::pow(10, -decimals) / 2;
  return is_zero ? fmt::format("{:.{}f}", 0.0, decimals) : fmt::format("{:+.{}f}", value, decimals);
}

std::string_view name_of(SprtRun::Verdict verdict) {
  return verdict == SprtRun::Verdict::h1 ? "H1" : verdict == SprtRun::Verdict::h0 ? "H0" : "";
}

Summary::Summary(const Standings& totals, std::int64_t repeats, std::vector<Usage> used)
    : batch(&totals),
      game(totals.info().game),
      names(totals.info().players),
      players(totals.players()),
      pairings(totals.pairings()),
      games(totals.games()),
      uncounted(totals.uncounted()),
      repeated_games(repeats),
      has_stakes(totals.has_stakes()),
      usage(std::move(used)),
      groups(names.size()),
      ratings(totals.ratings()),
      ranking(ranking_by(groups, ratings)) {
  if (totals.tournament()) ranking = totals.tournament()->ranking();
}

Summary::Summary(const Pool& pooled)
    : pool(&pooled),
      game(pooled.game()),
      names(pooled.names()),
      players(pooled.players()),
      pairings(pooled.pairings()),
      games(pooled.games()),
      uncounted(pooled.uncounted()),
      repeated_games(pooled.repeated_games()),
      has_stakes(pooled.has_stakes()),
      usage(pooled.usage()),
      groups(pooled.groups()),
      ratings(pooled.ratings()),
      ranking(ranking_by(groups, ratings)) {}

std::string Summary::headline() const {
  if (pool != nullptr)
    return fmt::format("{}: {} from {}", game, counted(games, "game"),
                       counted(pool->sources(), "source"));
  const std::optional<std::int64_t> planned = batch->schedule().size();
  const bool short_of_plan = planned > games && !batch->decided();
  return fmt::format("{}: {}{}, seed {}", game, tuning() != nullptr ? "tuning with " : "",
                     short_of_plan ? fmt::format("{} of {}", games, counted(*planned, "game"))
                                   : counted(games, "game"),
                     batch->info().seed);
}

Table Summary::player_table() const {
  Table table{{"#", "Player", "Games", "Wins", "Draws", "Losses", "Score", "Elo", "+/-"}};
  if (has_stakes) table.front().emplace_back("Points/game");
  const bool has_groups = std::ranges::max(groups) > 0;
  if (has_groups) table.front().emplace_back("Group");
  for (const int player : ranking) {
    const PlayerTotals& totals = players[player];
    table.push_back({std::to_string(table.size()), name(player), std::to_string(totals.games()),
                     std::to_string(totals.wins), std::to_string(totals.draws),
                     std::to_string(totals.losses), percent(totals.score(), totals.games()),
                     signed_number(ratings[player].elo),
                     fmt::format("{:.0f}", ratings[player].error)});
    if (has_stakes) table.back().push_back(signed_number(totals.points_per_game(), 3));
    if (has_groups) table.back().push_back(std::to_string(groups[player] + 1));
  }
  return table;
}

Table Summary::crosstable() const {
  constexpr std::size_t most_players = 200;
  if (ranking.size() > most_players) return {};
  Table table{{"#", "Wins-draws-losses"}};
  std::vector<std::size_t> place(ranking.size());
  for (std::size_t rank = 1; rank <= ranking.size(); ++rank) {
    place[ranking[rank - 1]] = rank;
    table.front().push_back(std::to_string(rank));
    table.push_back({std::to_string(rank), name(ranking[rank - 1])});
    table.back().resize(ranking.size() + 2, "-");
  }
  for (const PairingScore& pairing : pairings) {
    const auto [losses, draws, wins] = pairing.all_games();
    table[place[pairing.players.a]][place[pairing.players.b] + 1] =
        fmt::format("{}-{}-{}", wins, draws, losses);
    table[place[pairing.players.b]][place[pairing.players.a] + 1] =
        fmt::format("{}-{}-{}", losses, draws, wins);
  }
  return table;
}

Table Summary::pairing_table() const {
  Table table{{"Player", "Against", "Score", "Elo", "+/-", "LOS", "Pairs (0 to 2)"}};
  for (const PairingScore& pairing : pairings) {
    if (pairing.played() == 0) continue;
    const EloEstimate estimate = EloEstimate::of(pairing.counts());
    table.push_back({name(pairing.players.a), name(pairing.players.b),
                     percent(pairing.score(), pairing.played()), signed_number(estimate.elo, 1),
                     fmt::format("{:.1f}", estimate.error), percent(estimate.superiority, 1),
                     pairing.counts().size() == pairing.pairs.size()
                         ? fmt::format("{}", fmt::join(pairing.pairs, " "))
                         : "-"});
  }
  return table;
}

Table Summary::fault_table() const {
  Table table{{"Player", "Fault", "Games"}};
  for (const int player : ranking) {
    for (const auto& [ending, count] : players[player].faults) {
      table.push_back({name(player), std::string(ply::name_of(ending)), std::to_string(count)});
    }
  }
  return table;
}

Table Summary::usage_table() const {
  Table table{{"Player", "Moves", "Time", "Time/move", "Depth", "Nodes/move", "Nodes/s"}};
  for (const int player : ranking) {
    if (usage.empty()) break;
    const auto& [time, depth, nodes] = usage[player];
    const std::int64_t moves = usage[player].moves();
    if (moves == 0) continue;
    table.push_back({name(player), std::to_string(moves), time.mean() ? time_text(time.sum) : "-",
                     time.mean() ? time_text(*time.mean()) : "-", decimal_text(depth.mean(), 1),
                     decimal_text(nodes.mean(), 0),
                     decimal_text(usage[player].nodes_per_second(), 0)});
  }
  return table;
}

Table Summary::opening_table(std::size_t most) const {
  if (openings == nullptr) return {};
  Table table{{"Opening", "Games", "1-0", "Draws", "0-1", "First side"}};
  if (is_duel()) table.front().push_back(name(0));
  const auto add_row = [&](const std::string& label, const OpeningResults::Entry& entry) {
    const auto [losses, draws, wins] = entry.games;
    table.push_back({label, std::to_string(entry.played()), std::to_string(wins),
                     std::to_string(draws), std::to_string(losses),
                     percent(static_cast<double>(2 * wins + draws), 2 * entry.played())});
    if (is_duel())
      table.back().push_back(percent(static_cast<double>(entry.half_points), 2 * entry.played()));
  };
  const OpeningResults::Listing listing = openings->listing(most);
  for (const OpeningResults::Entry& entry : listing.openings)
    add_row(entry.label.empty() ? "(none)" : entry.label, entry);
  if (listing.rest.played() > 0) add_row("(all others)", listing.rest);
  return table;
}

Table Summary::parameter_table() const {
  Table table{{"Parameter", "Min", "Max", "Start", "Found"}};
  for (std::size_t index = 0; index < tuning()->parameters().size(); ++index) {
    const Parameter& parameter = tuning()->parameters()[index];
    table.push_back({printable(parameter.name), parameter.text(parameter.min),
                     parameter.text(parameter.max), parameter.text(parameter.start),
                     parameter.text(tuning()->found(index))});
  }
  return table;
}

std::vector<std::string> Summary::warnings() const {
  std::vector<std::string> all{note_on_repeats()};
  if (pool != nullptr) all.push_back(pool->left_out().text());
  if (const int count = std::ranges::max(groups) + 1; count > 1) {
    all.push_back(fmt::format(
        "the players form {} groups that no game links, so ratings compare only within a group",
        count));
  }
  std::erase(all, "");
  return all;
}

std::string Summary::note_on_repeats() const {
  constexpr std::string_view advice =
      "vary them with more 'openings': a longer 'file', or more 'random_plies'";
  // Only a batch knows whether its players vary, and then only of its own games.
  if (pool != nullptr && 10 * (repeated_games - uncounted) > games) {
    return fmt::format(
        "{} of {} games have the same players and moves as an earlier one; unless "
        "that is by chance, the errors are too small",
        repeated_games, games);
  }
  if (uncounted > 0) {
    return fmt::format(
        "{} of {} games repeat earlier ones, and count in no rating, error or SPRT; {}", uncounted,
        games, advice);
  }
  if (2 * repeated_games <= games) return "";
  return fmt::format(
      "{} of {} games repeat earlier ones by chance, so the results rest on few lines of play; {}",
      repeated_games, games, advice);
}

std::string Summary::sprt_line() const {
  const SprtRun* run = sprt();
  if (run == nullptr) return "";
  const Sprt& test = run->test();
  const std::string verdict =
      batch->decided() ? fmt::format("{} accepted", name_of(run->verdict())) : "no verdict";
  return fmt::format("SPRT [{}, {}] {}: {} after {}, LLR {:.2f} ({:.2f}, {:.2f})", test.elo0,
                     test.elo1, test.normalized ? "normalized" : "logistic", verdict,
                     counted(run->now().pairs, batch->info().plan.unit_name()), run->now().llr,
                     test.lower_bound(), test.upper_bound());
}

}  // namespace ply::report
