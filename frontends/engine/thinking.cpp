#include "engine/thinking.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <plyboard/toolkit/chances.hpp>

namespace ply::engine {

namespace {

/// Each move has a space before it. They stop where the game would end.
std::string spelt_line(const protocol::Dialect& dialect, const State& state, const Line& line) {
  std::string text;
  const std::unique_ptr<State> ahead = state.clone();
  for (const Move move : line.moves) {
    text += ' ' + dialect.write_move(*ahead, move);
    ahead->push(move);
    if (ahead->outcome()) break;
  }
  return text;
}

int moves_to_mate(int plies) { return (plies + (plies > 0 ? 1 : -1)) / 2; }

std::uint64_t nodes_a_second(const SearchReport& report) {
  const auto micros = static_cast<double>(std::max<std::int64_t>(report.elapsed.count(), 1));
  return static_cast<std::uint64_t>(static_cast<double>(report.nodes) * 1e6 / micros);
}

std::string score_field(Protocol protocol, const Score& score) {
  if (!score.mate) return fmt::format(" score cp {}", score.hundredths);
  return fmt::format(" score mate {}",
                     protocol == Protocol::usi ? *score.mate : moves_to_mate(*score.mate));
}

bool ends_in_draw(const State& state, const Line& line) {
  const std::unique_ptr<State> ahead = state.clone();
  for (const Move move : line.moves) {
    ahead->push(move);
    if (const std::optional<Outcome> outcome = ahead->outcome()) return !outcome->winner;
  }
  return false;
}

// Rounding the running totals makes the three add up to exactly a thousand.
std::string chances_field(const State& state, const Line& line) {
  if (ends_in_draw(state, line)) return " wdl 0 1000 0";
  const auto chances = toolkit::chances_of(line.score, state.game().info());
  const long wins = std::lround(1000 * chances.win);
  const long not_lost = std::clamp(std::lround(1000 * (chances.win + chances.draw)), wins, 1000L);
  return fmt::format(" wdl {} {} {}", wins, not_lost - wins, 1000 - not_lost);
}

}  // namespace

std::string info_line(const protocol::Dialect& dialect, const State& state,
                      const SearchReport& report, const Line& line, bool shows_chances) {
  const GameInfo& game = state.game().info();
  const int depth = std::max(report.depth, 1);
  std::string text = fmt::format("info depth {}", depth);
  text += fmt::format(" multipv {}", &line - report.lines.data() + 1);
  text += score_field(dialect.protocol(), line.score);
  if (line.at_least) text += " lowerbound";
  if (shows_chances) text += chances_field(state, line);
  text += fmt::format(" nodes {} nps {}", report.nodes, nodes_a_second(report));
  // These come late, for scripts that match the start of the line.
  if (report.selective_depth > 0)
    text += fmt::format(" seldepth {}", std::max(report.selective_depth, depth));
  if (report.hash_full) text += fmt::format(" hashfull {}", *report.hash_full);
  if (dialect.protocol() != Protocol::usi && !game.engines.tablebase_option.empty())
    text += fmt::format(" tbhits {}", report.table_hits);
  return fmt::format("{} time {} pv{}", text, report.elapsed.count() / 1000,
                     spelt_line(dialect, state, line));
}

std::string post_line(const protocol::Dialect& dialect, const State& state,
                      const SearchReport& report, const Line& line) {
  constexpr int mate = 100'000;
  const std::optional<int> plies = line.score.mate;
  const int score =
      plies ? (*plies > 0 ? mate : -mate) + moves_to_mate(*plies) : line.score.hundredths;
  const int depth = std::max(report.depth, 1);
  return fmt::format("{} {} {} {} {} {} {}\t{}{}", depth, score, report.elapsed.count() / 10'000,
                     report.nodes, std::max(report.selective_depth, depth), nodes_a_second(report),
                     report.table_hits, spelt_line(dialect, state, line).substr(1),
                     line.at_least ? " !" : "");
}

}  // namespace ply::engine
