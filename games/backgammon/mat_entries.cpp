#include "mat_entries.hpp"

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "position_text.hpp"

namespace backgammon::mat {

namespace {

std::optional<Roll> roll_in(std::string_view word) {
  return word.size() >= 3 && word[2] == ':' ? read_roll(word.substr(0, 2)) : std::nullopt;
}

bool starts_entry(std::string_view word) {
  constexpr std::array verbs{"doubles", "redoubles", "takes",  "accepts", "drops",   "passes",
                             "rejects", "wins",      "losses", "loses",   "resigns", "beavers"};
  return roll_in(word) || std::ranges::count(verbs, ply::lower_case(word)) > 0;
}

Side side_of_column(std::string_view before) {
  constexpr std::size_t widest_margin = 15;
  constexpr std::size_t tab = 7;
  return before.size() + tab * std::ranges::count(before, '\t') > widest_margin ? black : white;
}

int points_in(std::string_view entry) {
  const std::vector<std::string_view> parts = ply::words(entry);
  const std::int64_t points = parts.size() > 1 ? ply::parse_integer(parts[1]).value_or(0) : 0;
  if (points < 1 || points > triple * highest_cube)
    throw ply::InputError(ply::quote(entry) + " must give its points, as in 'Wins 2 points'");
  return static_cast<int>(points);
}

void read_entry(std::string_view entry, Side column, RecordBuilder& game) {
  const Position& now = game.position();
  // Pasting can lose the columns, so they count only where the rules leave the side open.
  const bool may_be_skipped = now.board.own.on(bar) > 0 && now.phase != Phase::doubled &&
                              (now.board.opposing.made() & home) == home;
  const Side side = now.opening || may_be_skipped || now.dice.rolled() ? column : now.to_move();
  if (const std::optional<Roll> roll = roll_in(entry)) {
    game.roll(side, roll->dice());
    const std::string play = ply::lower_case(ply::trim(entry.substr(3)));
    return game.play(play.starts_with("can") || play.starts_with('?') ? "" : play);
  }
  const std::string verb = ply::lower_case(ply::words(entry).front());
  const std::optional<ply::Outcome> end = now.outcome();
  if (verb == "beavers") throw ply::InputError("Plyboard does not play beavers");
  if (verb == "resigns") return;  // the points follow
  if (verb == "wins")
    return game.win(end ? end->winner.value_or(column) : column, points_in(entry));
  if (verb.starts_with("los")) return game.win(opponent(column), points_in(entry));
  game.turn_cube(side, verb.ends_with("doubles")              ? offer_double
                       : verb == "takes" || verb == "accepts" ? take
                                                              : drop);
}

}  // namespace

void read_entries(std::string_view line, RecordBuilder& game) {
  const std::size_t bracket = line.find(')');
  const bool is_numbered =
      bracket != std::string_view::npos && ply::parse_integer(ply::trim(line.substr(0, bracket)));
  std::vector<std::size_t> starts;
  for (const std::string_view word : ply::words(line.substr(is_numbered ? bracket + 1 : 0))) {
    if (starts_entry(word)) {
      starts.push_back(word.data() - line.data());
    } else if (starts.empty()) {
      throw ply::InputError(ply::quote(word) +
                            " is no roll, such as '31:', and no use of the cube");
    }
  }
  for (std::size_t at = 0; at < starts.size(); ++at) {
    const std::size_t end = at + 1 < starts.size() ? starts[at + 1] : line.size();
    const Side column = starts.size() == 1 ? side_of_column(line.substr(0, starts[at]))
                        : at == 0          ? white
                                           : black;
    read_entry(ply::trim(line.substr(starts[at], end - starts[at])), column, game);
  }
}

}  // namespace backgammon::mat
