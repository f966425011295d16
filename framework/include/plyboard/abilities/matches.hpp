#pragma once

// Games that are played one after another, until a side has enough points.

#include <plyboard/game/rules.hpp>

namespace ply {

struct MatchScore {
  int length = 1;         ///< the points that win the match
  PerSide<int> points{};  ///< with those of the present game, once that is over

  constexpr bool is_decided() const { return points.first >= length || points.second >= length; }
};

}  // namespace ply

namespace ply::ability {

/// A position is of one game, and knows the score. The game loop plays the match: it follows each
/// game with next_game(), and a resignation with concession(). These two are moves that play(),
/// notate(), paths() and read_move() take, and that moves() never lists.
///
///     std::optional<ply::MatchScore> match_score() const;  // none for a game on its own
///     static ply::Move next_game();
///     static ply::Move concession(ply::Side loser, int grade);  // the grade is 1 without Stakes
class Matches {
 public:
  static constexpr std::string_view name = "matches";

  virtual ~Matches() = default;

  virtual std::optional<MatchScore> score(const State& state) const = 0;
  virtual Move next_game() const = 0;
  virtual Move concession(Side loser, int grade) const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS("ability::Matches", rules.match_score(), std::optional<MatchScore>,
                   "std::optional<ply::MatchScore> match_score() const");
    PLYBOARD_NEEDS("ability::Matches", R::next_game(), Move, "static ply::Move next_game()");
    PLYBOARD_NEEDS("ability::Matches", R::concession(Side::first, 1), Move,
                   "static ply::Move concession(ply::Side, int grade)");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct Matches::For final : Matches {
  std::optional<MatchScore> score(const State& state) const override {
    return position_of<R>(state).match_score();
  }
  Move next_game() const override { return R::next_game(); }
  Move concession(Side loser, int grade) const override { return R::concession(loser, grade); }
};

}  // namespace ply::ability

namespace ply {

/// None unless the game is part of a match.
inline std::optional<MatchScore> match_score(const State& state) {
  const auto* matches = state.ability<ability::Matches>();
  return matches != nullptr ? matches->score(state) : std::nullopt;
}

/// Whether this game is over, and its match is not.
inline bool is_between_games(const State& state) {
  const std::optional<MatchScore> score = match_score(state);
  const std::optional<Outcome> outcome = score ? state.outcome() : std::nullopt;
  return outcome && outcome->winner && !score->is_decided();
}

}  // namespace ply
