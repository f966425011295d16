#include "match/packed_game.hpp"

#include <algorithm>
#include <cmath>

#include <boost/crc.hpp>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/abilities/steps.hpp>
#include <plyboard/base/error.hpp>

namespace ply {

namespace {

/// The words that a finding starts with. Its path and then its choices follow them.
enum FindingWord : std::size_t {
  step_low,
  step_high,
  value_word,
  bound_word,
  path_size,
  choices_size,
  heading_words
};
constexpr double value_of_one = 4096;

std::unique_ptr<State> step_by_step(std::unique_ptr<State> state) {
  const auto* steps = state->ability<ability::Steps>();
  return steps != nullptr ? steps->in_steps(*state, {}) : std::move(state);
}

}  // namespace

std::uint32_t crc_of(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::unique_ptr<State> PackedGame::replay(const GameSetup& game) const {
  Warnings ignored;
  std::unique_ptr<State> state =
      step_by_step(start.empty() ? game.game->start(game.options)
                                 : game.game->parse(start, game.options, ignored));
  for (const std::uint16_t place : steps) {
    if (place >= state->moves().size()) break;
    state->push(state->moves()[place]);
  }
  const auto* stepwise = state->ability<ability::Steps>();
  if (state->history().size() != steps.size() || steps.size() != scores.size() ||
      (stepwise != nullptr && stepwise->is_mid_turn(*state)) ||
      crc_of(state->standard_text()) != end_checksum)
    throw InputError(game.info().name +
                     " no longer lists its moves as it did for these games; delete this file to go "
                     "on without them");
  return state;
}

std::vector<PackedFinding> PackedGame::unpack_findings() const {
  std::vector<PackedFinding> all;
  for (std::span<const std::uint16_t> rest = findings; rest.size() >= heading_words;) {
    const std::size_t words = heading_words + rest[path_size] + rest[choices_size];
    if (words > rest.size()) break;
    all.push_back({.step = rest[step_low] | std::size_t{rest[step_high]} << 16,
                   .value = static_cast<std::int16_t>(rest[value_word]) / value_of_one,
                   .bound = static_cast<Finding::Bound>(rest[bound_word]),
                   .path = rest.subspan(heading_words, rest[path_size]),
                   .choices = rest.subspan(heading_words + rest[path_size], rest[choices_size])});
    rest = rest.subspan(words);
  }
  return all;
}

void PackedGame::drop_inner_findings() {
  std::vector<std::uint16_t> kept;
  for (const PackedFinding& finding : unpack_findings()) {
    if (finding.path.empty())
      kept.insert(kept.end(), finding.choices.data() - heading_words,
                  finding.choices.data() + finding.choices.size());
  }
  findings = std::move(kept);
}

GamePacker::GamePacker(const GameSetup& game, const State& start)
    : steps_(step_by_step(start.clone())) {
  if (start.standard_text() != game.game->start(game.options)->standard_text())
    packed_.start = start.standard_text();
}

void GamePacker::add_turn(const State& before, Move turn, std::optional<int> score,
                          std::span<const Finding> findings) {
  for (const Finding& finding : findings) add_finding(finding);
  const auto add_step = [&](Move step) {
    packed_.steps.push_back(place_of(step));
    packed_.scores.push_back(static_cast<std::int16_t>(
        std::exchange(score, std::nullopt).value_or(PackedGame::no_score)));
    steps_->push(step);
  };
  const auto* splitter = before.ability<ability::Steps>();
  if (splitter == nullptr) return add_step(turn);
  for (const Move step : splitter->split(before, turn)) add_step(step);
}

PackedGame GamePacker::finish(const State& end, int first_sides_points) && {
  packed_.points = first_sides_points;
  packed_.end_checksum = crc_of(end.standard_text());
  if (const auto* margin = end.ability<ability::Margin>(); margin != nullptr && end.outcome())
    packed_.margin = static_cast<float>(margin->of(end));
  return std::move(packed_);
}

std::uint16_t GamePacker::place_of(Move step) const {
  const auto place = std::ranges::find(steps_->moves(), step) - steps_->moves().begin();
  if (place > UINT16_MAX)
    throw InputError("a position has more than 65,535 moves, which is too many to learn from");
  return static_cast<std::uint16_t>(place);
}

void GamePacker::add_finding(const Finding& finding) {
  constexpr std::size_t most_choices = 1000;
  const std::span choices =
      std::span(finding.choices).first(std::min(finding.choices.size(), most_choices));
  const auto word = [](auto number) { return static_cast<std::uint16_t>(number); };
  const std::size_t step = packed_.steps.size();
  std::vector<std::uint16_t>& words = packed_.findings;
  words.insert(
      words.end(),
      {word(step), word(step >> 16),
       word(std::clamp<long>(std::lround(finding.value * value_of_one), INT16_MIN, INT16_MAX)),
       word(finding.bound), word(finding.path.size()), word(2 * choices.size())});
  for (const Move move : finding.path) {
    words.push_back(place_of(move));
    steps_->push(move);
  }
  for (const auto [move, visits] : choices)
    words.insert(words.end(), {place_of(move), word(std::min<std::uint32_t>(visits, UINT16_MAX))});
  for (std::size_t left = finding.path.size(); left > 0; --left) steps_->pop();
}

}  // namespace ply
