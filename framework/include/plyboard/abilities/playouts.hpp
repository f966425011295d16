#pragma once

// Playouts: quick games to the end, by which Monte Carlo search judges a position.

#include <algorithm>

#include <plyboard/abilities/chance.hpp>
#include <plyboard/abilities/endings.hpp>
#include <plyboard/abilities/steps.hpp>

namespace ply::toolkit {

/// What steers a playout away from pure chance. Its tables are by slot_of().
struct PlayoutGuide {
  static constexpr std::size_t slots = 1 << 14;

  /// The same in every position. The two sides' slots for a move differ in the lowest bit.
  static constexpr std::size_t slot_of(Move move, Side side) {
    return ((move.bits + 1) * 0x9e3779b97f4a7c15 >> 51) << 1 | static_cast<std::size_t>(side);
  }

  /// Each move is the one with the most merit among this many, drawn at random.
  int draws = 1;
  std::vector<float> merits = std::vector<float>(slots);
  /// To the other side's move in that slot. One that can be played, is.
  std::vector<Move> replies = std::vector<Move>(slots, null_move);
};

struct PlayoutMove {
  Move move;
  Side side;
};

struct Playout {
  std::vector<PlayoutMove> moves{};  ///< of the sides and not of chance, step by step
  Outcome outcome{};
  MoveList scratch{};
};

}  // namespace ply::toolkit

namespace ply::ability {

/// Random play tells nothing in some games: in Go, it fills the eyes that keep a group alive. Such
/// a game lists the moves that a playout is to choose among, with one more member:
///
///     void playout_moves(ply::MoveList&, ply::Move last) const;
///
/// `last` led here, or is `null_move`. The moves must be among moves(). With none, all of those are
/// taken.
class PlayoutPolicy {
 public:
  static constexpr std::string_view name = "playout_policy";

  virtual ~PlayoutPolicy() = default;

  /// Adds them to `list`. In a game with steps, `state` must be one that goes step by step.
  virtual void moves(const State& state, MoveList& list) const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS("ability::PlayoutPolicy", rules.playout_moves(detail::a<MoveList>(), Move{}),
                   void, "void playout_moves(ply::MoveList&, ply::Move last) const");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct PlayoutPolicy::For final : PlayoutPolicy {
  void moves(const State& state, MoveList& list) const override {
    position_of<R>(state).playout_moves(
        list, state.history().empty() ? null_move : state.history().back());
  }
};

/// Every game has this, without opting in. It is compiled on the rules type and keeps no history,
/// so it knows nothing of repetition or superko, and calls a very long game a draw.
class Playouts {
 public:
  using Playout = toolkit::Playout;
  using PlayoutGuide = toolkit::PlayoutGuide;

  static constexpr std::string_view name = "playouts";

  virtual ~Playouts() = default;

  /// Plays from the position of `state` to the end, and adds the moves to those in `playout`. The
  /// last that it already has is taken to have led to that position.
  virtual void play_out(const State& state, const PlayoutGuide& guide, Random& random,
                        Playout& playout) const = 0;

  template <class R>
  struct For;
};

template <class R>
struct Playouts::For final : Playouts {
  void play_out(const State& state, const PlayoutGuide& guide, Random& random,
                Playout& playout) const override {
    constexpr int most_plies = 1000;
    R position = position_of<R>(state);
    for (int left = std::min(state.game().info().max_plies, most_plies); left > 0;) {
      if (const std::optional<Outcome> outcome = detail::outcome_of(position)) {
        playout.outcome = *outcome;
        return;
      }
      if (!list_choices(position, playout)) {
        playout.outcome = detail::no_moves(position);
        return;
      }
      if (detail::chance_to_move(position)) {
        position.play(roll(position, playout.scratch, random));
      } else {
        const Side mover = position.to_move();
        playout.moves.push_back({choose(mover, playout, guide, random), mover});
        position.play(playout.moves.back().move);
      }
      if (!detail::is_mid_turn(position)) --left;
    }
    playout.outcome = Outcome::draw("move limit");
  }

 private:
  static bool list_choices(const R& position, Playout& playout) {
    playout.scratch.clear();
    if constexpr (HasAbility<R, PlayoutPolicy>) {
      if (!detail::chance_to_move(position))
        position.playout_moves(playout.scratch,
                               playout.moves.empty() ? null_move : playout.moves.back().move);
    }
    if (playout.scratch.empty()) position.moves(playout.scratch);
    return !playout.scratch.empty();
  }

  static Move roll(const R& position, const MoveList& rolls, Random& random) {
    std::int64_t total = 0;
    for (const Move one : rolls) total += detail::chance_weight(position, one);
    auto left = static_cast<std::int64_t>(random.below(total));
    for (const Move one : rolls) {
      left -= detail::chance_weight(position, one);
      if (left < 0) return one;
    }
    return rolls[0];
  }

  static Move choose(Side mover, const Playout& playout, const PlayoutGuide& guide,
                     Random& random) {
    const MoveList& choices = playout.scratch;
    if (!playout.moves.empty()) {
      const auto [last, side] = playout.moves.back();
      const Move reply = guide.replies[PlayoutGuide::slot_of(last, side)];
      if (reply != null_move && std::ranges::find(choices, reply) != choices.end()) return reply;
    }
    const auto merit = [&](Move move) { return guide.merits[PlayoutGuide::slot_of(move, mover)]; };
    Move best = choices[random.below(choices.size())];
    for (int drawn = 1; drawn < guide.draws; ++drawn) {
      const Move other = choices[random.below(choices.size())];
      best = merit(other) > merit(best) ? other : best;
    }
    return best;
  }
};

}  // namespace ply::ability
