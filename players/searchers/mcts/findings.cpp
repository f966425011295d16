#include "findings.hpp"

#include "proofs.hpp"

namespace mcts {

namespace {

ply::Finding finding_at(Tree& tree, const Node& node, std::vector<ply::Move> path) {
  ply::Finding finding{.path = std::move(path), .value = node.value_for(node.mover)};
  // A winning move is visited no more once it is proven, and a losing one may have been for long.
  if (const Node* sure = best_proven(tree, node);
      sure != nullptr && sure->value_for(node.mover) > 0) {
    finding.value = sure->value_for(node.mover);
    finding.choices = {{sure->move}};
    return finding;
  }
  for (const Node& child : tree.children(node)) {
    const bool is_lost = child.proven && child.value_for(node.mover) < 0;
    if (child.visits > 1 && !is_lost)
      finding.choices.push_back({child.move, static_cast<std::uint32_t>(child.visits - 1)});
  }
  return finding;
}

}  // namespace

// Breadth first, as the nodes near the root have had the most visits.
std::vector<ply::Finding> findings_in(Tree& tree, int count) {
  constexpr std::uint64_t least_visits = 16;
  std::vector<const Node*> nodes{&tree.root()};
  std::vector<ply::Finding> findings{finding_at(tree, tree.root(), {})};
  for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const Node& child : tree.children(*nodes[parent])) {
      if (std::ssize(findings) > count) return findings;
      if (child.visits < least_visits || child.child_count == 0 || child.chance) continue;
      std::vector<ply::Move> path = findings[parent].path;
      path.push_back(child.move);
      nodes.push_back(&child);
      findings.push_back(finding_at(tree, child, std::move(path)));
    }
  }
  return findings;
}

}  // namespace mcts
