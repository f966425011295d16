#pragma once

#include <plyboard/detail/alpha_beta.hpp>

namespace ply::detail {

/// Alpha-beta at the root, where the moves are given, are whole turns, and each keeps its line.
template <class R>
class RootSearch final : public AlphaBeta<R> {
 public:
  using AlphaBeta<R>::AlphaBeta;

  Value search_root(std::span<RootMove> candidates, int depth, Window window) override {
    this->root_depth = depth;
    this->sure_depth = std::min(this->task.sure_depth, depth);
    Node node{{window, depth, 0}, *this->root};
    if (pruning.needs_eval) this->assess(node, {});
    node.was_best = true;
    this->frames[1].cuts = this->frames[2].cuts = 0;
    this->history.note_threats(node.position, 0);
    if (pruning.params.orders_root && !this->root_has_whole_turns) order(candidates.subspan(1));
    Value best = -infinite_value;
    int number = 0;
    for (RootMove& candidate : candidates) {
      if (this->on_root_move) this->on_root_move(candidate.move, number + 1, depth);
      const Value value = search_root_move(node, candidate, number++);
      if (meter.stopped()) break;
      candidate.is_lost = value < -max_evaluation;
      best = std::max(best, value);
      if (value <= node.window.alpha) continue;
      candidate.value = node.window.alpha = value;
      note_line(candidate);
      if (value >= node.window.beta) break;
    }
    return best;
  }

 private:
  using Base = SearchBase<R>;
  using Base::meter;
  using Base::pruning;
  using typename Base::Node;

  // Late moves are reduced, so a good one must not be late only for having been generated late.
  void order(std::span<RootMove> candidates) {
    MovePicker<R> picker(*this->root, this->moves[0], this->hints, this->history, {}, 0);
    auto placed = candidates.begin();
    for (Move move; picker.next(move);) {
      const auto found = std::ranges::find(placed, candidates.end(), move, &RootMove::move);
      if (found != candidates.end()) std::iter_swap(placed++, found);
    }
  }

  Value search_root_move(Node node, RootMove& candidate, int number) {
    const std::uint64_t nodes_before = meter.nodes();
    const auto shifted = [](Value value, Value by) {
      return is_decisive(value) ? value : std::clamp(value + by, -max_evaluation, max_evaluation);
    };
    node.window = {shifted(node.window.alpha, -candidate.bias),
                   shifted(node.window.beta, -candidate.bias)};
    node.window.beta = std::max(node.window.beta, node.window.alpha + 1);
    const Value value = search_turn(node, candidate.move, number);
    candidate.nodes += meter.nodes() - nodes_before;
    return shifted(value, candidate.bias);
  }

  // The root chooses among whole turns, as that is what its lines and limits are given in.
  Value search_turn(const Node& node, Move move, int number) {
    if constexpr (HasSteps<R>) {
      if (this->root_has_whole_turns)
        return search_steps(node, split_turn(node.position, move), number);
    }
    return this->search_move(node, this->describe(node, move, number), 0);
  }

  Value search_steps(const Node& node, MoveSpan steps, int number) {
    if (steps.size() == 1)
      return this->search_move(node, this->describe(node, steps.front(), number), 0);
    return this->after(node, steps.front(), [&](const R& next) {
      return Base::from_child(node, next, node.window, node.depth, [&](const Node& child) {
        this->frames[child.height].eval = no_value;
        this->history.note_threats(child.position, child.height);
        return search_steps(child, steps.subspan(1), number);
      });
    });
  }

  /// For the move that has just been searched: it, and the best play that follows it.
  void note_line(RootMove& candidate) const {
    std::vector<Move>& line = candidate.line;
    line.assign({candidate.move});
    if constexpr (HasSteps<R>) {
      if (this->root_has_whole_turns) line = split_turn(*this->root, candidate.move);
    }
    const MoveSpan rest = this->lines.from(static_cast<int>(line.size()));
    line.insert(line.end(), rest.begin(), rest.end());
    if constexpr (HasSteps<R>) {
      if (this->root_has_whole_turns) line = join_steps(*this->root, line);
    }
  }
};

}  // namespace ply::detail
