#include <algorithm>

#include <plyboard/base/text.hpp>

#include "protocol/messages.hpp"

namespace ply::protocol {

namespace {

void read_score(std::string_view unit, std::string_view text, Protocol protocol, Assessment& into) {
  constexpr std::int64_t largest = 1'000'000;
  constexpr std::int64_t longest_mate = 998;
  // USI counts a mate in plies, and gives a bare sign where it does not know how many.
  const bool in_plies = protocol == Protocol::usi;
  if (in_plies && unit == "mate" && (text == "+" || text == "-"))
    text = text == "+" ? "999" : "-999";
  const std::optional<std::int64_t> value = parse_integer(text);
  if (!value) return;
  const std::int64_t number = std::clamp(*value, -largest, largest);
  const std::int64_t plies = in_plies ? number : 2 * number - (number > 0 ? 1 : 0);
  if (unit == "cp") {
    into.score = Score{static_cast<int>(number)};
  } else {
    into.score =
        Score::mate_in(static_cast<int>(std::clamp(plies, -longest_mate, longest_mate - 1)));
  }
}

int read_depth(std::string_view text) {
  return static_cast<int>(std::clamp<std::int64_t>(parse_integer(text).value_or(0), 0, 10'000));
}

}  // namespace

void read_info(Words words, Assessment& assessment, Protocol protocol) {
  Assessment read{.depth = assessment.depth, .selective_depth = assessment.selective_depth};
  // A line without a score, or about a lesser move, still counts the nodes of the whole search.
  bool is_best = true;
  for (std::size_t i = 0; i < words.size() && words[i] != "string"; ++i) {
    const std::string_view word = words[i];
    const std::string_view next = i + 1 < words.size() ? words[i + 1] : "";
    if (word == "multipv") is_best = next == "1";
    if (word == "depth") read.depth = read_depth(next);
    if (word == "seldepth") read.selective_depth = read_depth(next);
    if (word == "nodes")
      assessment.nodes = std::max<std::int64_t>(parse_integer(next).value_or(0), 0);
    if (word == "cp" || word == "mate") read_score(word, next, protocol, read);
    if (word == "lowerbound" || word == "upperbound") read.bound = true;
  }
  read.nodes = assessment.nodes;
  if (read.score && is_best) assessment = read;
}

}  // namespace ply::protocol
