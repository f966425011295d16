#include "game/setup.hpp"

#include <fmt/format.h>
#include <plyboard/abilities/matches.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "game/transcript.hpp"

namespace ply {

namespace {

Options with_values(const Options& options, const KeyValues& implied, const GameInfo& game,
                    Warnings& warnings) {
  Setting all = Setting::from(implied);
  for (const auto& [name, value] : options.values()) {
    const Setting* by_position = all.find(name);
    if (value.given && by_position == nullptr) all.set(Setting::scalar(name, value.text));
    if (value.given && by_position != nullptr && by_position->text != value.text)
      warnings.push_back(fmt::format("the position sets the option {} to {}, in place of {}",
                                     quote(name), by_position->text, value.text));
  }
  return implied.empty() ? options : read_options(all, game.options, game.name + " option");
}

}  // namespace

void GameSetup::set_position(std::string_view text, Warnings& warnings) {
  std::string plain(trim(plain_punctuation(text)));
  if (const auto convert = info().records.convert_position) plain = convert(plain).value_or(plain);
  try {
    position = game->parse(plain, options, warnings)->standard_text();
    if (const auto implied = info().records.options_of_position)
      options = with_values(options, implied(plain), info(), warnings);
  } catch (const InputError&) {
    const std::optional<Transcript> transcript = read_opening_moves(*game, options, plain);
    if (!transcript) throw;
    const std::unique_ptr<State> state = game->start(options);
    play_transcript(*state, transcript->moves);
    position = state->standard_text();
  }
}

std::unique_ptr<State> GameSetup::start() const {
  Warnings already_given;
  return position ? game->parse(*position, options, already_given) : game->start(options);
}

std::unique_ptr<State> GameSetup::start(std::uint64_t seed) const {
  Random random(seed);
  return position ? start() : game->random_start(options, random);
}

GameSetup set_up(const Game& game, const Setting& options) {
  GameSetup setup{&game, read_options(options, game.info().options, game.info().name + " option")};
  // A game may refuse a combination of options that are each in range.
  located(options.place, [&] { setup.start(); });
  return setup;
}

std::vector<std::string> notate_line(const State& state, MoveSpan line) {
  const std::unique_ptr<State> ahead = state.clone();
  std::vector<std::string> names;
  for (const Move move : line) {
    names.push_back(ahead->notate(move));
    ahead->push(move);
  }
  return names;
}

std::string one_word(const State& state, Move move) {
  std::string text = state.notate(move);
  return text.find(' ') == std::string::npos ? text : state.token(move);
}

KeyValues position_ids(const State& state) {
  const auto ids = state.game().info().records.position_ids;
  return ids != nullptr ? ids(state) : KeyValues();
}

std::string other_ids_text(const State& state) {
  std::string lines;
  for (const auto& [name, text] : position_ids(state)) {
    if (text != state.text()) lines += fmt::format("      or: {}\n", text);
  }
  return lines;
}

std::unique_ptr<State> rewound(const State& state) {
  std::unique_ptr<State> start = state.clone();
  while (!start->history().empty()) start->pop();
  return start;
}

void play_up_to(std::size_t plies, const State& game, State& earlier) {
  while (earlier.history().size() < std::min(plies, game.history().size()))
    earlier.push(game.history()[earlier.history().size()]);
}

std::optional<std::string> differing_rule(const Options& one, const Options& other) {
  for (const Options* options : {&one, &other}) {
    for (const auto& [name, value] : options->values()) {
      const bool equal = one.has(name) && other.has(name) && one.text(name) == other.text(name);
      if (changes_rules(name) && !equal) return name;
    }
  }
  return std::nullopt;
}

Move parse_next_move(const State& state, std::string_view text) {
  if (const std::optional<Outcome> outcome = state.outcome(); outcome && !is_between_games(state)) {
    throw InputError(
        fmt::format("{} cannot be played: the game is over ({})", quote(text), outcome->reason));
  }
  return state.parse_move(text);
}

}  // namespace ply
