#include "simulator.hpp"

#include <cmath>

#include "proofs.hpp"

namespace mcts {

namespace {

// Bounds the nodes that one simulation adds on average, however wide the game.
constexpr std::size_t children_per_visit = 8;
// What a move has done elsewhere counts as this many simulations, until it has some of its own.
constexpr float weight_of_experience = 8;
// First-play urgency: with a policy, a move that has not been tried seems this much worse than
// those that have.
constexpr float doubt_of_the_untried = 0.15F;

}  // namespace

Simulator::Simulator(Tree& tree, TreeLock& lock, const ply::toolkit::Stepwise& steps,
                     Selection selection, ThreadMemory& memory)
    : tree_(tree),
      lock_(lock),
      steps_(steps),
      selection_(selection),
      memory_(memory),
      state_(steps.root().clone()),
      counts_points_(state_->game().has_chance()),
      has_policy_(selection.guide != nullptr || memory.evaluator.has_policy()),
      playouts_(*state_->ability<ply::ability::Playouts>()) {
  if (tree_.root().child_count == 0) expand(tree_.root());
  for (Node& child : tree_.children(tree_.root())) {
    if (!child.is_examined) examine_child(child);
  }
}

void Simulator::add_noise(std::span<Node> candidates) {
  constexpr int lucky_moves = 4;
  constexpr float share = 0.25F;
  for (Node& candidate : candidates) candidate.prior *= 1 - share;
  for (int drawn = 0; drawn < lucky_moves; ++drawn)
    candidates[memory_.random.below(candidates.size())].prior += share / lucky_moves;
}

void Simulator::simulate(std::span<Node> candidates) {
  memory_.later_moves.clear();
  playout_.moves.clear();
  Node& root = tree_.root();
  Node* chosen = nullptr;
  root.take_in(visit_best_of(root, candidates, chosen));
}

double Simulator::visit(Node& node) {
  if (!node.is_examined) examine(node);
  if (node.proven) return node.value;
  ++node.visitors;
  const double result = result_below(node);
  --node.visitors;
  node.take_in(result);
  return node.proven ? node.value : result;
}

double Simulator::result_below(Node& node) {
  if (node.child_count == 0) {
    if (!deserves_children(node) || !expand(node)) return judge_leaf();
    prove(tree_, node, *state_);
    if (node.proven) return node.value;
  }
  return node.chance ? roll(node) : decide(node);
}

double Simulator::roll(Node& node) {
  Node& child =
      *std::ranges::find(tree_.children(node), state_->random_move(memory_.random), &Node::move);
  const double result = visit_child(child);
  if (child.proven) prove(tree_, node, *state_);
  return result;
}

// Simulations go only where something is left to learn, but the mover would rather take a proven
// result than a worse prospect.
double Simulator::decide(Node& node) {
  Node* child = nullptr;
  const double result = visit_best_of(node, tree_.children(node), child);
  if (child->proven) prove(tree_, node, *state_);
  const Node* sure = best_proven(tree_, node);
  const bool prefers_sure =
      sure != nullptr && sure->value_for(node.mover) > child->value_for(node.mover);
  return prefers_sure ? sure->value : result;
}

double Simulator::visit_best_of(const Node& node, std::span<Node> children, Node*& chosen) {
  chosen = &most_promising(node, children);
  playout_.moves.push_back({chosen->move, node.mover});
  const double result = visit_child(*chosen);
  if (selection_.rave > 0) {
    memory_.later_moves.add({chosen->move, node.mover});
    credit_later_moves(node.mover, children, result);
  }
  return result;
}

double Simulator::visit_child(Node& child) {
  state_->push(child.move);
  const double result = visit(child);
  state_->pop();
  return result;
}

// PUCT, among the moves that are not proven. By RAVE, a move's own mean takes
// over from its AMAF one as its visits grow.
Node& Simulator::most_promising(const Node& node, std::span<Node> children) const {
  const float sign = node.mover == ply::Side::first ? 1 : -1;
  const auto curiosity =
      static_cast<float>(selection_.exploration * std::sqrt(static_cast<double>(node.visits + 1)));
  const float untried = sign * static_cast<float>(node.value) - doubt_of_the_untried;
  const auto rave = static_cast<float>(selection_.rave);
  Node* best = children.data();
  float best_bound = std::numeric_limits<float>::lowest();
  for (Node& child : children) {
    if (child.proven) continue;
    const auto visits = static_cast<float>(child.visits);
    const bool is_untried = rave == 0 && child.visits + child.visitors == 0;
    if (is_untried && !has_policy_) return child;
    const float amaf_weight = child.amaf_visits * rave / (child.amaf_visits + rave);
    // Another thread's simulation counts as a loss until it is back, so that threads spread out.
    const auto visitors = static_cast<float>(child.visitors);
    const float total =
        sign * (visits * static_cast<float>(child.value) + amaf_weight * child.amaf) - visitors;
    const float mean = is_untried ? untried : total / (visits + amaf_weight + visitors);
    const float bound = mean + curiosity * child.prior / (visits + visitors + 1);
    if (bound > best_bound) {
      best = &child;
      best_bound = bound;
    }
  }
  return *best;
}

void Simulator::credit_later_moves(ply::Side mover, std::span<Node> children, double result) {
  for (Node& child : children) {
    if (!memory_.later_moves.has(child.move, mover)) continue;
    child.amaf += (static_cast<float>(result) - child.amaf) / ++child.amaf_visits;
  }
}

double Simulator::judge_leaf() {
  const Unlocked meanwhile(lock_);
  if (selection_.playouts == 0) return ask_network();
  const double played = play_out();
  return selection_.playouts == 1 ? played : std::lerp(ask_network(), played, selection_.playouts);
}

double Simulator::play_out() {
  const std::size_t in_tree = playout_.moves.size();
  playouts_.play_out(*state_, memory_.experience.guide(), memory_.random, playout_);
  const double result = result_of(playout_.outcome);
  memory_.experience.learn(playout_.moves, result);
  for (std::size_t at = playout_.moves.size(); at-- > in_tree;)
    memory_.later_moves.add(playout_.moves[at]);
  return result;
}

// A network has learnt from positions between turns, so a turn is first finished somehow.
double Simulator::ask_network() {
  int steps = 0;
  for (; steps_.is_mid_turn(*state_) && !state_->moves().empty(); ++steps)
    state_->push(likely_step());
  const double value = selection_.guide != nullptr && !state_->outcome()
                           ? selection_.guide->value(*state_)
                           : memory_.evaluator.value(*state_).value_or(0);
  const double result = state_->to_move() == ply::Side::first ? value : -value;
  for (; steps > 0; --steps) state_->pop();
  return result;
}

ply::Move Simulator::likely_step() {
  if (!has_policy_) return state_->random_move(memory_.random);
  const std::vector<double> priors = priors_here();
  return state_->moves()[std::ranges::max_element(priors) - priors.begin()];
}

std::vector<double> Simulator::priors_here() {
  return selection_.guide != nullptr ? selection_.guide->priors(*state_)
                                     : memory_.evaluator.priors(*state_);
}

// A network would say the same of a leaf each time.
bool Simulator::deserves_children(const Node& leaf) const {
  if (has_policy_ && selection_.playouts == 0) return leaf.visits > 0;
  return leaf.visits > 0 && leaf.visits * children_per_visit >= state_->moves().size();
}

bool Simulator::expand(Node& leaf) {
  if (state_->moves().empty()) throw std::logic_error("a position that had moves now has none");
  if (!tree_.expand(leaf, state_->moves())) return false;
  leaf.mover = state_->to_move();
  leaf.chance = state_->chance_to_move();
  const std::span<Node> children = tree_.children(leaf);
  set_priors(leaf);
  // Of equal children the first is chosen, which must not favour the game's own order.
  for (std::size_t left = children.size(); left > 1 && !has_policy_; --left) {
    std::swap(children[left - 1].move, children[memory_.random.below(left)].move);
  }
  for (Node& child : children) {
    const float merit = memory_.experience.merit(child.move, leaf.mover);
    child.amaf = static_cast<float>(leaf.value) + (leaf.mover == ply::Side::first ? merit : -merit);
    child.amaf_visits = weight_of_experience;
    // A policy leaves most moves untried, and to look at each would cost far more than it does.
    if (!has_policy_) examine_child(child);
  }
  return true;
}

void Simulator::examine(Node& node) {
  node.is_examined = true;
  node.mid_turn = steps_.is_mid_turn(*state_);
  if (const std::optional<ply::Outcome> outcome = state_->outcome()) {
    node.value = result_of(*outcome);
    node.proven = true;
  }
}

void Simulator::examine_child(Node& child) {
  state_->push(child.move);
  examine(child);
  state_->pop();
}

void Simulator::set_priors(Node& leaf) {
  const std::span<Node> children = tree_.children(leaf);
  for (Node& child : children) child.prior = 1 / static_cast<float>(children.size());
  if (!has_policy_ || leaf.chance) return;
  const std::vector<double> priors = priors_here();
  for (std::size_t at = 0; at < children.size(); ++at)
    children[at].prior = static_cast<float>(priors[at]);
}

double Simulator::result_of(const ply::Outcome& outcome) const {
  if (!outcome.winner) return 0;
  const int won = counts_points_ ? outcome.points : 1;
  return outcome.winner == ply::Side::first ? won : -won;
}

}  // namespace mcts
