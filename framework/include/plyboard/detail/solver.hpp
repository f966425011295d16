#pragma once

// The seam between the part of the solver that is compiled for each game and the part that is not.

#include <functional>

#include <plyboard/detail/solver_table.hpp>
#include <plyboard/game/game.hpp>

namespace ply::detail {

/// The most that a solver may be asked to look ahead, as each ply takes room on the stack.
inline constexpr Distance longest_proof = 2000;

/// Margins are compared in whole parts of a point, and up to `widest_margin` of those.
inline constexpr int parts_of_a_point = 4;
inline constexpr int widest_margin = 32000;

/// What the threads of one solver have in common. It changes only between questions.
struct SharedSolving {
  SolverTable table;
  const Network* network = nullptr;  ///< orders the moves far from the end
  const Tablebases* tablebases = nullptr;
  /// A win that those promise counts as the end of the game. Otherwise they only rule wins out.
  bool takes_table_wins = false;
  std::atomic<bool> took_table_win = false;
  /// The moves that some thread is searching, for the others to put off. Empty with one thread.
  std::vector<std::atomic<std::uint64_t>> busy{};
};

/// One thread's search for the answer to a question of yes or no.
class Solver {
 public:
  struct Answer {
    /// If within the budget, the win takes at most this long. Otherwise it takes at least this
    /// long.
    Distance distance = never;
    /// What achieves that, if the answer is the one that the side to move wants.
    Move move{};
  };

  struct MarginAnswer {
    int bound = 0;  ///< the mover's margin is at least this if it reaches, and else at most
    Move move{};    ///< that reaches it
  };

  static constexpr std::uint64_t poll_interval = 1024;  // nodes
  /// Called at that interval. Returns false to give up the question.
  using Poll = std::function<bool()>;

  virtual ~Solver() = default;

  /// The game must not be over, and `state` must not change while questions are asked.
  virtual void set_root(const State& state, Poll poll) = 0;
  /// Whether one more visit to some position before the root would end the game.
  virtual bool is_near_repetition() const = 0;
  /// Can `attacker` force a win within `budget` plies, which is from 1 to `longest_proof`? None if
  /// the poll gives up.
  virtual std::optional<Answer> wins_within(Side attacker, Distance budget) = 0;
  /// Can the mover make sure of a margin of `least`? None if the poll gives up, if the game has no
  /// margin, or if some line is longer than `budget`.
  virtual std::optional<MarginAnswer> margin_reaches(int /*least*/, Distance /*budget*/) {
    return std::nullopt;
  }
  virtual std::uint64_t nodes() const = 0;
};

}  // namespace ply::detail
