#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <plyboard/detail/abilities.hpp>
#include <plyboard/detail/move_ends.hpp>

namespace ply::detail {

class CellFeatures;
class Network;
class Policy;
class Sums;

/// Evaluates positions with one network, on one thread. It works from the last position that it
/// evaluated, so it costs least when they are alike. A position is a rules type, or
/// for evaluate() alone a State.
class NetworkEvaluator {
 public:
  /// `network` must outlive this, and fit the positions.
  explicit NetworkEvaluator(const Network& network);
  NetworkEvaluator(const NetworkEvaluator&) = delete;
  NetworkEvaluator& operator=(const NetworkEvaluator&) = delete;
  ~NetworkEvaluator();

  const Network& network() const { return network_; }
  /// If the network reads the view: from now on it reads the cells of positions with the options of
  /// `like` from their bytes, wherever that can be done.
  void read_cells_like(const State& like);

  /// False where the game prefers its own evaluation, or did when the network was trained.
  template <class R>
  bool judges(const R& position) {
    if constexpr (std::same_as<R, State>) {
      return judges_state(position);
    } else {
      if constexpr (HasEarlierFeatures<R>) {
        if (const std::optional<std::size_t> set = earlier_set<R>())
          return !position.is_beyond_earlier(*set);
      }
      return !prefers_own_evaluation(position);
    }
  }

  /// With push() and pop(), spares listing the features of a game that can tell their changes.
  template <class R>
  void reset(const R& root) {
    top_ = 0;
    if (follows_moves<R>()) list(root);
  }

  template <class R>
  void push([[maybe_unused]] const R& before, [[maybe_unused]] Move move,
            [[maybe_unused]] const R& after) {
    if constexpr (HasChangeFeatures<R>) {
      if (!follows_moves<R>()) return;
      top_ += 2 * words_;
      if (stack_.size() < top_ + 2 * words_) stack_.resize(2 * top_);
      if (HasPlayNull<R> && move == null_move) return list(after);
      std::copy_n(&stack_[top_ - 2 * words_], 2 * words_, &stack_[top_]);
      for (const Side side : both_sides) {
        Features features = seen_by(side);
        before.change_features(move, side, features);
      }
    }
  }

  template <class R>
  void pop() {
    if (follows_moves<R>()) top_ -= 2 * words_;
  }

  /// For the mover, where `unit` stands for a hundred hundredths.
  template <class R>
  int evaluate(const R& position, int unit = 100) {
    if (!follows_moves<R>()) list(position);
    return run(position.to_move(), unit);
  }

  /// For a game with Stakes, where `roller` is about to roll. Unless the network has_odds(), only
  /// the points that the roller can expect are known.
  bool has_odds() const { return has_odds_; }
  template <class R>
  Odds odds(const R& position, Side roller) {
    points(position, roller, 1);
    return odds_of_last_run(roller);
  }
  template <class R>
  double points(const R& position, Side roller, int unit) {
    if (!follows_moves<R>()) list(position);
    return static_cast<double>(run(roller, unit)) / unit;
  }

  bool has_policy() const { return policy_ != nullptr; }

  /// By the policy, for each move: the logarithm of its odds, times `merit_unit`. `last_cell` is
  /// where the move before ended. They last until the next call.
  template <class R>
  std::span<const int> merits(const R& position, MoveSpan moves,
                              int last_cell = MoveEnds::nowhere) {
    if (!follows_moves<R>()) list(position);
    move_ends_.resize(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i) move_ends_[i] = ends_of(position, moves[i]);
    return run_policy(position.to_move(), last_cell);
  }
  static constexpr int merit_unit = 512;

  /// For a network with a policy.
  template <class R>
  MoveEnds ends_of(const R& position, Move move) {
    return known_ends_.of(position, move);
  }

  /// For the position that was last evaluated or ranked.
  const Sums& sums() const { return *sums_; }

  /// Both sides' features, the first side's words and then the second's.
  std::span<const std::uint64_t> features() const { return {&stack_[top_], 2 * words_}; }

 private:
  template <class R>
  bool follows_moves() {
    return HasChangeFeatures<R> && !reads_view_ && !earlier_set<R>();
  }

  /// Which of the game's earlier sets of features the network has, if any.
  template <class R>
  std::optional<std::size_t> earlier_set() {
    if constexpr (HasEarlierFeatures<R>) {
      if (!std::exchange(knows_set_, true)) earlier_set_ = place_among(R::earlier_feature_sets());
      return earlier_set_;
    }
    return std::nullopt;
  }

  Features seen_by(Side side) {
    return Features({&stack_[top_ + (side == Side::first ? 0 : words_)], words_});
  }

  template <class R>
  void list(const R& position) {
    if constexpr (HasPlainBytes<R>) {
      if (cells_ && list_cells(bytes_of(position), position.to_move())) return;
    } else if constexpr (std::same_as<R, State>) {
      if (cells_ && list_cells(readable_->bytes(position), position.to_move())) return;
    }
    std::fill_n(&stack_[top_], 2 * words_, 0);
    if constexpr (std::same_as<R, State>) {
      return list_state(position);
    } else if constexpr (HasFeatures<R>) {
      if (!reads_view_) return list_own(position);
    }
    list_view(position.view());
  }

  template <class R>
  void list_own(const R& position) {
    PerSide<Features> both{seen_by(Side::first), seen_by(Side::second)};
    if constexpr (HasEarlierFeatures<R>) {
      if (const std::optional<std::size_t> set = earlier_set<R>()) {
        for (const Side side : both_sides) position.earlier_features(*set, side, both[side]);
        return;
      }
    }
    if constexpr (HasJointFeatures<R>) {
      position.joint_features(both);
    } else {
      for (const Side side : both_sides) position.features(side, both[side]);
    }
  }

  std::optional<std::size_t> place_among(std::span<const FeatureSet> sets) const;
  bool judges_state(const State& state) const;
  void list_state(const State& state);
  bool list_cells(PositionBytes position, Side mover);
  void list_view(const View& view);
  int run(Side mover, int unit);
  Odds odds_of_last_run(Side roller) const;
  std::span<const int> run_policy(Side mover, int last_cell);

  const Network& network_;
  bool reads_view_;
  bool has_odds_;
  bool knows_set_ = false;
  std::optional<std::size_t> earlier_set_;
  std::size_t words_;  // for one side
  std::vector<std::uint64_t> stack_;
  std::size_t top_ = 0;
  std::unique_ptr<Sums> sums_;
  const ReadableCells* readable_ = nullptr;
  const CellReader* reader_ = nullptr;
  std::unique_ptr<CellFeatures> cells_;  // null without a reader
  std::unique_ptr<Policy> policy_;
  MoveEndsCache known_ends_;
  std::vector<MoveEnds> move_ends_;
};

/// Throws InputError.
std::shared_ptr<const Network> built_in_network(std::string_view text, const GameInfo& game);

/// The game's own network, unless it has none or that was trained with other options.
const Network* default_network_for(const State& state);

}  // namespace ply::detail
