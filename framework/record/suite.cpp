#include "record/suite.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "record/movetext.hpp"

namespace ply {

namespace {

/// The opcodes of the EPD standard that suites use, and some of their own. No move is spelt as one.
bool is_opcode(std::string_view word) {
  static constexpr auto opcodes =
      std::to_array<std::string_view>({"acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn",
                                       "hmvc", "id", "nic", "pm", "pv", "sm", "c0", "c9"});
  return std::ranges::count(opcodes, lower_case(word)) > 0;
}

/// The parts between semicolons that are not inside quotes.
std::vector<std::string_view> split_operations(std::string_view text) {
  std::vector<std::string_view> parts;
  bool in_string = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    in_string = in_string != (text[at] == '"');
    if (text[at] == ';' && !in_string)
      parts.push_back(text.substr(start, at - start)), start = at + 1;
  }
  parts.push_back(text.substr(start));
  return parts;
}

/// Reads the operations of one line into its problem.
class OperationReader {
 public:
  OperationReader(Problem& problem, Warnings& warnings) : problem_(problem), warnings_(warnings) {}

  /// `text` has more than one where semicolons were left out.
  void read(std::string_view text) {
    const std::vector<std::string_view> all = words(text);
    if (all.size() == 1) read_scored_move(all.front());
    for (auto opcode = all.begin(); opcode != all.end();) {
      const auto end = end_of_operands(opcode + 1, all.end());
      read(lower_case(*opcode), {opcode + 1, end});
      opcode = end;
    }
  }

 private:
  using Words = std::span<const std::string_view>;
  using Word = std::vector<std::string_view>::const_iterator;

  // Only moves and numbers are cut short by an opcode: in `id I am one`, it is part of the text.
  Word end_of_operands(Word first, Word end) const {
    const std::string opcode = lower_case(first[-1]);
    const bool is_text = !is_opcode(opcode) || opcode == "id" || opcode == "c0" || opcode == "c9";
    bool in_string = false;
    for (auto word = first; word != end; ++word) {
      const bool after_string = word != first && word[-1].ends_with('"');
      const bool is_comment = word->size() == 2 && word->starts_with('c') && word + 1 != end &&
                              word[1].starts_with('"');
      const bool starts_next = is_comment || (is_opcode(*word) && !is_legal(*word));
      if (!in_string && starts_next && (!is_text || after_string)) return word;
      in_string = in_string != (std::ranges::count(*word, '"') % 2 == 1);
    }
    return end;
  }

  bool is_legal(std::string_view word) const {
    return !problem_.state->read_move(word).matches.empty();
  }

  void read(const std::string& opcode, Words operands) {
    if (operands.empty()) return;
    if (opcode == "id") {
      problem_.id.assign(operands.front().begin(), operands.back().end());
      std::erase(problem_.id, '"');
    } else if (opcode == "dm") {
      read_mate(operands.front());
    } else if (opcode == "bm" || opcode == "am") {
      for (const std::string_view operand : operands)
        read_answer(operand, opcode == "bm" ? problem_.best : problem_.avoid);
    }
  }

  void read_answer(std::string_view operand, std::vector<Move>& moves) {
    std::string word(operand.substr(0, operand.find_last_not_of(",\"") + 1));
    std::erase(word, '"');
    if (word.size() > 1 && word.front() == '#') return read_mate(word.substr(1));
    std::string_view bare = word;
    take_move_number(bare);
    while (const std::size_t length = trailing_mark_length(bare)) bare.remove_suffix(length);
    if (is_move_suffix(bare) || bare == "or") return;
    // `e4,d4` and `e4/d4` are two moves, unless the game spells one so.
    const std::size_t separator = bare.find_first_of(",/");
    if (separator == std::string_view::npos || is_legal(bare) ||
        !is_legal(bare.substr(0, separator)))
      return add_answer(bare, moves);
    for (const std::string_view part : split(bare, bare[separator])) add_answer(part, moves);
  }

  void add_answer(std::string_view word, std::vector<Move>& moves) {
    const std::vector<Move> readings = problem_.state->read_move(word).matches;
    if (readings.size() < 2) return moves.push_back(problem_.state->parse_move(word));
    warnings_.push_back(quote(word) + " is ambiguous, so each move that it could be counts");
    moves.insert(moves.end(), readings.begin(), readings.end());
  }

  void read_mate(std::string_view text) {
    constexpr std::int64_t longest = 10'000;
    const std::int64_t moves = parse_integer(text).value_or(0);
    if (moves < -longest || moves > longest || (moves == 0 && text != "0"))
      throw InputError("a mate's length is a number of moves, not " + quote(text));
    if (moves != 0) problem_.mate = static_cast<int>(moves);
  }

  // Othello's problem files give each move's exact score: `G8:+18; H1:+12;`.
  void read_scored_move(std::string_view word) {
    const std::size_t colon = word.rfind(':');
    if (colon == std::string_view::npos) return;
    const std::optional<std::int64_t> score = parse_integer(word.substr(colon + 1));
    if (!score || *score < best_score_ || !is_legal(word.substr(0, colon))) return;
    if (std::exchange(best_score_, *score) < *score) problem_.best.clear();
    problem_.best.push_back(problem_.state->parse_move(word.substr(0, colon)));
  }

  Problem& problem_;
  Warnings& warnings_;
  std::int64_t best_score_ = INT64_MIN;
};

std::size_t start_of_operations(std::string_view line) {
  std::string outside_quotes = lower_case(line);
  bool in_string = false;
  for (char& c : outside_quotes) {
    in_string = in_string != (c == '"');
    if (in_string) c = '"';
  }
  std::size_t first = line.size();
  for (const char* opcode : {" bm ", " am ", " dm ", " id ", ";"})
    first = std::min(first, outside_quotes.find(opcode));
  return first;
}

Problem read_problem(const std::string& line, GameSetup game, Warnings& warnings) {
  const std::size_t operations = start_of_operations(line);
  // A game that reads EPD itself finds its move counters among the operations.
  try {
    if (line != "startpos") game.set_position(line, warnings);
  } catch (const InputError&) {
    warnings.clear();
    game.set_position(line.substr(0, operations), warnings);
  }
  Problem problem{.state = game.start()};
  OperationReader reader(problem, warnings);
  for (const std::string_view operation :
       split_operations(std::string_view(line).substr(operations)))
    reader.read(operation);
  return problem;
}

}  // namespace

bool Problem::is_solved_by(Move move, std::optional<int> plies_to_mate) const {
  if (std::ranges::count(avoid, move) > 0) return false;
  if (std::ranges::count(best, move) > 0) return true;
  if (!mate) return best.empty();
  // Any mate that is as short solves it, and the side that is mated must hold out for as long.
  if (!plies_to_mate) return false;
  return *mate > 0 ? *plies_to_mate > 0 && *plies_to_mate < 2 * *mate : *plies_to_mate == 2 * *mate;
}

std::vector<Problem> read_suite(const std::filesystem::path& file, const GameSetup& game,
                                Logger& log) {
  constexpr std::string_view needs = "a test position needs 'bm' or 'am' with its moves, or 'dm'";
  std::vector<Problem> problems;
  std::vector<std::string> without_answer;  // their places
  ContentLines lines{LineReader(file)};
  lines.for_each([&](const std::string& line) {
    Warnings warnings;
    Problem problem = read_problem(line, game, warnings);
    if (!problem.has_answer()) without_answer.push_back(lines.place());
    for (const std::string& warning : warnings) log.warn(lines.place() + ": " + warning);
    if (problem.id.empty()) problem.id = "line " + std::to_string(lines.line_number());
    problems.push_back(std::move(problem));
  });
  if (problems.empty()) throw InputError(lines.name(), "there is no position in this file");
  if (!without_answer.empty() && without_answer.size() < problems.size()) {
    std::erase_if(problems, [](const Problem& problem) { return !problem.has_answer(); });
    log.warn(fmt::format("{}: {}; {} without are left out", without_answer.front(), needs,
                         without_answer.size()));
  }
  return problems;
}

}  // namespace ply
