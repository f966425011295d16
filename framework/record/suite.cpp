#include "record/suite.hpp"

#include <algorithm>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "record/movetext.hpp"

namespace ply {

namespace {

/// The parts between semicolons that are not inside quotes.
std::vector<std::string> split_operations(std::string_view text) {
  std::vector<std::string> parts(1);
  bool in_string = false;
  for (const char c : text) {
    in_string = in_string != (c == '"');
    if (c == ';' && !in_string) {
      parts.emplace_back();
    } else if (c != '"') {
      parts.back() += c;
    }
  }
  return parts;
}

void read_operation(Problem& problem, std::string_view operation) {
  const std::vector<std::string_view> all = words(operation);
  if (all.empty()) return;
  const std::string opcode = lower_case(all.front());
  if (opcode == "id") problem.id = trim(trim(operation).substr(2));
  if (opcode != "bm" && opcode != "am") return;
  for (std::string_view move : std::span(all).subspan(1)) {
    if (move.ends_with(',')) move.remove_suffix(1);
    if (is_move_suffix(move)) continue;
    (opcode == "bm" ? problem.best : problem.avoid).push_back(problem.state->parse_move(move));
  }
}

std::size_t start_of_operations(std::string_view line) {
  std::string outside_quotes = lower_case(line);
  bool in_string = false;
  for (char& c : outside_quotes) {
    in_string = in_string != (c == '"');
    if (in_string) c = '"';
  }
  std::size_t first = std::string::npos;
  for (const char* opcode : {" bm ", " am ", " id ", ";"})
    first = std::min(first, outside_quotes.find(opcode));
  return first;
}

Problem read_problem(const std::string& line, GameSetup game, Warnings& warnings) {
  const std::size_t operations = start_of_operations(line);
  // A game that reads EPD itself finds its move counters among the operations.
  try {
    game.set_position(line, warnings);
  } catch (const InputError&) {
    warnings.clear();
    game.set_position(line.substr(0, operations), warnings);
  }
  Problem problem{.state = game.start()};
  for (const std::string& operation :
       split_operations(line.substr(std::min(operations, line.size()))))
    read_operation(problem, operation);
  if (problem.best.empty() && problem.avoid.empty())
    throw InputError("a test position needs 'bm' or 'am' with its moves");
  return problem;
}

}  // namespace

bool Problem::is_solved_by(Move move) const {
  return (best.empty() || std::ranges::count(best, move) > 0) &&
         std::ranges::count(avoid, move) == 0;
}

std::vector<Problem> read_suite(const std::filesystem::path& file, const GameSetup& game,
                                Logger& log) {
  std::vector<Problem> problems;
  ContentLines lines{LineReader(file)};
  lines.for_each([&](const std::string& line) {
    Warnings warnings;
    Problem& problem = problems.emplace_back(read_problem(line, game, warnings));
    for (const std::string& warning : warnings) log.warn(lines.place() + ": " + warning);
    if (problem.id.empty()) problem.id = "line " + std::to_string(lines.line_number());
  });
  if (problems.empty()) throw InputError(lines.name(), "there is no position in this file");
  return problems;
}

}  // namespace ply
