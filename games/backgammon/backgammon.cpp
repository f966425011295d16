// Backgammon, as the framework sees it.

#include <plyboard/game.hpp>

#include "board_view.hpp"
#include "evaluation.hpp"
#include "features.hpp"
#include "movegen.hpp"
#include "notation.hpp"
#include "position_text.hpp"
#include "read_move.hpp"
#include "records.hpp"
#include "worth.hpp"

namespace backgammon {

namespace {

Stakes stakes_from(const ply::Options& options) {
  const bool has_cube = options.flag("cube");
  const auto length = static_cast<int>(options.integer("match"));
  if (options.flag("jacoby") && (!has_cube || length > 0))
    throw ply::InputError("the Jacoby rule needs cube=true, and is for money, not for a match");
  return {.has_cube = has_cube, .jacoby = options.flag("jacoby"), .length = length};
}

class Backgammon : public ply::WithAbilities<ply::ability::Stakes, ply::ability::Matches> {
 public:
  static Backgammon start(const ply::Options& options) {
    return Backgammon(Position::start(stakes_from(options)));
  }
  static Backgammon parse(std::string_view text, const ply::Options& options) {
    return Backgammon(read_position(text, stakes_from(options)));
  }

  std::string text() const { return write_position(position_); }
  Side to_move() const { return position_.to_move(); }
  bool chance_to_move() const { return position_.is_to_roll(); }
  int chance_weight(Move roll) const {
    return position_.opening || Roll::of(roll).dice().doubles() ? 1 : 2;
  }

  void moves(ply::MoveList& list) const { position_.add_moves(list); }
  void play(Move move) { position_.play(move); }
  std::optional<ply::Outcome> outcome() const { return position_.outcome(); }

  std::uint64_t hash() const {
    const int turn = position_.opening ? 2 : static_cast<int>(position_.mover);
    const std::uint64_t dice = Roll{position_.dice.high, position_.dice.low}.move().bits;
    const std::uint64_t board =
        ply::mix(position_.board.own.hash() + dice * 3 + turn, position_.board.opposing.hash());
    if (position_.stakes.is_plain()) return board;
    return ply::mix(board + static_cast<int>(position_.phase) + position_.concession.move().bits,
                    position_.stakes.hash());
  }

  std::string notate(Move move) const {
    return is_play(move) ? write_play(position_.board, move) : token(move);
  }
  std::string token(Move move) const {
    if (is_play(move)) return play_token(move);
    return is_unusual(move) ? write_unusual(move) : write_roll(Roll::of(move));
  }
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan legal) const {
    return backgammon::read_move(position_, text, legal);
  }

  ply::View view() const { return view_of(position_); }
  static std::string text_of(const ply::View& view, Side mover) {
    return write_position(position_of(view, mover));
  }
  ply::Paths paths(Move move) const {
    if (is_play(move)) return paths_of(position_, move);
    return {{.label = is_unusual(move) ? write_unusual(move) : ""}};
  }

  int evaluate() const {
    return (to_move() == position_.mover ? 1 : -1) * backgammon::evaluate(position_.board);
  }
  ply::FeatureSet feature_set() const { return backgammon::feature_set(); }
  void features(Side viewer, ply::Features& features) const {
    list_features({position_.army(viewer), position_.army(opponent(viewer))}, features);
  }
  static constexpr ply::SearchParams search_params{
      .unit = unit, .max_points = 3, .filter_moves = 16, .filter_margin = unit / 6};

  static const ply::StakeTerms& stake_terms() {
    static const ply::StakeTerms terms{.grades = {"single", "gammon", "backgammon"},
                                       .play = "chequer play",
                                       .stake = "cube",
                                       .keep = no_double,
                                       .raise = offer_double,
                                       .accept = take,
                                       .decline = drop,
                                       .options = {"cube", "match", "jacoby"}};
    return terms;
  }
  bool decides_stake() const { return position_.decides_cube(); }
  Side roller() const { return position_.mover; }
  int points_for(int grade) const {
    return position_.stakes.points_for(grade, position_.stakes.cube);
  }
  int least_loss(Side loser) const { return backgammon::least_loss(position_, loser); }
  int worst_loss(Side loser) const { return backgammon::worst_loss(position_, loser); }
  double worth_of_win(Side winner, int grade) const {
    return backgammon::worth_of_win(position_.stakes, winner, points_for(grade));
  }
  double worth(const ply::Odds& odds) const { return backgammon::worth(position_, odds); }
  std::optional<ply::Odds> known_odds() const { return backgammon::known_odds(position_); }
  ply::Odds guess_odds(double points) const { return backgammon::guess_odds(position_, points); }

  std::optional<ply::MatchScore> match_score() const {
    if (!position_.stakes.is_match()) return std::nullopt;
    ply::MatchScore score{position_.stakes.length, position_.stakes.score};
    if (const auto end = outcome()) score.points[end->winner.value_or(white)] += end->points;
    return score;
  }
  static Move next_game() { return backgammon::next_game; }
  static Move concession(Side loser, int grade) {
    return Concession{loser, static_cast<std::uint8_t>(grade)}.move();
  }

 private:
  explicit Backgammon(const Position& position) : position_(position) {}

  bool is_play(Move move) const { return position_.dice.rolled() && !is_unusual(move); }

  Position position_;
};

}  // namespace

}  // namespace backgammon

PLYBOARD_GAME(
    backgammon::Backgammon, .name = "backgammon",
    .help = "Race fifteen chequers home by the dice; with the cube and matches as options",
    .how_to_move =
        "Type a play like 8/5 6/5, 13/5, bar/22 or 6/off, or pass. With the cube, type roll, "
        "double, take or drop.\n"
        "The board numbers the points for the side to move.",
    .rules =
        "Bring your fifteen chequers round to your last six points, and bear them all off first.\n"
        "Each die moves one chequer that many points, and a double counts four times. You cannot "
        "land on two or more enemy chequers. A lone one is hit: it goes to the bar, and must enter "
        "again before its side moves another.\n"
        "A win is worth two points if the loser has borne off nothing, and three if a chequer is "
        "also still on the bar or in the winner's home.\n"
        "With the cube, you may double the stake before you roll. Your opponent either drops, and "
        "loses the stake as it was, or takes, and then alone may double next.\n"
        "A match is won by the first side to reach its points. In the Crawford game, which is the "
        "first after a side comes within one point, nobody may double.",
    .options = {{.name = "cube",
                 .kind = ply::OptionKind::flag,
                 .help = "play with the doubling cube",
                 .fallback = "false",
                 .title = "Doubling cube"},
                {.name = "match",
                 .kind = ply::OptionKind::integer,
                 .help = "the points that win a match; 0 for one game, for money",
                 .fallback = "0",
                 .max = backgammon::longest_match,
                 .title = "Match length"},
                {.name = "jacoby",
                 .kind = ply::OptionKind::flag,
                 .help = "for money, a gammon counts only once the cube has been turned",
                 .fallback = "false",
                 .title = "Jacoby rule"}},
    .records = backgammon::record_dialect(),
    .bench = {.depth = 3, .positions = {"4HPwATDgc/ABMA w 31", "sGfwATDgc/ABMA b 64"}},
    .max_plies = 20000)
