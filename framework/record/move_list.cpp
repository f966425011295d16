#include "record/move_list.hpp"

#include <algorithm>
#include <set>

#include <plyboard/base/text.hpp>

#include "base/content_lines.hpp"
#include "record/reader.hpp"

namespace ply {

namespace {

// One unknown word is more likely a mistyped move, unless it is what a column would be headed.
bool heads_a_list(std::string_view line, const GameInfo& game) {
  const std::string word = lower_case(line);
  return is_prose(line) &&
         (words(line).size() > 1 || word.ends_with(':') || word == "move" || word == "moves" ||
          word == lower_case(game.sides.first.name) || word == lower_case(game.sides.second.name));
}

}  // namespace

std::optional<std::vector<RecordMove>> read_move_list(const std::string& name,
                                                      const std::string& text,
                                                      const GameInfo& game) {
  const bool numbered = looks_like_record(LineReader(name, text));
  std::vector<RecordMove> moves;
  std::set<int> numbers;
  ContentLines lines{LineReader(name, text)};
  while (const std::optional<std::string> line = lines.next()) {
    // A mate's mark touches its move; a comment's does not.
    std::string_view move = trim(std::string_view(*line).substr(0, line->find(" #")));
    if (moves.empty() && !starts_tag(move) && heads_a_list(move, game)) continue;
    if (numbered) {
      const std::optional<MoveNumber> number = take_move_number(move);
      move.remove_prefix(std::min(move.find_first_not_of(". "), move.size()));
      const std::vector<std::string_view> parts = words(move);
      const bool one_move = parts.size() == 1 || (parts.size() == 2 && is_move_suffix(parts[1]));
      if (!number || !numbers.insert(number->number).second || !one_move) return std::nullopt;
    }
    moves.push_back({.text = std::string(move), .line = lines.line_number()});
  }
  return moves;
}

}  // namespace ply
