#include <algorithm>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

#include "protocol/messages.hpp"

namespace ply::protocol {

namespace {

// The protocols count a mate in moves, and the framework in plies.
std::string write_score(const Score& score) {
  if (!score.mate) return fmt::format("cp {}", score.hundredths);
  return fmt::format("mate {}", (*score.mate + (*score.mate > 0 ? 1 : -1)) / 2);
}

Score read_score(std::string_view unit, std::int64_t value) {
  constexpr std::int64_t largest = 1'000'000;
  constexpr std::int64_t longest_mate = 499;
  if (unit == "cp") return Score{static_cast<int>(std::clamp(value, -largest, largest))};
  const auto moves = static_cast<int>(std::clamp(value, -longest_mate, longest_mate));
  return Score::mate_in(moves > 0 ? 2 * moves - 1 : 2 * moves);
}

}  // namespace

std::string write_info(const State& state, const SearchReport& report, std::size_t line) {
  const Line& shown = report.lines[line];
  const std::int64_t micros = std::max<std::int64_t>(report.elapsed.count(), 1);
  std::string text = fmt::format("info depth {} multipv {} score {}{} nodes {} nps {} time {} pv",
                                 std::max(report.depth, 1), line + 1, write_score(shown.score),
                                 shown.at_least ? " lowerbound" : "", report.nodes,
                                 report.nodes * 1'000'000 / micros, micros / 1000);
  const std::unique_ptr<State> ahead = state.clone();
  for (const Move move : shown.moves) {
    text += ' ' + ahead->token(move);
    ahead->push(move);
    if (ahead->outcome()) break;
  }
  return text;
}

void read_info(Words words, Assessment& assessment) {
  Assessment read{.depth = assessment.depth};
  for (std::size_t i = 0; i < words.size() && words[i] != "string"; ++i) {
    const std::string_view word = words[i];
    const std::string_view next = i + 1 < words.size() ? words[i + 1] : "";
    if (word == "multipv" && next != "1") return;
    if (word == "depth")
      read.depth =
          static_cast<int>(std::clamp<std::int64_t>(parse_integer(next).value_or(0), 0, 10'000));
    if (word == "cp" || word == "mate") {
      if (const auto value = parse_integer(next)) read.score = read_score(word, *value);
    }
    if (word == "lowerbound" || word == "upperbound") read.bound = true;
  }
  if (read.score) assessment = read;
}

}  // namespace ply::protocol
