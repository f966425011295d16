#include "report/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "base/phrases.hpp"

namespace ply::report {

namespace {

std::string percent(double part, std::int64_t whole) {
  return whole == 0 ? "-" : fmt::format("{:.1f}%", 100 * part / static_cast<double>(whole));
}

}  // namespace

std::string signed_number(double value, int decimals) {
  const bool is_zero = std::abs(value) <= std::pow(10, -decimals) / 2;
  return is_zero ? fmt::format("{:.{}f}", 0.0, decimals) : fmt::format("{:+.{}f}", value, decimals);
}

std::string_view name_of(SprtRun::Verdict verdict) {
  return verdict == SprtRun::Verdict::h1 ? "H1" : verdict == SprtRun::Verdict::h0 ? "H0" : "";
}

Summary::Summary(const Standings& totals, std::int64_t repeats)
    : standings(totals),
      repeated_games(repeats),
      ratings(totals.ratings()),
      ranking(ratings.size()) {
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater{},
                           [this](int player) { return std::round(ratings[player].elo * 1000); });
  if (totals.tournament()) ranking = totals.tournament()->ranking();
}

std::string Summary::headline() const {
  const BatchInfo& info = standings.info();
  const std::optional<std::int64_t> planned = standings.schedule().size();
  const bool short_of_plan = planned > standings.games() && !standings.decided();
  const std::string games =
      short_of_plan ? fmt::format("{} of {}", standings.games(), counted(*planned, "game"))
                    : counted(standings.games(), "game");
  return fmt::format("{}: {}, seed {}", info.game, games, info.seed);
}

Table Summary::player_table() const {
  Table table{{"#", "Player", "Games", "Wins", "Draws", "Losses", "Score", "Elo", "+/-"}};
  if (standings.has_stakes()) table.front().emplace_back("Points/game");
  for (const int player : ranking) {
    const PlayerTotals& totals = standings.players()[player];
    table.push_back({std::to_string(table.size()), name(player), std::to_string(totals.games()),
                     std::to_string(totals.wins), std::to_string(totals.draws),
                     std::to_string(totals.losses), percent(totals.score(), totals.games()),
                     signed_number(ratings[player].elo),
                     fmt::format("{:.0f}", ratings[player].error)});
    if (standings.has_stakes()) table.back().push_back(signed_number(totals.points_per_game(), 3));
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
  for (const PairingScore& pairing : standings.pairings()) {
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
  for (const PairingScore& pairing : standings.pairings()) {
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
    for (const auto& [ending, count] : standings.players()[player].faults) {
      table.push_back({name(player), std::string(ply::name_of(ending)), std::to_string(count)});
    }
  }
  return table;
}

std::string Summary::note_on_repeats() const {
  constexpr std::string_view advice =
      "vary them with more 'openings': a longer 'file', or more 'random_plies'";
  if (standings.uncounted() > 0) {
    return fmt::format(
        "{} of {} games repeat earlier ones, and count in no rating, error or SPRT; {}",
        standings.uncounted(), standings.games(), advice);
  }
  if (2 * repeated_games <= standings.games()) return "";
  return fmt::format(
      "{} of {} games repeat earlier ones by chance, so the results rest on few lines of play; {}",
      repeated_games, standings.games(), advice);
}

std::string Summary::sprt_line() const {
  const std::optional<SprtRun>& run = standings.sprt();
  if (!run) return "";
  const Sprt& test = run->test();
  const std::string verdict =
      standings.decided() ? fmt::format("{} accepted", name_of(run->verdict())) : "no verdict";
  return fmt::format("SPRT [{}, {}] {}: {} after {}, LLR {:.2f} ({:.2f}, {:.2f})", test.elo0,
                     test.elo1, test.normalized ? "normalized" : "logistic", verdict,
                     counted(run->now().pairs, standings.info().plan.unit_name()), run->now().llr,
                     test.lower_bound(), test.upper_bound());
}

}  // namespace ply::report
