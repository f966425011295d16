#include "report/move_comment.hpp"

#include <plyboard/base/text.hpp>

#include "base/setting.hpp"
#include "play/clock.hpp"

namespace ply::report {

namespace {

struct MoveCost {
  std::optional<double> seconds{};
  std::optional<double> depth{};
  std::optional<double> nodes{};
};

/// A figure that cannot spoil a sum.
std::optional<double> figure(std::string_view text, double unit = 1) {
  constexpr double largest = 1e15;
  const std::optional<double> value = parse_number(text);
  return value && *value >= 0 && *value <= largest ? std::optional(*value * unit) : std::nullopt;
}

// `1/2` in prose is no score and depth: a score has a sign or a decimal point.
std::optional<double> depth_after_score(std::string_view word) {
  const std::size_t slash = word.find('/');
  if (slash == std::string_view::npos || word.find_first_of("+-.") > slash) return std::nullopt;
  return figure(word.substr(slash + 1));
}

/// Score, depth and selective depth, milliseconds, and nodes: `+0.35 12/20 104 51234`.
std::optional<MoveCost> openbench_cost(std::span<const std::string_view> parts) {
  if (parts.size() < 4 || parts[1].find('/') == std::string_view::npos) return std::nullopt;
  const MoveCost cost{figure(parts[2], 0.001), figure(parts[1].substr(0, parts[1].find('/'))),
                      figure(parts[3].substr(0, parts[3].find(',')))};
  return cost.seconds && cost.depth && cost.nodes ? std::optional(cost) : std::nullopt;
}

void read_cost(std::span<const std::string_view> parts, MoveCost& cost) {
  cost = openbench_cost(parts).value_or(cost);
  const auto set = [](std::optional<double>& field, std::optional<double> value) {
    if (value) field = value;
  };
  for (std::size_t at = 0; at < parts.size(); ++at) {
    std::string_view word = parts[at];
    if (word.ends_with(',') || word.ends_with(']')) word.remove_suffix(1);
    if (word.starts_with("n=")) set(cost.nodes, figure(word.substr(2)));
    if (word.starts_with("d=")) set(cost.depth, figure(word.substr(2)));
    if (word.starts_with("mt=")) set(cost.seconds, figure(word.substr(3), 0.001));
    if (at == 0) set(cost.depth, depth_after_score(word));
    // Further on, or after other words, `1920s` would be prose.
    if (word.ends_with('s') && (at == 0 || (at == 1 && cost.depth)))
      set(cost.seconds, figure(word.substr(0, word.size() - 1)));
    if (at > 0 && parts[at - 1] == "[%emt") {
      if (const std::optional<Duration> time = parse_time(word)) cost.seconds = seconds(*time);
    }
  }
}

}  // namespace

Usage usage_in_comments(std::span<const Note> notes) {
  MoveCost cost;
  for (const Note& note : notes) {
    if (note.kind != Note::Kind::glyph) read_cost(words(note.text), cost);
  }
  Usage usage;
  if (cost.seconds) usage.seconds.add(*cost.seconds);
  if (cost.depth > 0) usage.depth.add(*cost.depth);
  if (cost.nodes > 0) usage.nodes.add(*cost.nodes);
  return usage;
}

}  // namespace ply::report
