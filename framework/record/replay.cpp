#include "record/replay.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

template <class Read>
decltype(auto) at_line(const Record& record, std::int64_t line, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw LineError(record.source, line, error.what());
  }
}

void check_identity(const Record& record, const GameInfo& game) {
  const auto refuse = [&record](const Tag* tag, const std::string& cause) {
    throw LineError(record.source, tag->line, cause);
  };
  if (const Tag* format = record.find(format_tag)) {
    if (parse_integer(format->value).value_or(format_version + 1) > format_version) {
      refuse(format, fmt::format("the record has format {}, and this Plyboard reads up to {}",
                                 quote(format->value), format_version));
    }
    if (const Tag* tag = record.find("Game"); tag != nullptr && lower_case(tag->value) != game.name)
      refuse(tag, fmt::format("this is a game of {}, not {}", quote(tag->value), game.name));
  }
  for (const auto& [name, value] : game.records.fixed_tags) {
    const Tag* tag = record.find(name);
    if (tag != nullptr && !tag->value.empty() && trim(split(tag->value, ',').front()) != value)
      refuse(tag, fmt::format("{} {} is not {}, which is {}", name, quote(tag->value), game.name,
                              value));
  }
}

std::optional<Setting> option_in(const Tag& tag, const GameSetup& base) {
  if (lower_case(tag.name) == "variant") {
    std::string variant = lower_case(trim(tag.value));
    for (const auto& [value, spelling] : base.info().records.variant_names) {
      if (lower_case(spelling) == variant) variant = value;
    }
    if (variant.empty() || variant == "?" ||
        (variant == "standard" && !base.options.has("variant")))
      return std::nullopt;
    return Setting::scalar("variant", variant);
  }
  if (!lower_case(tag.name).starts_with(lower_case(option_prefix))) return std::nullopt;
  const std::string name = tag.name.substr(option_prefix.size());
  for (const OptionSpec& spec : base.info().options) {
    if (lower_case(spec.name) != lower_case(name) || spec.kind != OptionKind::path) continue;
    // A record may come from anyone, so only the user can name a file to read.
    if (base.options.has(spec.name) && base.options.values().at(spec.name).given)
      return std::nullopt;
    throw InputError(
        fmt::format("a record cannot name a file to read; give --option {}=FILE", name));
  }
  return Setting::scalar(name, tag.value);
}

GameSetup with_tagged_options(const Record& record, const GameSetup& base) {
  Setting options;
  for (const auto& [name, value] : base.options.values()) {
    if (value.given) options.set(Setting::scalar(name, value.text));
  }
  std::optional<std::int64_t> last_line;
  for (const Tag& tag : record.tags) {
    if (std::string_view("VvOo").find(tag.name.front()) == std::string_view::npos) continue;
    at_line(record, tag.line, [&] {
      const std::optional<Setting> option = option_in(tag, base);
      if (!option) return;
      read_options({.children = {*option}}, base.info().options, base.info().name + " option");
      options.set(*option);
      last_line = tag.line;
    });
  }
  if (!last_line) return base;
  GameSetup setup = at_line(record, *last_line, [&] { return set_up(*base.game, options); });
  setup.position = base.position;
  return setup;
}

GameSetup read_setup(const Record& record, const GameSetup& base, Warnings& warnings) {
  GameSetup setup = with_tagged_options(record, base);
  if (const Tag* tag = record.find("FEN"); tag != nullptr && !trim(tag->value).empty()) {
    Warnings own;
    at_line(record, tag->line, [&] { setup.set_position(tag->value, own); });
    for (const std::string& warning : own)
      warnings.push_back(record.place(tag->line) + ": " + warning);
  }
  return setup;
}

bool is_null_move(std::string_view text) {
  return text == "--" || text == "Z0" || text == "z0" || text == "0000" || text == "@@@@";
}

/// Words that people write after a move, such as N for a novelty and D for a diagram.
bool is_remark(std::string_view text, const GameInfo& game) {
  static constexpr auto remarks = std::to_array<std::string_view>(
      {"mate", "checkmate", "stalemate", "check", "resigns", "resigned", "wins", "won", "draw",
       "drawn", "agreed", "and", "n", "tn", "d"});
  const std::string word = lower_case(text.substr(0, text.find_last_not_of('.') + 1));
  return std::ranges::count(remarks, word) > 0 || word == lower_case(game.sides.first.name) ||
         word == lower_case(game.sides.second.name);
}

/// Plays a record's lines on a State.
class Replayer {
 public:
  Replayer(const Record& record, State& state, Warnings& warnings, Spelling spelling)
      : record_(record), state_(state), warnings_(warnings), spelling_(spelling) {}

  void play_line(std::vector<Note>& preface, std::vector<RecordMove>& moves, MoveNumber count) {
    std::optional<int> written_ahead;  // of the count
    std::optional<std::size_t> last_played;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const MoveNumber next = next_number(state_, count);
      std::optional<Move> move = state_.read_move_quickly(moves[index].text);
      if (!move && moves[index].text.empty()) continue;
      if (!move)
        move = at_line(record_, moves[index].line, [&] { return read(moves, index, next); });
      RecordMove& entry = moves[index];
      std::vector<Note>& last_notes = last_played ? moves[*last_played].notes : preface;
      if (!move) {
        if (!parse_integer(entry.text)) last_notes.push_back({.text = entry.text});
        last_notes.insert(last_notes.end(), entry.notes.begin(), entry.notes.end());
        entry.text.clear();
        continue;
      }
      if (entry.number != 0 && next.side == Side::first)
        check_number(entry, entry.number - next.number, written_ahead);
      for (Variation& variation : entry.variations) play_variation(variation, count);
      if (spelling_ == Spelling::proper) entry.text = one_word(state_, *move);
      count = next;
      entry.number = count.number;
      entry.side = count.side;
      last_played = index;
      state_.push(*move);
    }
    drop_fillers(moves);
  }

 private:
  void play_variation(Variation& variation, MoveNumber count) {
    const std::size_t length = state_.history().size();
    try {
      play_line(variation.preface, variation.moves, count);
    } catch (const LineError& error) {
      drop_fillers(variation.moves);
      warn(error.line(), std::string("the variation is kept as written: ") + error.cause());
    }
    while (state_.history().size() > length) state_.pop();
  }

  static void drop_fillers(std::vector<RecordMove>& moves) {
    std::erase_if(moves, [](const RecordMove& entry) { return entry.text.empty(); });
  }

  /// None for a word that is no move: a number without its dot, or a remark.
  std::optional<Move> read(std::vector<RecordMove>& moves, std::size_t index, MoveNumber next) {
    const std::span<RecordMove> rest = std::span(moves).subspan(index);
    const RecordMove& entry = rest.front();
    if (is_null_move(entry.text) && !state_.moves().empty() && state_.push_null()) {
      state_.pop();
      return null_move;
    }
    std::vector<Move> matches = state_.read_move(entry.text).matches;
    if (matches.size() > 1 && state_.game().info().records.later_moves_disambiguate) {
      std::erase_if(matches, [&](Move move) { return !lets_play_on(move, rest.subspan(1), 0); });
      if (steps_left_ <= 0) matches.clear();
    }
    if (matches.size() == 1) return matches.front();
    if (const std::optional<Move> pass = forced_pass(); pass && is_null_move(entry.text))
      return pass;
    if (is_null_move(entry.text)) throw InputError("a null move is not possible here");
    const bool filler =
        entry.text == std::to_string(next.number) || is_remark(entry.text, state_.game().info());
    if (filler && entry.variations.empty()) return std::nullopt;
    if (const std::optional<Move> move = read_several_words(rest)) return move;
    if (const std::optional<Move> pass = forced_pass(); pass && unwritten_passes_left_-- > 0) {
      moves.insert(moves.begin() + static_cast<std::ptrdiff_t>(index),
                   {.text = one_word(state_, *pass), .line = entry.line});
      return pass;
    }
    if (entry.text.ends_with('N')) {  // marks a novelty
      matches = state_.read_move(entry.text.substr(0, entry.text.size() - 1)).matches;
      if (matches.size() == 1) return matches.front();
    }
    return state_.parse_move(entry.text);
  }

  // Records often leave out a pass that there is no choice about.
  std::optional<Move> forced_pass() const {
    if (state_.moves().size() != 1 || state_.chance_to_move()) return std::nullopt;
    const Paths paths = state_.paths(state_.moves().front());
    return paths.empty() || paths.front().cells.empty() ? std::optional(state_.moves().front())
                                                        : std::nullopt;
  }

  /// For a game whose notation has spaces. Leaves the words that it took empty.
  std::optional<Move> read_several_words(std::span<RecordMove> rest) const {
    constexpr std::size_t most_words = 8;
    std::string text = rest.front().text;
    for (std::size_t last = 1; last < std::min(rest.size(), most_words); ++last) {
      if (rest[last].number != 0 || !rest[last - 1].notes.empty() ||
          !rest[last - 1].variations.empty())
        break;
      text += ' ' + rest[last].text;
      const std::vector<Move> matches = state_.read_move(text).matches;
      if (matches.size() != 1 || state_.notate(matches.front()).find(' ') == std::string::npos)
        continue;
      rest.front().text = state_.token(matches.front());
      rest.front().notes.swap(rest[last].notes);
      rest.front().variations.swap(rest[last].variations);
      for (RecordMove& taken : rest.subspan(1, last)) taken.text.clear();
      return matches.front();
    }
    return std::nullopt;
  }

  bool lets_play_on(Move move, std::span<const RecordMove> rest, int forks) {
    constexpr int most_forks = 32;
    const std::size_t length = state_.history().size();
    state_.push(move);
    bool fits = true;
    for (; fits && !rest.empty(); rest = rest.subspan(1)) {
      const std::vector<Move> matches = state_.read_move(rest.front().text).matches;
      fits = --steps_left_ > 0 && !matches.empty() && forks < most_forks;
      if (fits && matches.size() > 1) {
        fits = std::ranges::any_of(
            matches, [&](Move fork) { return lets_play_on(fork, rest.subspan(1), forks + 1); });
        break;
      }
      if (fits) state_.push(matches.front());
    }
    while (state_.history().size() > length) state_.pop();
    return fits;
  }

  // A line may start at any number, but a jump suggests that moves were lost or doubled.
  void check_number(const RecordMove& entry, int ahead, std::optional<int>& earlier) {
    if (earlier && ahead != *earlier)
      warn(entry.line, fmt::format("move {} is numbered {}; are moves missing or doubled?",
                                   entry.number - ahead + *earlier, entry.number));
    earlier = ahead;
  }

  void warn(std::int64_t line, const std::string& text) {
    constexpr std::size_t most_warnings = 20;
    if (warned_++ < most_warnings) warnings_.push_back(record_.place(line) + ": " + text);
  }

  const Record& record_;
  State& state_;
  Warnings& warnings_;
  Spelling spelling_;
  std::size_t warned_ = 0;
  int unwritten_passes_left_ = 1000;
  int steps_left_ = 1'000'000;  // for looking ahead, in the whole game
};

void check_start(const Record& record, const GameSetup& setup) {
  if (const Tag* tag = record.find("SetUp"); tag != nullptr && tag->value == "1" && !setup.position)
    throw LineError(record.source, tag->line,
                    "the game is set up, but no FEN tag gives its position");
  if (setup.position || record.moves.empty() || record.moves.front().number <= 1) return;
  throw LineError(record.source, record.moves.front().line,
                  fmt::format("the game starts at move {}, but no FEN tag gives its position",
                              record.moves.front().number));
}

void check_length(const Record& record) {
  const Tag* tag = record.find("PlyCount");
  if (tag == nullptr ||
      !std::cmp_less(record.moves.size(), parse_integer(trim(tag->value)).value_or(0)))
    return;
  throw LineError(record.source, record.moves.empty() ? tag->line : record.moves.back().line,
                  fmt::format("the game is cut off: it has {} of the {} plies in its PlyCount",
                              record.moves.size(), tag->value));
}

// In a game whose moves are numbers, `1 4 4` may be a numbered move or three plies.
void check_bare_numbers(const Record& record, Warnings& warnings) {
  const std::vector<RecordMove>& moves = record.moves;
  if (moves.size() < 4 || moves[0].number != 0 || moves[0].text != "1" || moves[3].text != "2" ||
      moves[3].line == moves[2].line)
    return;
  if (parse_integer(moves[1].text) && moves[1].line == moves[0].line)
    warnings.push_back(record.place(moves[0].line) +
                       ": these numbers are all read as moves; a move's own number needs a dot");
}

void check_result(const Record& record, const State& end, Warnings& warnings) {
  const std::optional<Outcome> outcome =
      record.result == "*" || record.moves.empty() ? std::nullopt : end.outcome();
  if (!outcome || !outcome->winner || GameResult::of(*outcome).marker() == record.result) return;
  warnings.push_back(fmt::format("{}: the result is given as {}, but on the board {}",
                                 record.place(record.moves.back().line), record.result,
                                 GameResult::of(*outcome).sentence(end.game().info())));
}

}  // namespace

Replay replay(Record& record, const GameSetup& base, Warnings& warnings, Spelling spelling) {
  if (record.flaw) throw LineError(record.source, record.flaw->line, record.flaw->cause);
  check_identity(record, base.info());
  Replay played{.setup = read_setup(record, base, warnings), .state = nullptr};
  played.state = at_line(record, record.first_line, [&] { return played.setup.start(); });
  check_start(record, played.setup);
  warnings.insert(warnings.end(), record.doubts.begin(), record.doubts.end());
  check_bare_numbers(record, warnings);
  Replayer(record, *played.state, warnings, spelling).play_line(record.preface, record.moves, {});
  check_length(record);
  check_result(record, *played.state, warnings);
  return played;
}

}  // namespace ply
