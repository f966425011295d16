#pragma once

#include <cmath>

#include <plyboard/detail/network_evaluator.hpp>

#include "learn/examples.hpp"
#include "learn/packed_games.hpp"
#include "network/cell_features.hpp"
#include "network/move_rows.hpp"

namespace ply {

/// A position as a network learns from it.
struct NetworkExample {
  using Input = std::uint16_t;
  static constexpr Input no_cell = UINT16_MAX;

  /// The mover's features, the opponent's, and then each move's two cells as the mover sees them.
  /// Any odds come last, for each of their heads.
  const Input* features = nullptr;
  std::uint16_t own = 0;
  std::uint16_t opposing = 0;
  /// For the mover: points with dice, and otherwise from -1 to 1. Like the next two, it is NaN
  /// where the position says nothing of that.
  float target = NAN;
  float margin = NAN;
  float drawn = NAN;
  Input last_cell = no_cell;  ///< where the move before ended
  std::uint8_t moves = 0;     ///< the one that the search chose, and then a sample of the others
  Finding::Bound bound = Finding::Bound::exact;
  Side mover = Side::first;
  bool has_odds = false;

  static constexpr float certain = UINT16_MAX;
  const Input* odds() const { return features + own + opposing + 2 * moves; }
};

/// A position's target is the lambda-return of TD(lambda): its search score, blended with the
/// scores that came after it and with the game's result.
struct TargetSettings {
  /// Each later score counts this much less than the one before, down to the result.
  double lambda = 0;
  double result_share = 0;  ///< that the result has besides
  double margin_share = 0;  ///< of the result, in a game that ends with a score
  /// With Stakes, its odds take the place of the scores. Without it, only results count.
  const detail::Network* teacher = nullptr;
};

/// Takes the positions of a game and of its findings. A value is learnt only from quiet ones that a
/// side's move led to, as no others are ever evaluated. For one thread.
class NetworkExampleMaker {
 public:
  /// Both must outlive this.
  NetworkExampleMaker(const GameSetup& game, const Inputs& inputs);

  /// Throws InputError.
  void add(const PackedGame& game, TargetSettings settings, bool is_held_out,
           Examples<NetworkExample>& examples);

 private:
  void add_with_scores(const PackedGame& game, TargetSettings settings, bool is_held_out,
                       Examples<NetworkExample>& examples);
  void add_with_odds(const PackedGame& game, TargetSettings settings, bool is_held_out,
                     Examples<NetworkExample>& owner);
  void add_finding(const PackedFinding& finding, TargetSettings settings, State& state,
                   Examples<NetworkExample>& examples);
  /// By its share of the visits; none if there are none.
  std::optional<std::size_t> draw_choice(const PackedFinding& finding);
  /// `choice` is a place among the legal moves.
  NetworkExample example_of(const State& state, std::optional<std::size_t> choice,
                            Examples<NetworkExample>& owner, const Odds* odds = nullptr);
  std::uint16_t append_features(Side side);
  std::uint8_t append_moves(const State& state, std::size_t choice);
  NetworkExample::Input last_cell_for(Side mover, const State& before, Move move);

  const GameSetup& game_;
  const Inputs& inputs_;
  MoveRows rows_;
  detail::MoveEndsCache ends_;
  std::optional<detail::CellFeatures> cells_;
  std::optional<detail::NetworkEvaluator> teacher_;
  Random random_{0};
  std::vector<std::uint64_t> words_;
  std::vector<std::uint16_t> features_;
  std::vector<Move> moves_;
};

}  // namespace ply
