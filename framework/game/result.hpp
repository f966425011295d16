#pragma once

#include <string>

#include <plyboard/game/game.hpp>

namespace ply {

/// Why a game stopped. Stores keep the names, never the numbers.
enum class Ending {
  unfinished,
  rules,
  resignation,
  agreement,
  adjudication,
  time,
  illegal_move,
  crash,
  stall,
  flood,
  abandoned,
};

std::string_view name_of(Ending ending);
std::optional<Ending> ending_named(std::string_view name);

/// Whether a player brought this ending about by failing.
constexpr bool is_fault(Ending ending) { return ending >= Ending::time; }

struct GameResult {
  Ending ending = Ending::unfinished;
  std::optional<Side> winner{};
  int points = 0;
  std::string reason{};
  std::optional<Side> at_fault{};
  /// Where the rules ended a game that has a score: the first side's lead, and `40-24` or `B+3.5`.
  std::optional<double> margin{};
  std::string score{};

  static GameResult of(const Outcome& outcome);
  /// Unfinished if the rules have not ended the game.
  static GameResult of(const State& state);
  /// The same, except that a game of a match counts only as part of that.
  static GameResult of_match(const State& state);
  /// `cause` follows the loser's name in the reason.
  static GameResult loss(const GameInfo& game, Side loser, Ending ending, std::string_view cause);

  bool finished() const { return ending != Ending::unfinished; }
  /// `1-0`, `0-1`, `1/2-1/2` or `*`.
  std::string_view marker() const;
  /// "White wins: checkmate".
  std::string sentence(const GameInfo& game) const;
};

}  // namespace ply
