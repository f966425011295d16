#include "search/quickest_win.hpp"

#include <algorithm>

namespace ply {

namespace {

using detail::Distance;
using detail::never;

class WinInquiry {
 public:
  WinInquiry(SolverTeam& team, const State& state)
      : team_(team),
        mover_(state.to_move()),
        plies_left_(plies_left_in(state)),
        favourite_(state.evaluate().value_or(0) >= 0 ? mover_ : opponent(mover_)),
        winning_move_(state.moves().front()),
        resisting_move_(winning_move_) {
    team.set_root(state);
  }

  Solution run() {
    const Distance farthest = std::min(plies_left_, detail::longest_proof);
    while (soonest_win() <= farthest) {
      const Side side = next_attacker(farthest);
      Bounds& bounds = bounds_[side];
      const std::uint64_t nodes_before = team_.nodes();
      if (!ask(side, std::min(bounds.at_least + bounds.stride, farthest))) return so_far();
      if (bounds.at_most != never) return shortest_win(side);
      adapt_stride(bounds, team_.nodes() - nodes_before);
    }
    Solution solution = so_far();
    if (soonest_win() > plies_left_) {
      solution.verdict = Verdict::draw;
      solution.move = resisting_move_;
    }
    return solution;
  }

 private:
  /// What is known of the distance to one side's win.
  struct Bounds {
    Distance at_least = 1;
    Distance at_most = never;
    Distance stride = 0;  ///< how far past `at_least` the next question goes
    std::uint64_t nodes = 0;
  };

  // The side that the evaluation favours gets most of the work.
  Side next_attacker(Distance farthest) const {
    constexpr std::uint64_t times_as_much = 16;
    const Bounds& favourite = bounds_[favourite_];
    const Bounds& other = bounds_[opponent(favourite_)];
    const bool is_others_turn =
        favourite.at_least > farthest ||
        (other.at_least < favourite.at_least && other.nodes * times_as_much <= favourite.nodes);
    return is_others_turn ? opponent(favourite_) : favourite_;
  }

  Solution shortest_win(Side winner) {
    const Bounds& bounds = bounds_[winner];
    while (bounds.at_least < bounds.at_most) {
      if (!ask(winner, (bounds.at_least + bounds.at_most) / 2)) return so_far();
    }
    Solution solution = so_far();
    solution.verdict = winner == mover_ ? Verdict::win : Verdict::loss;
    solution.plies = bounds.at_most;
    solution.move = winner == mover_ ? winning_move_ : resisting_move_;
    return solution;
  }

  /// False if stopped before the answer.
  bool ask(Side attacker, Distance budget) {
    const std::optional<detail::Solver::Answer> answer = team_.wins_within(attacker, budget);
    if (!answer) return false;
    const bool wins = answer->distance <= budget;
    (wins ? bounds_[attacker].at_most : bounds_[attacker].at_least) = answer->distance;
    if (wins && attacker == mover_) winning_move_ = answer->move;
    if (!wins && attacker != mover_) resisting_move_ = answer->move;
    team_.depth_shown = so_far().depth;
    return true;
  }

  // Once the tree has stopped widening, small steps only repeat the work.
  static void adapt_stride(Bounds& bounds, std::uint64_t nodes) {
    const bool is_widening = nodes > 2 * bounds.nodes;
    bounds.stride =
        is_widening ? bounds.stride / 2 : std::min(2 * bounds.stride + 2, detail::longest_proof);
    bounds.nodes += nodes;
  }

  Distance soonest_win() const { return std::min(bounds_.first.at_least, bounds_.second.at_least); }

  Solution so_far() const {
    Solution solution;
    solution.depth = std::min(soonest_win() - 1, plies_left_);
    return solution;
  }

  SolverTeam& team_;
  Side mover_;
  Distance plies_left_;
  Side favourite_;
  PerSide<Bounds> bounds_;
  Move winning_move_;    // achieves the mover's `at_most`
  Move resisting_move_;  // achieves the opponent's `at_least`
};

}  // namespace

Distance plies_left_in(const State& state) {
  return static_cast<Distance>(std::min(state.game().info().max_plies - std::ssize(state.history()),
                                        std::ptrdiff_t{never - 1}));
}

Solution find_quickest_win(SolverTeam& team, const State& state) {
  return WinInquiry(team, state).run();
}

}  // namespace ply
