#include "search/proof_numbers.hpp"

#include <algorithm>
#include <cmath>

#include <plyboard/abilities/history.hpp>

namespace ply {

namespace {

constexpr float settled = INFINITY;

/// About how many more positions must be solved to prove the attacker's win, and to disprove it.
struct ProofNumbers {
  float proof = 1;
  float disproof = 1;

  ProofNumbers swapped_if(bool swaps) const {
    return swaps ? ProofNumbers{disproof, proof} : *this;
  }
};

class ProofNumberSearch {
 public:
  ProofNumberSearch(SolverTeam& team, const State& state, Side attacker, std::size_t mebibytes)
      : team_(team),
        state_(state.clone()),
        attacker_(attacker),
        line_matters_(state.ability<ability::Superko>() != nullptr ||
                      std::ranges::any_of(state.game().capabilities(),
                                          [](const Capability& member) {
                                            return member.name == "repetition" && member.present;
                                          })),
        slots_((mebibytes << 20) / sizeof(Slot)),
        table_(static_cast<Slot*>(std::calloc(slots_, sizeof(Slot))), std::free) {
    if (!table_) throw std::bad_alloc();
  }

  /// Whether the attacker can force a win; none if that is not known.
  std::optional<bool> run() {
    const ProofNumbers numbers = search(1, {settled, settled}, 0);
    if (numbers.proof == 0) return true;
    return numbers.disproof == 0 && !was_cut_short_ ? std::optional(false) : std::nullopt;
  }

  /// What gets the mover the answer, if that is the one that it wants.
  Move move() const { return root_move_; }

 private:
  static constexpr int deepest = 1000;

  struct Slot {
    std::uint64_t key;
    float proof;
    float disproof;
  };
  struct Child {
    Move move;
    std::uint64_t key;
    ProofNumbers numbers;
  };

  // Numbers are taken as the mover sees them: it needs one move to succeed, and fails if all do.
  ProofNumbers search(std::uint64_t key, ProofNumbers thresholds, int depth) {
    const bool defends = state_->to_move() != attacker_;
    const ProofNumbers limit = thresholds.swapped_if(defends);
    std::vector<Child> children = expand(key, depth);
    const auto own = [defends](const Child& child) { return child.numbers.swapped_if(defends); };
    for (;;) {
      Child* best = children.data();
      float second = settled;
      float all_fail = 0;
      for (Child& child : children) {
        all_fail += own(child).disproof;
        if (&child == best) continue;
        second = std::min(second, std::max(own(child).proof, own(*best).proof));
        if (own(child).proof < own(*best).proof) best = &child;
      }
      if (depth == 0) root_move_ = best->move;
      const ProofNumbers here{own(*best).proof, all_fail};
      if (here.proof >= limit.proof || here.disproof >= limit.disproof || is_stopped_) {
        const ProofNumbers found = here.swapped_if(defends);
        slot_of(key) = {key, found.proof, found.disproof};
        return found;
      }
      // Staying a little past the second best spares going to and fro (the 1 + epsilon trick).
      const float room = std::max(limit.disproof - all_fail, own(*best).disproof / 1024);
      const ProofNumbers next{std::min(limit.proof, second * 1.25F + 1),
                              own(*best).disproof + room};
      state_->push(best->move);
      best->numbers = search(best->key, next.swapped_if(defends), depth + 1);
      state_->pop();
    }
  }

  std::vector<Child> expand(std::uint64_t key, int depth) {
    const bool defends = state_->to_move() != attacker_;
    std::vector<Child> children;
    children.reserve(state_->moves().size());
    for (const Move move : state_->moves()) {
      state_->push(move);
      const std::uint64_t own = line_matters_ ? mix(key, state_->hash()) : state_->hash();
      children.push_back({move, own, first_numbers(own, depth)});
      state_->pop();
      if (children.back().numbers.swapped_if(defends).proof == 0) break;
    }
    is_stopped_ = is_stopped_ || !team_.admit(children.size());
    return children;
  }

  ProofNumbers first_numbers(std::uint64_t key, int depth) {
    if (const Slot& slot = slot_of(key); slot.key == key && slot.proof + slot.disproof > 0)
      return {slot.proof, slot.disproof};
    if (const std::optional<Outcome> outcome = state_->outcome())
      return ProofNumbers{0, settled}.swapped_if(outcome->winner != attacker_);
    if (depth >= deepest) return was_cut_short_ = true, ProofNumbers{settled, 0};
    return ProofNumbers{1, static_cast<float>(state_->moves().size())}.swapped_if(
        state_->to_move() != attacker_);
  }

  Slot& slot_of(std::uint64_t key) const { return table_.get()[mix(key) % slots_]; }

  SolverTeam& team_;
  std::unique_ptr<State> state_;
  Side attacker_;
  bool line_matters_;
  std::size_t slots_;
  std::unique_ptr<Slot, decltype(&std::free)> table_;  // pages that are not touched cost nothing
  Move root_move_{};
  bool was_cut_short_ = false;
  bool is_stopped_ = false;
};

}  // namespace

Solution prove_by_numbers(SolverTeam& team, const State& state, std::size_t mebibytes) {
  Solution solution;
  for (const Side attacker : {state.to_move(), opponent(state.to_move())}) {
    ProofNumberSearch search(team, state, attacker, mebibytes);
    const std::optional<bool> wins = search.run();
    const bool is_mover = attacker == state.to_move();
    if (!wins) break;
    if (is_mover && !*wins) continue;
    solution.verdict = is_mover ? Verdict::win : *wins ? Verdict::loss : Verdict::draw;
    solution.move = search.move();
    break;
  }
  return solution;
}

}  // namespace ply
