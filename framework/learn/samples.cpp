#include "learn/samples.hpp"

#include <algorithm>
#include <cmath>

#include <plyboard/base/text.hpp>

#include "record/reader.hpp"
#include "record/replay.hpp"

namespace ply {

namespace {

// From a comment such as `+0.35/12 0.104s`.
std::optional<int> recorded_score(const RecordMove& move) {
  const std::string_view comment =
      move.notes.empty() ? std::string_view() : move.notes.front().text;
  const std::size_t slash = comment.find('/');
  const std::optional<double> units =
      slash == std::string_view::npos ? std::nullopt : parse_number(comment.substr(0, slash));
  return units ? std::optional(static_cast<int>(std::lround(*units * 100))) : std::nullopt;
}

int first_sides_points(const Record& record) {
  const Tag* tag = record.find("Points");
  const int points = tag != nullptr ? static_cast<int>(parse_integer(tag->value).value_or(1)) : 1;
  return record.result == "1-0" ? points : record.result == "0-1" ? -points : 0;
}

void add_game(const Record& record, State& state, Samples& samples) {
  const int points = first_sides_points(record);
  std::vector<Tally::Count> counts;
  while (!state.history().empty()) {
    const Move move = state.history().back();
    const std::optional<int> score = recorded_score(record.moves[state.history().size() - 1]);
    state.pop();
    if (!score || !state.is_quiet(move)) continue;
    counts.clear();
    Tally tally(state.game().default_weights(), &counts);
    const Blend blend = state.count_terms(tally);
    if (blend.bonus != 0 || (blend.scale_ahead == 0 && blend.scale_behind == 0)) continue;
    samples.add(counts, blend, *score, state.to_move() == Side::first ? points : -points);
  }
}

}  // namespace

// What both sides have cancels out, and that is most of it.
void Samples::add(std::vector<Tally::Count> counts, const Blend& blend, int score, int result) {
  std::ranges::sort(counts, {}, &Tally::Count::index);
  const std::size_t first = counts_.size();
  for (const auto& [index, count] : counts) {
    if (counts_.size() == first || std::cmp_not_equal(counts_.back().index, index))
      counts_.push_back({static_cast<std::uint32_t>(index), 0});
    counts_.back().count += static_cast<float>(count);
    if (counts_.back().count == 0) counts_.pop_back();
  }
  samples_.push_back({first, static_cast<std::uint32_t>(counts_.size() - first), blend,
                      static_cast<float>(score), static_cast<float>(result)});
}

void read_samples(const std::filesystem::path& records, const GameSetup& game, std::size_t most,
                  TrainingData& data) {
  constexpr std::int64_t one_pair_in = 10;
  RecordReader reader{LineReader(records)};
  for (std::int64_t number = 0; data.training.all().size() + data.held_out.all().size() < most;
       ++number) {
    std::optional<Record> record = reader.next();
    if (!record) break;
    const Tag* ending = record->find("Termination");
    if (ending != nullptr && ending->value != "normal" && ending->value != "adjudication") continue;
    Warnings ignored;
    const Replay played = replay(*record, game, ignored, Spelling::as_written);
    add_game(*record, *played.state, number / 2 % one_pair_in == 1 ? data.held_out : data.training);
  }
}

}  // namespace ply
