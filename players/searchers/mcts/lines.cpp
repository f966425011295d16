#include "lines.hpp"

#include <algorithm>
#include <cmath>

namespace mcts {

namespace {

using Nodes = std::vector<const Node*>;

Nodes addresses_of(std::span<const Node> nodes) {
  Nodes addresses;
  for (const Node& node : nodes) addresses.push_back(&node);
  return addresses;
}

// A mean of few visits may be luck, so visits count first.
bool promises_more(const Node& one, const Node& other, ply::Side mover) {
  return std::pair(one.visits, one.value_for(mover)) >
         std::pair(other.visits, other.value_for(mover));
}

// A proven move gets no more visits, so only its value can be compared with the others.
const Node& best_of(const Nodes& nodes, ply::Side mover) {
  const Node* sure = nullptr;
  const Node* open = nullptr;
  for (const Node* node : nodes) {
    const Node*& best = node->proven ? sure : open;
    const auto is_better = node->proven ? proves_more : promises_more;
    if (best == nullptr || is_better(*node, *best, mover)) best = node;
  }
  if (sure == nullptr || open == nullptr) return *(sure == nullptr ? open : sure);
  const double value = sure->value_for(mover);
  if (value == open->value_for(mover)) return value >= 0 ? *sure : *open;
  return value > open->value_for(mover) ? *sure : *open;
}

// Ends at a roll, as no one outcome of it is expected.
std::vector<ply::Move> line_from(Tree& tree, const Node& first) {
  std::vector<ply::Move> moves{first.move};
  for (const Node* node = &first; node->child_count > 0 && !node->chance;) {
    node = &best_of(addresses_of(tree.children(*node)), node->mover);
    moves.push_back(node->move);
  }
  return moves;
}

// Where a game's only evaluation is its network, both searchers give scores on that one's scale.
double hundredths_of(double value, const ply::State& root) {
  const ply::Game& game = root.game();
  if (game.has_chance() || game.has_evaluation() || !root.evaluate()) return 100 * value;
  constexpr double surest = 0.999;
  return game.info().winning_lead * std::atanh(std::clamp(value, -surest, surest)) /
         std::atanh(0.5);
}

ply::Score score_of(const Node& node, ply::Side mover, const ply::State& root) {
  const double value = node.value_for(mover);
  if (!node.proven || value == 0 || root.game().has_chance())
    return {static_cast<int>(std::lround(hundredths_of(value, root)))};
  const int plies = node.plies_with_move();
  return ply::Score::mate_in(value > 0 ? plies : -plies);
}

}  // namespace

std::vector<ply::Line> best_lines(Tree& tree, std::span<const Node> candidates, std::size_t count,
                                  const ply::State& root) {
  const ply::Side mover = tree.root().mover;
  std::vector<ply::Line> lines;
  for (Nodes left = addresses_of(candidates); lines.size() < count && !left.empty();) {
    const Node& best = best_of(left, mover);
    lines.push_back({.score = score_of(best, mover, root),
                     .moves = line_from(tree, best),
                     .visits = best.visits});
    std::erase(left, &best);
  }
  return lines;
}

}  // namespace mcts
