#include "record/recorded_result.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/line_reader.hpp"

namespace ply {

namespace {

/// The last `count` words of the main line, joined; empty if there are not so many.
std::string last_words(const Record& record, std::size_t count) {
  std::string text;
  if (record.moves.size() < count) return text;
  for (const RecordMove& word : std::span(record.moves).last(count)) text += word.text;
  return text;
}

void drop_last_words(Record& record, std::size_t count) {
  for (; count > 0; --count) {
    const RecordMove word = std::move(record.moves.back());
    record.moves.pop_back();
    record.last_notes().insert(record.last_notes().end(), word.notes.begin(), word.notes.end());
    for (const Variation& variation : word.variations)
      record.last_notes().push_back({.text = write_variation(variation)});
  }
}

/// Removes and returns the result that `is_result` finds at the end: one word, or `33 - 31`.
template <class Test>
std::optional<std::string> take_last(Record& record, const Test& is_result) {
  for (const std::size_t count : {3, 1}) {
    if (count == 3 && (record.moves.size() < 3 || record.moves.rbegin()[1].text != "-")) continue;
    if (std::string text = last_words(record, count); is_result(text))
      return drop_last_words(record, count), text;
  }
  return std::nullopt;
}

bool is_double_forfeit(std::string_view text) { return as_scores(text) == PerSide<int>{0, 0}; }

void apply_score(Record& record, const std::string& text, std::int64_t line) {
  const PerSide<int> scores = *as_scores(text);
  if (scores == PerSide<int>{0, 0}) return record.set("Result", "0-0");
  const std::string_view result = scores.first == scores.second  ? "1/2-1/2"
                                  : scores.first > scores.second ? "1-0"
                                                                 : "0-1";
  if (record.result != "*" && record.result != result) {
    throw LineError(
        record.source, line,
        fmt::format("the score is {}, but the result is given as {}", text, record.result));
  }
  record.result = result;
  record.set("Result", record.result);
  record.set("Score", fmt::format("{}-{}", scores.first, scores.second));
}

}  // namespace

bool settle_result(Record& record, const GameInfo& game) {
  const Tag* found = record.find("Result");
  const Tag tag = found != nullptr ? *found : Tag{.value = "*"};
  const bool is_usual = tagged_result(tag.value).has_value();
  if (!is_usual && is_double_forfeit(tag.value)) {
    // Anywhere else in a game of chess, `0-0` castles.
    if (!std::exchange(record.has_result_marker, true)) take_last(record, is_double_forfeit);
    return true;
  }
  if (!game.records.results_are_scores) return is_usual || record.result != "*";

  const std::int64_t last_line = record.moves.empty() ? tag.line : record.moves.back().line;
  const std::optional<std::string> last =
      take_last(record, [](std::string_view text) { return as_scores(text).has_value(); });
  if (!is_usual && as_scores(tag.value)) apply_score(record, tag.value, tag.line);
  if (last) apply_score(record, *last, last_line);
  return is_usual || record.result != "*";
}

void check_result(const Record& record, const State& end, Warnings& warnings) {
  if (end.game().info().records.is_scored_in_other_ways) return;
  const std::optional<Outcome> outcome =
      record.result == "*" || record.moves.empty() ? std::nullopt : end.outcome();
  if (!outcome || !outcome->winner || GameResult::of(*outcome).marker() == record.result) return;
  warnings.push_back(fmt::format("{}: the result is given as {}, but on the board {}",
                                 record.place(record.moves.back().line), record.result,
                                 GameResult::of(*outcome).sentence(end.game().info())));
}

}  // namespace ply
