#pragma once

// What a side gives up when it resigns, or loses in another way before the end.

#include "game/result.hpp"

namespace ply {

struct Resignation {
  Side loser = Side::first;
  int grade = 1;

  /// The nearest to `wanted` by which that side can still lose.
  static Resignation offered(const State& state, Side loser, int wanted);
  /// The one that `move` stands for, in a match.
  static std::optional<Resignation> conceded_by(const State& state, Move move);

  int points(const State& state) const;
  /// Whether playing on could win the opponent more.
  bool may_be_refused(const State& state) const;
  /// "a gammon, for 4 points"
  std::string text(const State& state) const;
};

/// The grade that a person means by `name`. Throws InputError.
int grade_named(std::string_view name, const Game& game);

}  // namespace ply
