#include <utility>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "mat.hpp"
#include "notation.hpp"
#include "played_games.hpp"

namespace backgammon::mat {

namespace {

/// Other programs tell the sides apart by the column in which an entry starts.
constexpr std::size_t left_column = 5;
constexpr std::size_t right_column = 33;

std::string on_one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

std::string heading_of(const ply::RecordTree& record, const Stakes& stakes) {
  std::string text;
  for (const auto& [theirs, ours] : tag_names) {
    if (const std::string value = tag_of(record, ours); !value.empty() || text.empty())
      text += fmt::format("; [{} \"{}\"]\n", theirs, on_one_line(value));
  }
  if (!stakes.has_cube) text += "; [CubeLimit \"1\"]\n";
  if (stakes.jacoby) text += "; [Jacoby \"On\"]\n";
  return text + fmt::format("\n {} point match\n\n", stakes.length);
}

std::string player_of(const ply::RecordTree& record, Side side, const Stakes& stakes) {
  constexpr std::size_t longest = 200;
  std::string name = on_one_line(tag_of(record, side_name(side)));
  std::ranges::replace(name, ':', ' ');
  const bool is_unfit = name.empty() || name.size() > longest || name.find_first_of("[(;") == 0;
  return fmt::format("{} : {}", is_unfit ? side_name(side) : name, stakes.score[side]);
}

std::string text_of(const Entry& entry) {
  if (!entry.dice.rolled()) {
    return entry.move == offer_double ? fmt::format(" Doubles => {}", 2 * entry.cube)
           : entry.move == take       ? " Takes"
                                      : " Drops";
  }
  std::string text = fmt::format("{}{}:", entry.dice.high, entry.dice.low);
  Board board = entry.board;
  for_each_step(entry.move.value_or(pass), [&](Step step) {
    const bool hits = contains(board.opposing.blots(), opposite(step.to));
    text += fmt::format(" {}/{}{}", step.from, step.to, hits ? "*" : "");
    board.make(step);
  });
  return text;
}

/// Fills each line from left to right.
class Columns {
 public:
  void add(Side side, std::string_view entry, bool is_numbered) {
    if (side == white || is_full_) end_line();
    if (line_.empty()) line_ = is_numbered ? fmt::format("{:3})", ++number_) : "";
    line_.resize(std::max(side == white ? left_column : right_column, line_.size() + 1), ' ');
    line_ += entry;
    is_full_ = side == black;
  }
  void end_line() {
    if (!line_.empty()) text_ += std::exchange(line_, {}) + '\n';
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::string line_;
  int number_ = 0;
  bool is_full_ = false;
};

std::string text_of(const ply::RecordTree& record, const PlayedGame& game) {
  const Stakes& stakes = game.start.stakes;
  if (!game.start.opening || game.start.board != Position::start(stakes).board || stakes.cube > 1)
    throw ply::InputError(
        "a .mat file cannot hold a game from a position that was set up; save it as .sgf or .pgn");
  Columns columns;
  for (const Entry& entry : game.entries) columns.add(entry.side, text_of(entry), true);
  if (game.end) {
    if (game.entries.empty() || game.entries.back().move != drop) columns.end_line();
    columns.add(game.end->winner.value_or(white),
                fmt::format(" Wins {} point{}", game.end->points, game.end->points == 1 ? "" : "s"),
                false);
  }
  columns.end_line();
  return fmt::format(" Game {}\n {:<30} {}\n{}\n", game.number, player_of(record, white, stakes),
                     player_of(record, black, stakes), columns.text());
}

}  // namespace

std::string write_match(const ply::RecordTree& record, const ply::State& start, bool may_go_on) {
  const std::vector<PlayedGame> games = games_of(record, start);
  std::string text =
      may_go_on && games.front().number > 1 ? "" : heading_of(record, games.front().start.stakes);
  for (const PlayedGame& game : games) text += text_of(record, game);
  return text;
}

}  // namespace backgammon::mat
