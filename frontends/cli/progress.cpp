#include "cli/progress.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "play/clock.hpp"
#include "report/summary.hpp"

namespace ply::cli {

namespace {

std::string values_so_far(const SpsaRun& run) {
  constexpr std::size_t most_shown = 6;
  std::string text;
  for (std::size_t index = 0; index < std::min(run.parameters().size(), most_shown); ++index) {
    const Parameter& parameter = run.parameters()[index];
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", printable(parameter.name),
                        parameter.text(run.found(index)));
  }
  return text;
}

std::string leaders(const Standings& standings) {
  if (standings.tuning()) return values_so_far(*standings.tuning());
  if (standings.players().size() == 2) {
    const PairingScore& pairing = standings.pairings().front();
    const EloEstimate estimate = EloEstimate::of(pairing.counts());
    const auto [losses, draws, wins] = pairing.all_games();
    std::string text =
        fmt::format("{} +{} ={} -{}", standings.info().players.front(), wins, draws, losses);
    if (standings.sprt()) text += fmt::format("  LLR {:.2f}", standings.sprt()->now().llr);
    return text +
           fmt::format("  Elo {} +/- {:.0f}", report::signed_number(estimate.elo), estimate.error);
  }
  constexpr std::size_t most_rated = 200;  // a larger fit would hold up the handing out of games
  if (standings.players().size() > most_rated) return "";
  const report::Summary summary(standings, 0);
  std::string text;
  for (const int player :
       std::span(summary.ranking).first(std::min<std::size_t>(summary.ranking.size(), 5))) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", summary.name(player),
                        report::signed_number(summary.ratings[player].elo));
  }
  return text;
}

}  // namespace

Progress::Progress(const Standings& standings)
    : standings_(standings),
      games_at_start_(standings.games()),
      last_shown_(out_.is_terminal() ? Instant{} : start_) {}

void Progress::update() {
  if (since(last_shown_) < std::chrono::milliseconds(out_.is_terminal() ? 200 : 5000)) return;
  last_shown_ = std::chrono::steady_clock::now();
  if (out_.is_terminal()) {
    out_.show_status(line());
  } else {
    out_.print(line() + '\n');
  }
}

// An SPRT is taken to go on towards its nearer bound at the pace that it has kept so far.
double Progress::fraction_done() const {
  double fraction = 0;
  if (const auto planned = standings_.schedule().size())
    fraction = static_cast<double>(standings_.games()) / static_cast<double>(*planned);
  if (const std::optional<SprtRun>& run = standings_.sprt()) {
    const double llr = run->now().llr;
    fraction =
        std::max(fraction, llr / (llr > 0 ? run->test().upper_bound() : run->test().lower_bound()));
  }
  return std::clamp(fraction, 0.0, 1.0);
}

std::string Progress::line() const {
  constexpr int bar_width = 14;
  const double fraction = fraction_done();
  const auto filled = static_cast<int>(fraction * bar_width);
  const std::optional<std::int64_t> planned = standings_.schedule().size();
  std::string text =
      fmt::format("[{:#<{}}{:.<{}}] {}{}", "", filled, "", bar_width - filled, standings_.games(),
                  planned ? fmt::format("/{}", *planned) : " games");
  const std::int64_t played = standings_.games() - games_at_start_;
  if (played > 0 && fraction > 0.001) {
    const double games_left = static_cast<double>(standings_.games()) * (1 - fraction) / fraction;
    const double left = seconds(since(start_)) / static_cast<double>(played) * games_left;
    text += fmt::format("  {} left", clock_face(from_seconds(std::ceil(left))));
  }
  return standings_.games() == 0 ? text : text + "  " + leaders(standings_);
}

}  // namespace ply::cli
