#pragma once

#include <cmath>

#include <plyboard/detail/win_search.hpp>

namespace ply::detail {

/// Adds the question of the final margin: alpha-beta to the end of the game, in a null window. A
/// value is in parts of a point, for the mover. It is a lower bound if it reaches what was asked
/// for, and otherwise an upper bound.
template <class R>
class MarginSearch final : public WinSearch<R> {
  using Base = SolverBase<R>;
  using Base::shared, Base::stopped, typename Base::Level;
  using MarginAnswer = Solver::MarginAnswer;

 public:
  using WinSearch<R>::WinSearch;

  std::optional<MarginAnswer> margin_reaches(int least, Distance budget) override {
    this->begin_question();
    budget_ = budget;
    const auto search_from = [&](const R& position, int height) {
      const Node node{position, least, height, 0, this->level_at(height)};
      if (!generate(node)) throw std::logic_error("a turn was begun that cannot be finished");
      const std::uint64_t key = this->key_at(position, 0);
      return search_and_remember(node, key, shared.table.find(key));
    };
    MarginAnswer answer = search_from(*this->root, 0);
    answer.move = this->finish_turn(answer.move, [&](const R& position, int height) {
      return search_from(position, height).move;
    });
    return stopped ? std::nullopt : std::optional(answer);
  }

 private:
  static constexpr bool has_hints = HasMarginHints<R> && !HasSteps<R> && !Base::looks_back;
  // In moves left. Below the first, sorting costs more than it saves; below the second, the table.
  static constexpr int least_to_sort = 5;
  static constexpr int least_to_remember = 7;
  static constexpr int effort_to_look_ahead = 6;
  // Beside the game's promise(): what its own order counts for, and what the network does.
  static constexpr int rank_per_place = 10;
  static constexpr int network_percent = 50;
  static constexpr int zero_in_table = 0x8000;

  struct Node {
    const R& position;
    int least;
    int height;  // moves from the root
    int ply;     // whole turns from the root
    Level& level;
  };

  int search(const Node& node) {
    this->count_node();
    if constexpr (has_hints) {
      if (const std::optional<int> known = by_bounds(node.position, node.least)) return *known;
      if (node.position.moves_left() < least_to_remember)
        return search_near_end(node.position, node.least, node.height);
    } else if (!is_mid_turn(node.position) && this->outcome_at(node.position, node.ply)) {
      return final_value(node.position);
    }
    if (node.ply >= budget_) stopped = true;
    if (stopped) return 0;
    const std::uint64_t key = this->key_at(node.position, node.ply);
    shared.table.prefetch(key);
    if (!generate(node)) return final_value(node.position);
    const Proof proof = shared.table.find(key);
    if (proof.at_least - zero_in_table >= node.least) return proof.at_least - zero_in_table;
    if (proof.at_most - zero_in_table < node.least) return proof.at_most - zero_in_table;
    return search_and_remember(node, key, proof).bound;
  }

  MarginAnswer search_and_remember(const Node& node, std::uint64_t key, Proof proof) {
    const std::uint64_t nodes_before = this->node_count;
    const MarginAnswer answer = search_moves(node, key, proof);
    if (stopped) return answer;
    const bool reaches = answer.bound >= node.least;
    (reaches ? proof.at_least : proof.at_most) = answer.bound + zero_in_table;
    this->remember(key, proof, reaches ? &answer.move : nullptr, node.level, nodes_before);
    return answer;
  }

  MarginAnswer search_moves(const Node& node, std::uint64_t key, Proof known) {
    if (node.level.moves.list.size() > 1) {
      const bool looks_ahead =
          Base::can_look_ahead && Base::is_above(node.level, effort_to_look_ahead);
      if (looks_ahead) this->prefetch_moves(node.position, node.level, 0);
      rank_moves(node, known);
      if (const std::optional<MarginAnswer> proved = looks_ahead ? proved_move(node) : std::nullopt)
        return *proved;
      this->rank_by_network(node.position, node.level, network_percent);
    }
    MarginAnswer best{-widest_margin, node.level.moves.list[0]};
    this->any_move(node.level, key, [&](Move move) {
      const int value = search_move(node, move);
      if (value > best.bound) best = {value, move};
      return value >= node.least;
    });
    return best;
  }

  int search_move(const Node& node, Move move) {
    R next = node.position;
    next.play(move);
    const bool same_mover = next.to_move() == node.position.to_move();
    const int value =
        search({next, same_mover ? node.least : 1 - node.least, node.height + 1,
                node.ply + (is_mid_turn(next) ? 0 : 1), this->level_at(node.height + 1)});
    return same_mover ? value : -value;
  }

  void rank_moves(const Node& node, Proof known) {
    node.level.moves.rank_by([&](Move move) {
      if (known.has_move != 0 && known.move == fingerprint(move)) return Base::first_rank;
      if constexpr (has_hints) return rank_by_promise(node.position, move);
      return rank_by_scores(node.position, move);
    });
  }

  /// Follows prefetch_moves().
  std::optional<MarginAnswer> proved_move(const Node& node) const {
    for (std::size_t i = 0; i < node.level.ahead.size(); ++i) {
      const Proof proof = shared.table.find(node.level.ahead[i].key);
      const int value = node.level.ahead[i].mover == node.position.to_move()
                            ? proof.at_least - zero_in_table
                            : zero_in_table - proof.at_most;
      if (value >= node.least) return MarginAnswer{value, node.level.moves.list[i]};
    }
    return std::nullopt;
  }

  [[gnu::flatten]] static int rank_by_promise(const R& position, Move move) {
    R next = position;
    next.play(move);
    return next.to_move() == position.to_move() ? next.promise() : -next.promise();
  }

  static int rank_by_scores(const R& position, Move move) {
    constexpr int for_keeping_the_turn = 200;
    R next = position;
    next.play(move);
    const PerSide<double> scores = next.scores();
    const Side mover = position.to_move();
    return order_hint(position, move) + (next.to_move() == mover ? for_keeping_the_turn : 0) +
           static_cast<int>(100 * (scores[mover] - scores[opponent(mover)]));
  }

  /// Most nodes are here, so it keeps nothing, and bounds settle what they can without a call.
  [[gnu::flatten]] int search_near_end(const R& position, int least, int height) {
    RankedMoves& moves = this->level_at(height).moves;
    moves.list.clear();
    position.ordered_moves(moves.list);
    const std::size_t count = moves.list.size();
    if (count == 0) return final_value(position);
    const bool sorts = count > 1 && position.moves_left() >= least_to_sort;
    if (sorts) {
      int place = 0;
      moves.rank_by(
          [&](Move move) { return rank_by_promise(position, move) - rank_per_place * place++; });
    }
    int best = -widest_margin;
    for (std::size_t tried = 0; tried < count && best < least; ++tried) {
      R next = position;
      next.play(sorts ? moves.pick(tried) : moves.list[tried]);
      this->count_node();
      const bool same_mover = next.to_move() == position.to_move();
      const int wanted = same_mover ? least : 1 - least;
      const std::optional<int> known = by_bounds(next, wanted);
      const int value = known ? *known : search_near_end(next, wanted, height + 1);
      best = std::max(best, same_mover ? value : -value);
    }
    return best;
  }

  static std::optional<int> by_bounds(const R& position, int least) {
    static_assert(parts_of_a_point == 4);
    const MarginBounds bounds = position.margin_bounds((least + 3) >> 2);  // rounded up
    if (bounds.at_most * parts_of_a_point < least) return bounds.at_most * parts_of_a_point;
    if (bounds.at_least * parts_of_a_point >= least) return bounds.at_least * parts_of_a_point;
    return std::nullopt;
  }

  /// False if there is no move.
  bool generate(const Node& node) {
    MoveList& list = node.level.moves.list;
    list.clear();
    if constexpr (has_hints) {
      node.position.ordered_moves(list);
    } else {
      node.position.moves(list);
      this->remove_forbidden(node.position, node.ply, list);
    }
    if (node.height == 0) this->remove_images(list);
    return !list.empty();
  }

  [[gnu::noinline]] int final_value(const R& position) {
    const PerSide<double> scores = position.scores();
    const double parts =
        parts_of_a_point * (scores[position.to_move()] - scores[opponent(position.to_move())]);
    if (std::abs(parts) < widest_margin) return static_cast<int>(std::lround(parts));
    stopped = true;
    return 0;
  }

  Distance budget_ = 0;
};

}  // namespace ply::detail
