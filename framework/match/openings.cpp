#include "match/openings.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "base/unicode.hpp"
#include "game/transcript.hpp"
#include "record/reader.hpp"
#include "record/recorded_setup.hpp"
#include "record/replay.hpp"

namespace ply {

namespace {

/// The place of `index` in a shuffle of 0 to `size` - 1, without storing the shuffle: each step is
/// one to one on numbers of that many bits, and is repeated until the number is in range.
std::uint64_t shuffled_index(std::uint64_t index, std::uint64_t size, std::uint64_t seed) {
  const int bits = static_cast<int>(std::bit_width(size));
  const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
  do {
    for (std::uint64_t step = 0; step < 6; ++step) {
      const std::uint64_t key = mix(seed, step);
      index = (index * (key | 1) + (key >> 32)) & mask;
      index ^= index >> (bits / 2 + 1);
    }
  } while (index >= size);
  return index;
}

std::unique_ptr<State> play_opening(GameSetup game, const Opening& opening, std::uint64_t seed) {
  if (opening.position) game.position = opening.position;
  std::unique_ptr<State> state = game.start(seed);
  for (const std::string& move : opening.moves) state->push(state->parse_move(move));
  return state;
}

void refuse_if_over(const State& state, const std::string& place, std::string_view advice = "") {
  if (const std::optional<Outcome> outcome = state.outcome()) {
    throw InputError(place,
                     fmt::format("the game is already over ({}), so it cannot be an opening{}",
                                 outcome->reason, advice));
  }
}

/// From EPD's operation `eco "B20";`.
KeyValues tags_in_epd(std::string_view line) {
  constexpr std::string_view opcode = "eco \"";
  for (std::size_t at = line.find(opcode); at != line.npos; at = line.find(opcode, at + 1)) {
    const bool starts_word = at > 0 && (line[at - 1] == ' ' || line[at - 1] == ';');
    if (!starts_word || std::ranges::count(line.substr(0, at), '"') % 2 != 0) continue;
    const std::string_view rest = line.substr(at + opcode.size());
    return {{"ECO", std::string(rest.substr(0, rest.find('"')))}};
  }
  return {};
}

/// The opening that `state` has reached within its first `plies` plies.
Opening opening_from_moves(State& state, std::optional<std::size_t> plies,
                           const std::string& place) {
  while (plies && state.history().size() > *plies) state.pop();
  refuse_if_over(state, place, "; 'plies' keeps only the first moves");
  if (std::ranges::count(state.history(), null_move) > 0)
    throw InputError(place, "a game with a null move cannot be an opening");
  const std::unique_ptr<State> before = rewound(state);
  Opening opening{.position = before->standard_text()};
  for (const Move move : state.history()) {
    opening.moves.push_back(one_word(*before, move));
    before->push(move);
  }
  return opening;
}

// Without their numbers, moves do not look like a record, and so are taken for a faulty position.
void set_position_or_advise(GameSetup& game, const std::string& line, Warnings& warnings) {
  try {
    game.set_position(line, warnings);
  } catch (const InputError& error) {
    const std::string first = line.substr(0, line.find_first_of(" \t"));
    if (game.game->start(game.options)->read_move(first).matches.empty()) throw;
    throw InputError(fmt::format("{}; if this line has moves, number them, as in '1. {}'",
                                 error.what(), printable(first)));
  }
}

std::vector<Opening> read_lines(ContentLines lines, GameSetup game,
                                std::optional<std::size_t> plies, Warnings& warnings) {
  std::vector<Opening> book;
  lines.for_each([&](const std::string& line) {
    if (const std::optional<Transcript> transcript =
            read_opening_moves(*game.game, game.options, line)) {
      const std::unique_ptr<State> state = game.game->start(game.options);
      play_transcript(*state, transcript->moves);
      return book.push_back(opening_from_moves(*state, plies, ""));
    }
    Warnings own;
    set_position_or_advise(game, line, own);
    if (!own.empty()) warnings.push_back(lines.place() + ": " + own.front());
    refuse_if_over(*game.start(), "");
    book.push_back({.position = game.position, .tags = tags_in_epd(line)});
  });
  return book;
}

std::vector<Opening> read_games(LineReader lines, const GameSetup& game,
                                std::optional<std::size_t> plies, Warnings& warnings) {
  std::vector<Opening> book;
  RecordReader reader(std::move(lines), *game.game);
  while (std::optional<Record> record = reader.next()) {
    const Replay played = replay(*record, game, warnings, Spelling::as_written);
    const std::string place =
        record->place(record->moves.empty() ? record->first_line : record->moves.front().line);
    if (const std::optional<std::string> name = differing_rule_of_play(played.setup, game)) {
      const auto value_in = [&name](const Options& options) {
        return options.has(*name) ? options.text(*name) : "not set";
      };
      throw InputError(place, fmt::format("this game's {} is {}, and the batch's is {}", *name,
                                          value_in(played.setup.options), value_in(game.options)));
    }
    Opening& opening = book.emplace_back(opening_from_moves(*played.state, plies, place));
    for (const char* name : {"ECO", "Opening", "Variation", "SubVariation"}) {
      const Tag* tag = record->find(name);
      if (tag != nullptr && !tag->value.empty() && tag->value != "?")
        opening.tags.emplace_back(name, tag->value);
    }
  }
  return book;
}

}  // namespace

const Opening* Openings::from_book(std::uint64_t seed, std::int64_t round) const {
  if (book.empty()) return nullptr;
  const std::uint64_t index = (round + skipped) % book.size();
  return &book[shuffled ? shuffled_index(index, book.size(), seed) : index];
}

std::unique_ptr<State> Openings::for_round(const GameSetup& game, std::uint64_t seed,
                                           std::int64_t round) const {
  Random random(mix(seed, round));
  const Opening* opening = from_book(seed, round);
  std::unique_ptr<State> state =
      play_opening(game, opening != nullptr ? *opening : Opening{}, random.next());
  refuse_if_over(*state, "position");
  const std::size_t length = state->history().size();
  constexpr int attempts = 10'000;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const auto plies = of_any_length ? random.below(random_plies + 1) : random_plies;
    for (std::uint64_t ply = 0; ply < plies && !state->outcome(); ++ply)
      state->push(state->random_move(random));
    if (!state->outcome()) return state;
    while (state->history().size() > length) state->pop();
  }
  throw InputError(fmt::format("'random_plies' is too many: {} is over within {} random plies",
                               game.info().name, random_plies));
}

std::string Openings::digest() const {
  std::uint64_t hash = 0;
  const auto add = [&hash](std::string_view text) {
    for (const char c : text) hash = mix(hash + static_cast<unsigned char>(c));
    hash = mix(hash, text.size());
  };
  for (const Opening& opening : book) {
    add(opening.position.value_or(""));
    for (const std::string& move : opening.moves) add(move);
  }
  return fmt::format("{} openings, digest {:016x}", book.size(), hash);
}

OptionSpec opening_file_option(std::string name, const GameInfo& game) {
  OptionSpec spec{.name = std::move(name), .kind = OptionKind::path};
  for (const auto& list : game.opening_lists) spec.choices.push_back(list.first);
  return spec;
}

std::vector<Opening> read_opening_file(const std::filesystem::path& file, const GameSetup& game,
                                       std::optional<std::size_t> plies, Logger& log) {
  Warnings warnings;
  for (const auto& [name, text] : game.info().opening_lists) {
    if (file == name) return read_games(LineReader(name, text), game, plies, warnings);
  }
  const bool has_records =
      looks_like_record(file) ||
      starts_in_other_syntax(LineReader(file), *game.game, Transcripts::ignored);
  std::vector<Opening> book =
      has_records ? read_games(LineReader(file), game, plies, warnings)
                  : read_lines(ContentLines(LineReader(file)), game, plies, warnings);
  if (book.empty()) throw InputError(printable(file.string()), "there is no opening in this file");
  if (!warnings.empty()) {
    log.warn(warnings.front() +
             (warnings.size() > 1 ? fmt::format(" (and {} more)", warnings.size() - 1) : ""));
  }
  return book;
}

}  // namespace ply
