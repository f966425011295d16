#include "proofs.hpp"

namespace mcts {

namespace {

void prove_chance(Tree& tree, Node& node, const ply::State& state) {
  double sum = 0;
  double weights = 0;
  for (const Node& child : tree.children(node)) {
    const int weight = state.chance_weight(child.move);
    sum += weight * child.value;
    weights += weight;
    node.plies = std::max<std::uint16_t>(node.plies, child.plies_with_move());
  }
  node.value = sum / weights;
  node.proven = true;
}

}  // namespace

// One winning move is proof enough, unless another might win more points.
void prove(Tree& tree, Node& node, const ply::State& state) {
  const bool all_proven =
      std::ranges::all_of(tree.children(node), [](const Node& child) { return child.proven; });
  if (node.chance) {
    if (all_proven) prove_chance(tree, node, state);
    return;
  }
  const Node* best = best_proven(tree, node);
  if (best == nullptr) return;
  if (all_proven || (!state.game().has_chance() && best->value_for(node.mover) > 0)) {
    node.value = best->value;
    node.plies = best->plies_with_move();
    node.proven = true;
  }
}

const Node* best_proven(Tree& tree, const Node& node) {
  const Node* best = nullptr;
  for (const Node& child : tree.children(node)) {
    if (child.proven && (best == nullptr || proves_more(child, *best, node.mover))) best = &child;
  }
  return best;
}

}  // namespace mcts
