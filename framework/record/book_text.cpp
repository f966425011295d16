#include "record/book_text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "record/reader.hpp"

namespace ply {

namespace {

constexpr std::string_view book_key = "plyboard-book";
constexpr int book_version = 1;
constexpr int most_title_lines = 10;
constexpr std::int64_t heaviest = 1'000'000'000;

/// The value of a line `key: value`.
std::optional<std::string_view> value_of(std::string_view key, std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || lower_case(trim(line.substr(0, colon))) != key)
    return std::nullopt;
  return trim(line.substr(colon + 1));
}

std::optional<std::string> take_book_version(ContentLines& lines) {
  for (int passed = 0; passed <= most_title_lines; ++passed) {
    const std::optional<std::string> line = lines.next();
    if (!line) break;
    if (const auto version = value_of(book_key, *line)) return std::string(*version);
  }
  return std::nullopt;
}

PerSide<std::uint64_t> read_weights(std::string_view text) {
  const std::vector<std::string_view> numbers = words(text);
  const auto weight = [&](std::string_view number) {
    const std::int64_t value = parse_integer(number).value_or(-1);
    if (value < 0 || value > heaviest)
      throw InputError(
          fmt::format("a weight is a whole number from 0 to {}, not {}", heaviest, quote(number)));
    return static_cast<std::uint64_t>(value);
  };
  if (numbers.empty() || numbers.size() > 2)
    throw InputError("a row starts with one weight, or one for each side");
  return {weight(numbers.front()), weight(numbers.back())};
}

BookRow read_row(std::string_view line, State& state) {
  const std::vector<std::string_view> fields = split(line, '|');
  if (fields.size() < 2 || fields.size() > 4)
    throw InputError(
        "a row must read WEIGHTS | MOVES | NAME | CODE, where the last two may be left out");
  const auto field = [&](std::size_t index) {
    return index < fields.size() ? std::string(trim(fields[index])) : "";
  };
  BookRow row{read_weights(fields[0]), {field(2), field(3)}};
  for (std::string_view word : words(fields[1])) {
    if (word.ends_with('.') && take_move_number(word) && word.empty()) continue;
    if (state.history().size() >= RecordLimits::plies)
      throw InputError(fmt::format("the row has more than {} plies", RecordLimits::plies));
    if (!is_move_suffix(word)) state.push(state.parse_move(word));
  }
  return row;
}

std::string as_field(std::string_view text) {
  std::string field = printable(text);
  std::ranges::replace(field, '|', '/');
  return field;
}

}  // namespace

void unwind(const BookRow& row, State& state,
            const std::function<void(const State&, Move, std::uint64_t)>& visit) {
  while (!state.history().empty()) {
    const Move move = state.history().back();
    state.pop();
    if (!state.chance_to_move()) visit(state, move, row.weights[state.to_move()]);
  }
}

bool is_text_book(const std::filesystem::path& file) {
  std::error_code error;
  if (std::filesystem::is_other(file, error)) return false;  // a pipe can be read only once
  ContentLines lines{LineReader(file)};
  try {
    return take_book_version(lines).has_value();
  } catch (const LineError&) {
    return false;
  }
}

BookReader::BookReader(LineReader lines) : lines_(std::move(lines)) {
  const std::optional<std::string> version = take_book_version(lines_);
  if (!version)
    throw InputError(lines_.name(),
                     fmt::format("a book starts with '{}: {}'", book_key, book_version));
  if (parse_integer(*version) != book_version) {
    throw InputError(lines_.place(),
                     fmt::format("the book has format {}, and this Plyboard reads up to {}",
                                 quote(*version), book_version));
  }
  options_.place = lines_.place();
  constexpr std::size_t most_options = 100;
  while ((line_ = lines_.next()) && options_.children.size() < most_options) {
    if (const auto name = value_of("game", *line_)) {
      game_name_ = lower_case(*name);
    } else if (const auto option = value_of("option", *line_)) {
      const std::vector<std::string_view> parts = split(*option, '=');
      if (parts.size() != 2) throw InputError(lines_.place(), "an option must read KEY=VALUE");
      options_.set(Setting::scalar(std::string(trim(parts[0])), std::string(trim(parts[1])),
                                   lines_.place()));
    } else {
      break;
    }
  }
  if (game_name_.empty())
    throw InputError(lines_.place(), "a book needs 'game: NAME' above its rows");
}

GameSetup BookReader::setup(const Game& game) const {
  if (game_name_ != game.info().name)
    throw InputError(lines_.name(), fmt::format("this is a book for {}, not {}", quote(game_name_),
                                                game.info().name));
  return set_up(game, options_);
}

void BookReader::for_each_row(const GameSetup& game,
                              const std::function<void(const BookRow&, State&)>& visit) {
  GameSetup own = setup(*game.game);
  if (const std::optional<std::string> name = differing_rule(own.options, game.options))
    throw InputError(lines_.name(), fmt::format("the book was made for another {}", quote(*name)));
  std::unique_ptr<State> state = own.start();
  for (; line_; line_ = lines_.next()) {
    located(lines_.place(), [&] {
      while (!state->history().empty()) state->pop();
      const std::optional<std::string_view> position = value_of("position", *line_);
      if (!position) return visit(read_row(*line_, *state), *state);
      Warnings ignored;
      own.set_position(*position, ignored);
      state = own.start();
    });
  }
}

std::string write_book_head(const GameSetup& game) {
  std::string head = fmt::format("{}: {}\ngame: {}\n", book_key, book_version, game.info().name);
  for (const OptionSpec& spec : game.info().options) {
    if (changes_rules(spec.name) && game.options.has(spec.name) &&
        game.options.text(spec.name) != spec.fallback)
      head += fmt::format("option: {}={}\n", spec.name, printable(game.options.text(spec.name)));
  }
  return head + fmt::format("\n# weights for {} and {} | moves | name | code\n",
                            game.info().sides.first.name, game.info().sides.second.name);
}

std::string write_book_start(const State& start) {
  return "\nposition: " + start.standard_text() + '\n';
}

std::string write_book_row(const BookRow& row, const State& state) {
  std::string text = fmt::format("{} {} |", std::min<std::uint64_t>(row.weights.first, heaviest),
                                 std::min<std::uint64_t>(row.weights.second, heaviest));
  const std::unique_ptr<State> past = rewound(state);
  for (const Move move : state.history()) {
    text += ' ' + one_word(*past, move);
    past->push(move);
  }
  if (!row.name.name.empty()) text += " | " + as_field(row.name.name);
  if (!row.name.name.empty() && !row.name.code.empty()) text += " | " + as_field(row.name.code);
  return text + '\n';
}

}  // namespace ply
