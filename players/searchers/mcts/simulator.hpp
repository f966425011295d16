#pragma once

#include <plyboard/detail/network_evaluator.hpp>

#include "tree.hpp"

namespace mcts {

/// Runs the simulations of one search. Each goes down the tree by UCT, asks a network or
/// else plays on at random, and carries the result and any new proof back up. Results are the first
/// side's: 1, 0 or -1, or the points won in a game with chance.
class Simulator {
 public:
  /// Moves the tree to `state`, and gives the root its children. `network` may be null.
  Simulator(Tree& tree, const ply::State& state, ply::Random& random, double exploration,
            const ply::detail::Network* network);

  /// One simulation through one of these children of the root, which must not all be proven.
  void simulate(std::span<Node> candidates);

 private:
  double visit(Node& node);
  double result_below(Node& node);
  double roll(Node& node);
  double decide(Node& node);
  double visit_child(Node& child);
  Node& most_promising(std::span<Node> children, ply::Side mover, std::uint64_t visits) const;
  double play_out();
  double ask_network();

  bool deserves_children(const Node& leaf) const;
  bool expand(Node& leaf);
  void prove(Node& node);
  void prove_chance(Node& node);
  const Node* best_proven(const Node& node);
  double result_of(const ply::Outcome& outcome) const;

  Tree& tree_;
  std::unique_ptr<ply::State> state_;
  ply::Random& random_;
  double exploration_;
  bool counts_points_;
  std::optional<ply::detail::NetworkEvaluator> network_;
};

}  // namespace mcts
