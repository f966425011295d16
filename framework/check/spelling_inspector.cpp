#include "check/spelling_inspector.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "record/reader.hpp"

namespace ply {

namespace {

bool survives_a_record(const std::string& spelling) {
  const std::optional<Record> record =
      RecordReader(LineReader("", "[Game \"\"] 1. " + spelling + " *")).next();
  return record && !record->flaw && record->moves.size() == 1 &&
         record->moves.front().text == spelling;
}

std::optional<std::string> one_that_recurs(std::vector<std::string> texts) {
  std::ranges::sort(texts);
  const auto twice = std::ranges::adjacent_find(texts);
  return twice != texts.end() ? std::optional(*twice) : std::nullopt;
}

MaybeMistake check_distinct(const State& state, MoveSpan moves) {
  std::vector<std::string> notations;
  std::vector<std::string> tokens;
  for (const Move move : moves) {
    if (trim(notations.emplace_back(state.notate(move))).empty())
      return mistake("notation", "a move is written as nothing");
    const std::string& token = tokens.emplace_back(state.token(move));
    if (token.empty() || token.find_first_of(" \t\r\n\v\f") != std::string::npos)
      return mistake("token", "the token {} is not one word", quote(token));
  }
  if (const std::optional<std::string> twice = one_that_recurs(std::move(notations)))
    return mistake("notation", "two moves are both written {}", quote(*twice));
  if (const std::optional<std::string> twice = one_that_recurs(std::move(tokens)))
    return mistake("token", "two moves both have the token {}", quote(*twice));
  return std::nullopt;
}

}  // namespace

MaybeMistake SpellingInspector::inspect(const State& state, const State* in_turns) {
  if (in_turns == nullptr) return std::nullopt;
  game_.calling("notate(), token() or read_move()");
  if (game_.steps() != nullptr) {
    const std::vector<Move> turns = some_turns(*in_turns);
    const MaybeMistake found = check_distinct(*in_turns, turns);
    return found ? found : check_sample(*in_turns, turns);
  }
  if (MaybeMistake found = check_distinct(state, state.moves())) return found;
  if (MaybeMistake found = check_earlier_spellings(state)) return found;
  constexpr std::size_t most = 12;
  return check_sample(state, sample_of(state.moves(), most, random_));
}

MaybeMistake SpellingInspector::check_sample(const State& state, MoveSpan moves) {
  earlier_[state.to_move()].clear();
  for (const Move move : moves) {
    const std::string notation = state.notate(move);
    const std::string token = state.token(move);
    const auto reads_back = [&](const std::string& spelling) {
      return state.read_move(spelling).matches == std::vector{move};
    };
    if (!reads_back(notation))
      return mistake("notation", "{} does not read back as the move that it names",
                     quote(notation));
    if (token != notation && !reads_back(token))
      return mistake("token", "{} does not read back as the move that it names", quote(token));
    const std::string& written = notation.find(' ') == std::string::npos ? notation : token;
    if (!survives_a_record(written)) {
      return mistake("notation",
                     "in a record, {} would read as a result, a move number or a comment",
                     quote(written));
    }
    earlier_[state.to_move()].push_back(notation);
  }
  return std::nullopt;
}

// What was a move a turn ago is well spelt, and often no longer legal.
MaybeMistake SpellingInspector::check_earlier_spellings(const State& state) const {
  if (state.moves().empty()) return std::nullopt;
  for (const Side side : both_sides) {
    if (earlier_[side].empty()) continue;
    const std::string& spelling = earlier_[side].front();
    for (const Move move : state.read_move(spelling).matches) {
      if (std::ranges::count(state.moves(), move) > 0) continue;
      return mistake("notation", "{} is read as a move that moves() does not list",
                     quote(spelling));
    }
  }
  return std::nullopt;
}

// There may be many thousands, so a few are made by random steps.
std::vector<Move> SpellingInspector::some_turns(const State& turns) {
  constexpr int most = 4;
  constexpr std::size_t most_steps = 60;
  std::vector<Move> found;
  const std::unique_ptr<State> steps = game_.steps()->in_steps(turns, {});
  for (int count = 0; count < most && !steps->moves().empty(); ++count) {
    do {
      steps->push(steps->random_move(random_));
    } while (game_.is_mid_turn(*steps) && !steps->moves().empty() &&
             steps->history().size() < most_steps);
    if (!game_.is_mid_turn(*steps)) {
      const Move turn = game_.steps()->join(turns, steps->history()).front();
      if (std::ranges::count(found, turn) == 0) found.push_back(turn);
    }
    while (!steps->history().empty()) steps->pop();
  }
  return found;
}

}  // namespace ply
