#include "cli/search_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "game/setup.hpp"
#include "play/clock.hpp"
#include "play/review.hpp"
#include "search/shown_score.hpp"
#include "search/solve.hpp"
#include "search/stakes_json.hpp"

namespace ply::cli {

namespace {

Json line_json(const State& state, const Line& line) {
  return {{"move", state.notate(line.moves.front())},
          {"token", state.token(line.moves.front())},
          {"score", line.score.hundredths},
          {"mate", or_null(line.score.mate)},
          {"visits", line.visits > 0 ? Json(line.visits) : Json(nullptr)},
          {"pv", notate_line(state, line.moves)},
          {"probabilities", probabilities_json(state, line)}};
}

Json lines_json(const State& state, const SearchReport& report, const StakesAnalysis& stakes) {
  Json lines = Json::array();
  for (const Outlook& outlook : stakes.lines) {
    Json json =
        line_json(state, *std::ranges::find(report.lines, outlook.move,
                                            [](const Line& line) { return line.moves.front(); }));
    json.update(outlook_json<Json>(outlook, state));
    if (outlook.games > 0) json["score"] = std::lround(100 * outlook.equity);
    lines.push_back(std::move(json));
  }
  return lines;
}

}  // namespace

Json probabilities_json(const State& state, const Line& line) {
  // A searcher that samples knows nothing of the unit of a game's own evaluation.
  const bool is_mean = line.visits > 0 && !line.score.mate && state.game().has_evaluation();
  const double lead = std::clamp(
      is_mean ? line.score.hundredths / 100.0 : expectation(line.score, state), -1.0, 1.0);
  const bool has_scale = !is_mean && state.evaluate() && !state.game().has_chance();
  const double draw = has_scale ? toolkit::chances_of(line.score, state.game().info()).draw : 0;
  const double win = to_four_places(std::max((1 + lead - draw) / 2, 0.0));
  const double loss = to_four_places(std::max((1 - lead - draw) / 2, 0.0));
  return {{"win", win}, {"draw", to_four_places(std::max(1 - win - loss, 0.0))}, {"loss", loss}};
}

Json table_json(std::optional<Prospect> table) {
  return table ? Json(name_of(verdict_of(*table))) : Json(nullptr);
}

std::string table_text(std::optional<Prospect> table) {
  return table
             ? fmt::format("The endgame tables give the mover a {}.\n", name_of(verdict_of(*table)))
             : "";
}

Json search_json(const State& state, const SearchReport& report,
                 const std::optional<StakesAnalysis>& stakes) {
  Json lines = stakes ? lines_json(state, report, *stakes) : Json::array();
  for (const Line& line : stakes ? std::span<const Line>() : report.lines)
    lines.push_back(line_json(state, line));
  Json document = lines.front();
  if (stakes) document["cube"] = stake_json<Json>(stakes->stake);
  document.update({{"table", table_json(report.table)},
                   {"depth", report.depth},
                   {"nodes", report.nodes},
                   {"seconds", seconds(report.elapsed)},
                   {"lines", lines}});
  return document;
}

std::string search_text(const State& state, const SearchReport& report,
                        const std::optional<StakesAnalysis>& stakes) {
  std::string text = fmt::format(
      "Best move: {}\n{}", state.notate(stakes ? stakes->lines.front().move : report.best_move()),
      stakes ? stakes->text(state) : "");
  for (const Line& line : stakes ? std::span<const Line>() : report.lines) {
    text += fmt::format("{:>7}  {}{}\n", shown_score(line.score, state.game().info()),
                        fmt::join(notate_line(state, line.moves), " "),
                        line.visits > 0 ? fmt::format("  ({} visits)", line.visits) : "");
  }
  return text + table_text(report.table) +
         fmt::format("Depth {}, {} nodes in {:.3f} s\n", report.depth, report.nodes,
                     seconds(report.elapsed));
}

}  // namespace ply::cli
