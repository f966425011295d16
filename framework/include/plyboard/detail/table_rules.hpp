#pragma once

// The seam between the part of making endgame tables that is compiled for each game and the rest.

#include <plyboard/abilities/chance.hpp>
#include <plyboard/abilities/tables.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/detail/board_map.hpp>
#include <plyboard/detail/turns.hpp>

namespace ply::detail {

/// A position and what follows from it, a whole turn at a time. Each node that is `expanded` is
/// followed by all the nodes below it.
struct Expansion {
  struct Node {
    enum class Kind : std::uint8_t { ended, listed, expanded };

    Node() {}  // NOLINT(*-use-equals-default): that would fill the placement with zeros

    Kind kind = Kind::listed;
    Prospect result = Prospect::draw;  ///< for the mover, where the game has ended
    bool is_whole = true;              ///< the placement says all that there is to the position
    std::size_t end = 0;               ///< the first node that is not this one or below it
    Placement placement;
  };

  std::vector<Node> nodes;
  std::deque<MoveList> lists;  ///< kept for their storage
};

/// One game with one set of options. Safe from any thread.
class TableRules {
 public:
  virtual ~TableRules() = default;

  virtual TablePieces pieces() const = 0;
  /// False where a repetition can lose, as tables take endless play for a draw.
  virtual bool knows_draws() const = 0;
  /// False if the placement is no position.
  virtual bool expand(const Placement& placement, Expansion& expansion) const = 0;
  /// False if there is more to the position.
  virtual bool describe(const State& state, Placement& placement) const = 0;
};

template <class R>
concept HasTables =
    !HasChance<R> && !HasSuperko<R> && (HasAbility<R, ability::Tables> || IsOnBoardKit<R>);

template <class R>
class TableRulesFor final : public TableRules {
 public:
  explicit TableRulesFor(const R& start) : start_(start) {}

  TablePieces pieces() const override {
    if constexpr (is_opted_in) {
      return start_.table_pieces();
    } else {
      return kit_table_pieces(start_);
    }
  }

  bool knows_draws() const override {
    if constexpr (HasRepetition<R>) return !HasCycleRule<R> && !start_.repetition().outcome.winner;
    return true;
  }

  bool expand(const Placement& placement, Expansion& expansion) const override {
    expansion.nodes.clear();
    R position = start_;
    if (!set(position, placement)) return false;
    add(position, expansion, 0, 0);
    return true;
  }

  bool describe(const State& state, Placement& placement) const override {
    return describe(position_of<R>(state), placement);
  }

  /// Gives up early if there are more pieces than `most`.
  bool describe(const R& position, Placement& placement, int most = Placement::most_pieces) const {
    placement.mover = position.to_move();
    if constexpr (is_opted_in) {
      return position.list_pieces(placement) && placement.size <= most;
    } else {
      return !is_mid_turn(position) && kit_list_pieces(position, start_, most, placement);
    }
  }

 private:
  using Kind = Expansion::Node::Kind;
  static constexpr bool is_opted_in = HasAbility<R, ability::Tables>;

  static bool set(R& position, const Placement& placement) {
    if constexpr (is_opted_in) {
      return position.set_pieces(placement);
    } else {
      return kit_set_pieces(position, placement);
    }
  }

  // A position that no table can hold, as where a pawn may be taken en passant, is expanded too.
  void add(const R& position, Expansion& expansion, int turns, std::size_t steps) const {
    constexpr int most_turns = 3;
    const std::size_t here = expansion.nodes.size();
    Expansion::Node& node = expansion.nodes.emplace_back();
    node.end = here + 1;
    node.is_whole = describe(position, node.placement);
    if (const std::optional<Outcome> outcome = position.outcome()) return end(node, *outcome);
    if (node.is_whole && turns > 0) return;
    if (turns > most_turns) {
      throw InputError(
          "play leads from the endings to positions that their pieces do not "
          "describe, such as " +
          position.text());
    }
    node.kind = Kind::expanded;
    add_turns(position, expansion, turns + 1, steps);
    expansion.nodes[here].end = expansion.nodes.size();
    if (expansion.nodes.size() == here + 1) end(expansion.nodes[here], no_moves(position));
  }

  void add_turns(const R& position, Expansion& expansion, int turns, std::size_t steps) const {
    require_bounded_turn(steps);
    if (expansion.lists.size() <= steps) expansion.lists.emplace_back();
    MoveList& moves = expansion.lists[steps];
    moves.clear();
    position.moves(moves);
    for (const Move move : moves) {
      R next = position;
      next.play(move);
      is_mid_turn(next) ? add_turns(next, expansion, turns, steps + 1)
                        : add(next, expansion, turns, steps + 1);
    }
  }

  static void end(Expansion::Node& node, const Outcome& outcome) {
    node.kind = Kind::ended;
    node.result = prospect_of(outcome, node.placement.mover);
  }

  R start_;
};

}  // namespace ply::detail

template <class R>
struct ply::ability::Tables::For final : Tables {
  std::unique_ptr<detail::TableRules> rules([[maybe_unused]] const State& start) const override {
    if constexpr (detail::HasTables<R>)
      return std::make_unique<detail::TableRulesFor<R>>(position_of<R>(start));
    return nullptr;
  }
};
