#pragma once

// Games with dice in which a win may count double or treble, and the stake can be raised.

#include <algorithm>

#include <plyboard/game/rules.hpp>

namespace ply {

/// How a game would end if it were played out. A win has a grade: 1 for a plain one, and in
/// backgammon 2 for a gammon and 3 for a backgammon.
struct Odds {
  static constexpr int grades = 3;

  /// The likelihood that a side wins by grade 1 or more, by 2 or more, and by 3.
  PerSide<std::array<double, grades>> wins{};

  static constexpr Odds certain(Side winner, int grade) {
    Odds odds;
    std::fill_n(odds.wins[winner].begin(), std::clamp(grade, 1, grades), 1.0);
    return odds;
  }

  /// What that side can expect where each grade is a point.
  constexpr double points(Side side) const {
    double lead = 0;
    for (int at = 0; at < grades; ++at) lead += wins[side][at] - wins[opponent(side)][at];
    return lead;
  }

  constexpr void add(const Odds& other, double weight) {
    for (const Side side : both_sides) {
      for (int at = 0; at < grades; ++at) wins[side][at] += weight * other.wins[side][at];
    }
  }

  /// Makes an estimate agree with itself, and with the highest grade that `winner` can still reach.
  constexpr void hold_to(Side winner, int highest) {
    for (int at = 1; at < grades; ++at)
      wins[winner][at] = at < highest ? std::min(wins[winner][at], wins[winner][at - 1]) : 0;
  }
};

/// Turns a worth into an equity, in which a plain win at some stake is 1 and a plain loss -1.
struct EquityScale {
  double plain_win = 1;  ///< the worth of these two, for the first side
  double plain_loss = -1;

  constexpr double equity(double worth, Side side) const {
    const double for_first = (2 * worth - plain_win - plain_loss) / (plain_win - plain_loss);
    return side == Side::first ? for_first : -for_first;
  }
  bool operator==(const EquityScale&) const = default;
};

/// What a game calls the parts of its stakes.
struct StakeTerms {
  std::array<std::string_view, Odds::grades> grades{};  ///< such as single, gammon and backgammon
  std::string_view play{};                              ///< other decisions: "chequer play"
  std::string_view stake{};                             ///< decisions on the stake: "cube"
  /// A side may `keep` the stake or `raise` it. Its opponent must then `accept` or `decline`.
  Move keep{};
  Move raise{};
  Move accept{};
  Move decline{};
  /// Those of the game that change only what is at stake. One network serves for all their values.
  std::vector<std::string> options{};
};

}  // namespace ply

namespace ply::ability {

/// A network then learns Odds, and the rules say what those are worth. A worth is for the first
/// side, in any measure that is worth the same in every position of a game: points, or the chances
/// of winning a match. The rules type has these members:
///
///     static const ply::StakeTerms& stake_terms();
///     bool decides_stake() const;             // the moves are two of those in the terms
///     ply::Side roller() const;               // who is on roll, also while the other answers
///     int points_for(int grade) const;        // at the present stake
///     int least_loss(ply::Side loser) const;  // the lowest and the highest grade by which
///     int worst_loss(ply::Side loser) const;  //   that side can still lose
///     double worth_of_win(ply::Side winner, int grade) const;
///     double worth(const ply::Odds&) const;   // once the game is over, whatever the odds
///     std::optional<ply::Odds> known_odds() const;  // by a table, or as the game is played out
///     ply::Odds guess_odds(double points) const;    // with those Odds::points() for the roller
class Stakes {
 public:
  static constexpr std::string_view name = "stakes";

  virtual ~Stakes() = default;

  virtual const StakeTerms& terms() const = 0;
  virtual bool decides_stake(const State& state) const = 0;
  virtual Side roller(const State& state) const = 0;
  virtual int points_for(const State& state, int grade) const = 0;
  virtual int least_loss(const State& state, Side loser) const = 0;
  virtual int worst_loss(const State& state, Side loser) const = 0;
  virtual double worth_of_win(const State& state, Side winner, int grade) const = 0;
  virtual double worth(const State& state, const Odds& odds) const = 0;
  virtual std::optional<Odds> known_odds(const State& state) const = 0;
  virtual Odds guess_odds(const State& state, double points) const = 0;

  /// At the present stake.
  EquityScale scale(const State& state) const {
    return {worth_of_win(state, Side::first, 1), worth_of_win(state, Side::second, 1)};
  }

  template <class R>
  static consteval bool check() {
#define PLYBOARD_STAKES_NEED(...) PLYBOARD_NEEDS("ability::Stakes", __VA_ARGS__)
    PLYBOARD_STAKES_NEED(rules.chance_to_move(), bool, "bool chance_to_move() const");
    PLYBOARD_STAKES_NEED(R::stake_terms(), StakeTerms,
                         "static const ply::StakeTerms& stake_terms()");
    PLYBOARD_STAKES_NEED(rules.decides_stake(), bool, "bool decides_stake() const");
    PLYBOARD_STAKES_NEED(rules.roller(), Side, "ply::Side roller() const");
    PLYBOARD_STAKES_NEED(rules.points_for(1), int, "int points_for(int grade) const");
    PLYBOARD_STAKES_NEED(rules.least_loss(Side::first), int, "int least_loss(ply::Side) const");
    PLYBOARD_STAKES_NEED(rules.worst_loss(Side::first), int, "int worst_loss(ply::Side) const");
    PLYBOARD_STAKES_NEED(rules.worth_of_win(Side::first, 1), double,
                         "double worth_of_win(ply::Side, int grade) const");
    PLYBOARD_STAKES_NEED(rules.worth(Odds{}), double, "double worth(const ply::Odds&) const");
    PLYBOARD_STAKES_NEED(rules.known_odds(), std::optional<Odds>,
                         "std::optional<ply::Odds> known_odds() const");
    PLYBOARD_STAKES_NEED(rules.guess_odds(0.0), Odds, "ply::Odds guess_odds(double) const");
#undef PLYBOARD_STAKES_NEED
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct Stakes::For final : Stakes {
  const StakeTerms& terms() const override { return R::stake_terms(); }
  bool decides_stake(const State& state) const override { return at(state).decides_stake(); }
  Side roller(const State& state) const override { return at(state).roller(); }
  int points_for(const State& state, int grade) const override {
    return at(state).points_for(grade);
  }
  int least_loss(const State& state, Side loser) const override {
    return at(state).least_loss(loser);
  }
  int worst_loss(const State& state, Side loser) const override {
    return at(state).worst_loss(loser);
  }
  double worth_of_win(const State& state, Side winner, int grade) const override {
    return at(state).worth_of_win(winner, grade);
  }
  double worth(const State& state, const Odds& odds) const override {
    return at(state).worth(odds);
  }
  std::optional<Odds> known_odds(const State& state) const override {
    return at(state).known_odds();
  }
  Odds guess_odds(const State& state, double points) const override {
    return at(state).guess_odds(points);
  }

 private:
  static const R& at(const State& state) { return position_of<R>(state); }
};

}  // namespace ply::ability

namespace ply::detail {

template <class R>
concept HasStakes = HasAbility<R, ability::Stakes>;

template <class R>
bool decides_stake([[maybe_unused]] const R& position) {
  if constexpr (HasStakes<R>) return position.decides_stake();
  return false;
}

inline bool is_stake_decision(const State& state) {
  const auto* stakes = state.ability<ability::Stakes>();
  return stakes != nullptr && stakes->decides_stake(state);
}

}  // namespace ply::detail
