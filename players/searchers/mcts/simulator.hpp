#pragma once

#include <plyboard/toolkit.hpp>
#include <plyboard/toolkit/guide.hpp>

#include "experience.hpp"
#include "tree.hpp"
#include "tree_lock.hpp"

namespace mcts {

/// How a simulation chooses its way down the tree. The searcher's options explain each.
struct Selection {
  double exploration = 0;
  double rave = 0;
  double playouts = 0;
  ply::toolkit::Guide* guide = nullptr;  ///< takes the place of the evaluator, if there is one
};

/// What one thread keeps from search to search.
struct ThreadMemory {
  ply::toolkit::Evaluator evaluator;
  Experience experience;
  LaterMoves later_moves{};
  ply::Random random{0};
};

/// Runs one thread's simulations. Each goes down the tree, asks a network or else plays out, and
/// carries the result and any new proof back up. Results are the first side's: 1, 0 or -1, or the
/// points won in a game with chance.
class Simulator {
 public:
  /// The tree must stand at the root of `steps`. Gives that its children, if it has none.
  Simulator(Tree& tree, TreeLock& lock, const ply::toolkit::Stepwise& steps, Selection selection,
            ThreadMemory& memory);

  /// Moves a part of the root's priors to a few moves at random, so that self-play tries them.
  void add_noise(std::span<Node> candidates);

  /// One simulation through one of these children of the root, which must not all be proven. The
  /// caller holds the lock.
  void simulate(std::span<Node> candidates);

 private:
  double visit(Node& node);
  double result_below(Node& node);
  double roll(Node& node);
  double decide(Node& node);
  double visit_best_of(const Node& node, std::span<Node> children, Node*& chosen);
  double visit_child(Node& child);
  Node& most_promising(const Node& node, std::span<Node> children) const;
  void credit_later_moves(ply::Side mover, std::span<Node> children, double result);
  double judge_leaf();
  double play_out();
  double ask_network();
  ply::Move likely_step();
  std::vector<double> priors_here();

  bool deserves_children(const Node& leaf) const;
  bool expand(Node& leaf);
  /// Finds out whether the game or the turn ends there. The state is at that node.
  void examine(Node& node);
  void examine_child(Node& child);
  void set_priors(Node& leaf);
  double result_of(const ply::Outcome& outcome) const;

  Tree& tree_;
  TreeLock& lock_;
  const ply::toolkit::Stepwise& steps_;
  Selection selection_;
  ThreadMemory& memory_;
  std::unique_ptr<ply::State> state_;
  bool counts_points_;
  bool has_policy_;
  const ply::ability::Playouts& playouts_;
  ply::toolkit::Playout
      playout_;  // its moves start with those from the root to where the simulation is
};

}  // namespace mcts
