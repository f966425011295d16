#include "record/replay.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "game/transcript.hpp"
#include "record/draft.hpp"
#include "record/recorded_result.hpp"
#include "record/recorded_setup.hpp"

namespace ply {

namespace {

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

/// Plays a record's lines, on the state of a Replay.
class Replayer {
 public:
  Replayer(const Record& record, Replay& played, Warnings& warnings, Spelling spelling)
      : record_(record), played_(played), warnings_(warnings), spelling_(spelling) {}

  /// `line` holds the position, and takes the new one where a set-up replaces it.
  void play_line(std::vector<Note>& preface, std::vector<RecordMove>& moves, MoveNumber count,
                 Replay& line) {
    Numbering numbering;
    std::optional<std::size_t> last_played;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      if (moves[index].is_setup) {
        count = set_up_position(std::span(moves).subspan(index), count, line);
        numbering = {};
        last_played = index;
        continue;
      }
      const MoveNumber next = next_number(*state_, count);
      std::optional<Move> move = state_->read_move_quickly(moves[index].text);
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
      // Those who leave out a pass may or may not count it when they number the moves.
      if (entry.number != 0 && next.side == Side::first && unwritten_passes_ == 0)
        check_number(entry, entry.number - next.number, numbering);
      for (Variation& variation : entry.variations) play_variation(variation, count);
      if (spelling_ == Spelling::proper) entry.text = recorded_move(*state_, *move);
      count = next;
      entry.number = count.number;
      entry.side = count.side;
      last_played = index;
      state_->push(*move);
    }
    drop_fillers(moves);
  }

 private:
  /// How far a line's written numbers are ahead of its count.
  struct Numbering {
    bool is_known = false;
    int ahead = 0;
  };

  void play_variation(Variation& variation, MoveNumber count) {
    State* const branch = state_;
    const std::size_t length = branch->history().size();
    Replay own;
    try {
      play_line(variation.preface, variation.moves, count, own);
    } catch (const LineError& error) {
      drop_fillers(variation.moves);
      warn(error.line(), std::string("the variation is kept as written: ") + error.cause());
    }
    state_ = branch;
    while (branch->history().size() > length) branch->pop();
  }

  /// Returns a count from which the move after the set-up gets its written number, or the next.
  MoveNumber set_up_position(std::span<RecordMove> rest, MoveNumber count, Replay& line) {
    RecordMove& entry = rest.front();
    Warnings own;
    line.setup = played_.setup;
    at_line(record_, entry.line, [&] { line.setup.set_position(entry.text, own); });
    for (const std::string& warning : own) warn(entry.line, warning);
    entry.text = *line.setup.position;
    line.state = line.setup.start();
    state_ = line.state.get();
    for (Variation& variation : entry.variations) play_variation(variation, count);
    const Side mover = state_->to_move();
    if (rest.size() > 1 && rest[1].number != 0) return {rest[1].number, mover};
    if (count.number == 0) return count;
    const bool completes_move = count.side == Side::first && mover == Side::second;
    return {count.number + (completes_move ? 0 : 1), mover};
  }

  static void drop_fillers(std::vector<RecordMove>& moves) {
    std::erase_if(moves, [](const RecordMove& entry) { return entry.text.empty(); });
  }

  /// None for a word that is no move: a number without its dot, or a remark.
  std::optional<Move> read(std::vector<RecordMove>& moves, std::size_t index, MoveNumber next) {
    const std::span<RecordMove> rest = std::span(moves).subspan(index);
    const RecordMove& entry = rest.front();
    if (is_null_move(entry.text) && !state_->moves().empty() && state_->push_null()) {
      state_->pop();
      return null_move;
    }
    std::vector<Move> matches = state_->read_move(entry.text).matches;
    if (matches.size() > 1 && state_->game().info().records.later_moves_disambiguate) {
      std::erase_if(matches, [&](Move move) { return !lets_play_on(move, rest.subspan(1), 0); });
      if (steps_left_ <= 0) matches.clear();
    }
    if (matches.size() == 1) return matches.front();
    if (const std::optional<Move> pass = forced_pass(*state_); pass && is_null_move(entry.text))
      return pass;
    // Some programs end a game with the passes that show that neither side can move.
    if (state_->moves().empty() && lower_case(entry.text) == "pass") return std::nullopt;
    if (is_null_move(entry.text)) throw InputError("a null move is not possible here");
    const bool filler =
        entry.text == std::to_string(next.number) || is_remark(entry.text, state_->game().info());
    if (filler && entry.variations.empty()) return std::nullopt;
    if (const std::optional<Move> move = read_several_words(rest)) return move;
    if (matches.empty() && unglue(moves, index)) return read(moves, index, next);
    if (const std::optional<Move> pass = forced_pass(*state_);
        pass && ++unwritten_passes_ < most_unwritten_passes) {
      moves.insert(moves.begin() + static_cast<std::ptrdiff_t>(index),
                   {.text = one_word(*state_, *pass), .line = entry.line});
      return pass;
    }
    if (entry.text.ends_with('N')) {  // marks a novelty
      matches = state_->read_move(entry.text.substr(0, entry.text.size() - 1)).matches;
      if (matches.size() == 1) return matches.front();
    }
    return state_->parse_move(entry.text);
  }

  /// Makes the word at `index` into its moves, if it is several with no spaces between them.
  bool unglue(std::vector<RecordMove>& moves, std::size_t index) const {
    const std::vector<std::string> parts = split_moves(state_->game().info(), moves[index].text);
    if (parts.size() < 2) return false;
    std::vector<RecordMove> entries;
    entries.reserve(parts.size());
    for (const std::string& part : parts)
      entries.push_back({.text = part, .line = moves[index].line});
    entries.back().notes.swap(moves[index].notes);
    moves[index].text = parts.front();
    moves.insert(moves.begin() + static_cast<std::ptrdiff_t>(index) + 1, entries.begin() + 1,
                 entries.end());
    return true;
  }

  /// For a game whose notation has spaces. Leaves the words that it took empty.
  std::optional<Move> read_several_words(std::span<RecordMove> rest) const {
    constexpr std::size_t most_words = 8;
    std::string text = rest.front().text;
    for (std::size_t last = 1; last < std::min(rest.size(), most_words); ++last) {
      if (rest[last].number != 0 || rest[last].is_setup || !rest[last - 1].notes.empty() ||
          !rest[last - 1].variations.empty())
        break;
      text += ' ' + rest[last].text;
      const std::vector<Move> matches = state_->read_move(text).matches;
      if (matches.size() != 1 || (state_->notate(matches.front()).find(' ') == std::string::npos &&
                                  state_->token(matches.front()).find(',') == std::string::npos))
        continue;
      rest.front().text = state_->token(matches.front());
      rest.front().notes.swap(rest[last].notes);
      rest.front().variations.swap(rest[last].variations);
      for (RecordMove& taken : rest.subspan(1, last)) taken.text.clear();
      return matches.front();
    }
    return std::nullopt;
  }

  bool lets_play_on(Move move, std::span<const RecordMove> rest, int forks) {
    constexpr int most_forks = 32;
    const std::size_t length = state_->history().size();
    state_->push(move);
    bool fits = true;
    for (; fits && !rest.empty() && !rest.front().is_setup; rest = rest.subspan(1)) {
      const std::vector<Move> matches = state_->read_move(rest.front().text).matches;
      fits = --steps_left_ > 0 && !matches.empty() && forks < most_forks;
      if (fits && matches.size() > 1) {
        fits = std::ranges::any_of(
            matches, [&](Move fork) { return lets_play_on(fork, rest.subspan(1), forks + 1); });
        break;
      }
      if (fits) state_->push(matches.front());
    }
    while (state_->history().size() > length) state_->pop();
    return fits;
  }

  // A line may start at any number, but a jump suggests that moves were lost or doubled.
  void check_number(const RecordMove& entry, int ahead, Numbering& earlier) {
    if (earlier.is_known && ahead != earlier.ahead)
      warn(entry.line, fmt::format("move {} is numbered {}; are moves missing or doubled?",
                                   entry.number - ahead + earlier.ahead, entry.number));
    earlier = {true, ahead};
  }

  void warn(std::int64_t line, const std::string& text) {
    constexpr std::size_t most_warnings = 20;
    if (warned_++ < most_warnings) warnings_.push_back(record_.place(line) + ": " + text);
  }

  const Record& record_;
  Replay& played_;
  State* state_ = played_.state.get();  // of the line being played
  Warnings& warnings_;
  Spelling spelling_;
  std::size_t warned_ = 0;
  static constexpr int most_unwritten_passes = 1000;
  int unwritten_passes_ = 0;
  int steps_left_ = 1'000'000;  // for looking ahead, in the whole game
};

void check_start(const Record& record, const GameSetup& setup) {
  const bool starts_set_up = !record.moves.empty() && record.moves.front().is_setup;
  if (const Tag* tag = record.find("SetUp");
      tag != nullptr && tag->value == "1" && !setup.position && !starts_set_up)
    throw LineError(record.source, tag->line,
                    "the game is set up, but no FEN tag gives its position");
  if (setup.position || record.moves.empty() || record.moves.front().number <= 1) return;
  throw LineError(record.source, record.moves.front().line,
                  fmt::format("the game starts at move {}, but no FEN tag gives its position",
                              record.moves.front().number));
}

void check_length(const Record& record) {
  const Tag* tag = record.find("PlyCount");
  if (tag == nullptr || !std::cmp_less(record.plies(), parse_integer(trim(tag->value)).value_or(0)))
    return;
  throw LineError(record.source, record.moves.empty() ? tag->line : record.moves.back().line,
                  fmt::format("the game is cut off: it has {} of the {} plies in its PlyCount",
                              record.plies(), tag->value));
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

void set_aside_earlier_moves(Record& record) {
  const auto end =
      std::ranges::find_if(std::views::reverse(record.moves), &RecordMove::is_setup).base();
  record.before_setup.assign(std::move_iterator(record.moves.begin()), std::move_iterator(end));
  record.moves.erase(record.moves.begin(), end);
}

/// Fills `played` as it goes, so that it shows how far a bad record got. Returns whether the
/// result was understood.
bool play_through(Record& record, const GameSetup& base, Warnings& warnings, Spelling spelling,
                  Replay& played) {
  const std::vector<RecordMove> earlier = std::exchange(record.before_setup, {});
  record.moves.insert(record.moves.begin(), earlier.begin(), earlier.end());
  if (const auto normalise = base.info().records.normalise) {
    DialectDraft draft(record);
    at_line(record, record.first_line, [&] { normalise(draft); });
  }
  played.setup = recorded_setup(record, base, warnings);
  played.state = at_line(record, record.first_line, [&] { return played.setup.start(); });
  check_start(record, played.setup);
  warnings.insert(warnings.end(), record.doubts.begin(), record.doubts.end());
  const bool understands_result = settle_result(record, base.info());
  if (const Tag* tag = understands_result ? nullptr : record.find("Result")) {
    warnings.push_back(fmt::format("{}: the result {} is not understood", record.place(tag->line),
                                   quote(tag->value)));
  }
  check_bare_numbers(record, warnings);
  Replayer(record, played, warnings, spelling).play_line(record.preface, record.moves, {}, played);
  set_aside_earlier_moves(record);
  return understands_result;
}

}  // namespace

Replay replay(Record& record, const GameSetup& base, Warnings& warnings, Spelling spelling) {
  if (record.flaw) throw LineError(record.source, record.flaw->line, record.flaw->cause);
  Replay played;
  play_through(record, base, warnings, spelling, played);
  check_length(record);
  check_result(record, *played.state, warnings);
  return played;
}

Fit fit_of(const Record& record, const GameSetup& base, std::size_t most_plies) {
  Record main_line{
      .tags = record.tags, .result = record.result, .has_result_marker = record.has_result_marker};
  for (const RecordMove& entry :
       std::span(record.moves).first(std::min(most_plies, record.moves.size())))
    main_line.moves.push_back(
        {.text = entry.text, .number = entry.number, .is_setup = entry.is_setup});
  Fit fit;
  Replay played;
  try {
    Warnings ignored;
    fit.understands_result = play_through(main_line, base, ignored, Spelling::as_written, played);
    fit.is_whole = true;
    fit.ends_there = played.state->outcome().has_value();
  } catch (const InputError&) {
    fit.is_whole = false;
  }
  // A score that contradicts the result stops the reading before the moves have had their say.
  if (!fit.is_whole && played.state && played.state->history().empty() && record.result != "*") {
    Record unscored = record;
    unscored.result = "*";
    return {.plies = fit_of(unscored, base, most_plies).plies};
  }
  if (played.state) fit.plies = played.state->history().size() + (played.setup.position ? 1 : 0);
  return fit;
}

}  // namespace ply
