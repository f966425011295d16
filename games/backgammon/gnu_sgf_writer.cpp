#include <fmt/format.h>
#include <plyboard/game/sgf_tree.hpp>

#include "gnu_sgf.hpp"
#include "notation.hpp"
#include "played_games.hpp"

namespace backgammon::gnu_sgf {

namespace {

char initial_of(Side side) { return side == white ? 'W' : 'B'; }

std::string comment_of(const std::string& text) {
  return text.empty() ? "" : "C[" + ply::sgf::escape(text) + ']';
}

std::string rules_of(const Stakes& stakes) {
  if (!stakes.has_cube) return "RU[NoCube]";
  if (!stakes.is_match()) return stakes.jacoby ? "RU[Jacoby]" : "";
  return stakes.crawford ? "RU[Crawford:CrawfordGame]" : "RU[Crawford]";
}

std::string root_of(const ply::RecordTree& record, const PlayedGame& game) {
  const Stakes& stakes = game.start.stakes;
  std::string text = fmt::format(
      ";FF[4]GM[{}]CA[UTF-8]AP[Plyboard:1]MI[length:{}][game:{}][ws:{}][bs:{}]", game_number,
      stakes.length, game.number - 1, stakes.score.first, stakes.score.second);
  for (const auto& [theirs, ours] : tag_names) {
    std::string value = tag_of(record, ours);
    if (theirs == "DT") std::ranges::replace(value, '.', '-');
    if (!value.empty()) text += fmt::format("{}[{}]", theirs, ply::sgf::escape(value));
  }
  text += rules_of(stakes);
  if (game.end) {
    text += fmt::format("RE[{}+{}{}]", initial_of(game.end->winner.value_or(white)),
                        game.end->points, game.is_resigned ? "R" : "");
  }
  return text + comment_of(game.comment);
}

std::string set_up_of(const Position& start) {
  if (start.opening && start.board == Position::start({}).board) return "";
  std::string text = fmt::format("\n;PL[{}]AE[a:y]", initial_of(start.mover));
  for (const Side side : ply::both_sides) {
    if (!start.army(side).has_finished()) text += fmt::format("A{}", initial_of(side));
    for (int point = 1; point <= bar; ++point) {
      for (int placed = 0; placed < start.army(side).on(point); ++placed)
        text += fmt::format("[{}]", letter_of(side, point));
    }
  }
  if (start.stakes.cube > 1) text += fmt::format("\n;CV[{}]", start.stakes.cube);
  if (start.stakes.owner) text += start.stakes.owner == white ? "\n;CP[w]" : "\n;CP[b]";
  return text;
}

std::string node_of(const Entry& entry) {
  const char side = initial_of(entry.side);
  if (!entry.move) return fmt::format("PL[{}]DI[{}{}]", side, entry.dice.high, entry.dice.low);
  if (!entry.dice.rolled()) return fmt::format("{}[{}]", side, write_unusual(*entry.move));
  std::string steps;
  for_each_step(*entry.move, [&](Step step) {
    steps += {letter_of(entry.side, step.from), letter_of(entry.side, step.to)};
  });
  return fmt::format("{}[{}{}{}]", side, entry.dice.high, entry.dice.low, steps);
}

}  // namespace

std::string write_games(const ply::RecordTree& record, const ply::State& start) {
  std::string text;
  for (const PlayedGame& game : games_of(record, start)) {
    text += '(' + root_of(record, game) + set_up_of(game.start);
    for (const Entry& entry : game.entries)
      text += "\n;" + node_of(entry) + comment_of(entry.comment);
    text += ")\n\n";
  }
  return text;
}

}  // namespace backgammon::gnu_sgf
