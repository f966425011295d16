#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "match/knockout.hpp"
#include "report/page.hpp"
#include "report/tournament.hpp"

namespace ply::report {

namespace {

/// A column for each round, and in it a line for each player, which joins its opponent's.
class BracketDrawing {
 public:
  explicit BracketDrawing(const Standings& standings)
      : standings_(standings),
        tournament_(*standings.tournament()),
        rounds_(std::min(tournament_.planned_rounds(), most_rounds)),
        skipped_(tournament_.planned_rounds() - rounds_),
        width_(chart_width / (rounds_ + 1)) {}

  std::string svg() {
    for (int column = 0; column < rounds_; ++column) {
      body_ += label(width_ * column + 4, 8, "start", round_name(standings_, skipped_ + column));
      for (int board = 0; board < 1 << (rounds_ - 1 - column); ++board) draw_match(column, board);
    }
    body_ += label(width_ * rounds_ + 4, 8, "start", "Winner");
    draw_line(rounds_, 0, tournament_.is_over());
    if (tournament_.is_over()) draw_name(rounds_, 0, tournament_.ranking().front(), true);
    return chart("The bracket", height_of(0, 1 << rounds_), body_);
  }

 private:
  static constexpr int most_rounds = 5;  // earlier ones are only in the table of matches

  static double height_of(int column, int slot) {
    constexpr double row = 26;
    return 30 + row * (slot + 0.5) * (1 << column);
  }

  void draw_line(int column, int slot, bool won) {
    const double y = height_of(column, slot);
    body_ += line(won ? "data" : "grid", width_ * column, y, width_ * (column + 1), y);
  }

  void draw_name(int column, int slot, int player, bool won) {
    const auto longest = static_cast<std::size_t>((width_ - 36) / 7);
    const std::string& name = standings_.info().players[player];
    body_ += label(
        width_ * column + 4, height_of(column, slot) - 9, "start",
        display_width(name) <= longest ? name : std::string(cut_to_width(name, longest - 1)) + "…",
        won ? "player" : "");
  }

  void draw_match(int column, int board) {
    const std::vector<Round>& rounds = tournament_.rounds();
    const int round = skipped_ + column;
    const Encounter match = round < std::ssize(rounds) ? rounds[round][board] : Encounter{};
    // Each player goes on from the line on which it won the round before.
    const bool first_is_upper = round == 0 || match.is_bye() ||
                                winner_of(rounds[round - 1][2L * board]) == match.players.first;
    const double right = width_ * (column + 1);
    for (const Side side : both_sides) {
      const int slot = 2 * board + ((side == Side::first) == first_is_upper ? 0 : 1);
      const int player = match.players[side];
      const bool won = player != Encounter::nobody && tournament_.is_settled(match) &&
                       winner_of(match) == player;
      draw_line(column, slot, won);
      body_ += line(won ? "data" : "grid", right, height_of(column, slot), right,
                    height_of(column + 1, board));
      if (player != Encounter::nobody) draw_name(column, slot, player, won);
      if (!match.is_bye()) {
        body_ += label(right - 6, height_of(column, slot) - 9, "end",
                       fmt::format("{}", match.points(side)), won ? "player" : "");
      }
    }
  }

  const Standings& standings_;
  const Tournament& tournament_;
  int rounds_;
  int skipped_;
  double width_;
  std::string body_;
};

}  // namespace

std::string tournament_html(const Standings& standings) {
  std::string html;
  for (const std::string& change : change_lines(standings.info()))
    html += fmt::format("<p>{}</p>\n", escaped(change));
  if (!standings.tournament()) return html;
  html += fmt::format("<p>{}.</p>\n", escaped(tournament_line(standings)));
  if (standings.info().plan.format == Format::knockout) {
    html += "<h2>Bracket</h2>\n" + BracketDrawing(standings).svg();
  } else {
    html +=
        section("Places", swiss_table(standings), 1, 1) +
        "<p>Ties are broken by Buchholz, then Sonneborn-Berger (S-B), then wins. Under a round, "
        "+3, =3 and -3 are a win, a draw and a loss against the player in place 3.</p>\n";
  }
  return html + section("Matches", match_table(standings), 0, 3);
}

}  // namespace ply::report
