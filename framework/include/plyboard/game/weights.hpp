#pragma once

// An evaluation that is a weighted sum of counts, so that `plyboard train` can learn the weights.

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ply {

/// What one of something is worth, in hundredths, with a full board and with an empty one.
class Weight {
 public:
  constexpr Weight() = default;
  constexpr Weight(int middle, int end) : both_(end * (std::int64_t{1} << 32) + middle) {}

  constexpr int middle() const { return static_cast<std::int32_t>(both_); }
  constexpr int end() const { return static_cast<int>((both_ - middle()) >> 32); }

  constexpr Weight& operator+=(Weight other) { return both_ += other.both_, *this; }
  friend constexpr Weight operator+(Weight one, Weight other) { return one += other; }
  friend constexpr Weight operator*(Weight weight, int times) {
    return weight.both_ *= times, weight;
  }
  bool operator==(const Weight&) const = default;

 private:
  std::int64_t both_ = 0;  // so that one instruction adds the two
};

/// Those of all of a game's terms, one term after another.
using Weights = std::vector<Weight>;

/// A named run of weights, such as one for each square.
struct Term {
  std::string name{};   ///< lower-case letters, digits and `_`
  Weights untrained{};  ///< where training starts
};

using Terms = std::vector<Term>;

/// A row of a constexpr table of terms, which lets a game find each one's weights by name for free.
struct TermSpec {
  std::string_view name;
  int size;
  Weight (*untrained)(int index);
};

/// The index of the first weight of the term with that name.
consteval int first_weight(std::span<const TermSpec> table, std::string_view name) {
  int first = 0;
  for (const TermSpec& spec : table) {
    if (spec.name == name) return first;
    first += spec.size;
  }
  throw std::invalid_argument("the table has no such term");
}

inline Terms terms_of(std::span<const TermSpec> table) {
  Terms terms;
  for (const TermSpec& spec : table) {
    Term& term = terms.emplace_back(Term{std::string(spec.name)});
    for (int index = 0; index < spec.size; ++index) term.untrained.push_back(spec.untrained(index));
  }
  return terms;
}

/// How a position turns its sum of weights into a score.
struct Blend {
  static constexpr int full = 256;

  int phase = full;  ///< the share of the middle values; the rest goes to the end values
  /// Less than `full` where a lead is hard to win with, for the mover and for the opponent.
  int scale_ahead = full;
  int scale_behind = full;
  int bonus = 0;  ///< for the mover, from knowledge that is not learnt

  constexpr int score(Weight sum) const {
    const std::int64_t mixed =
        std::int64_t{sum.middle()} * phase + std::int64_t{sum.end()} * (full - phase);
    return static_cast<int>(mixed * (mixed > 0 ? scale_ahead : scale_behind) / (full * full)) +
           bonus;
  }
};

/// Sums the weights of what a position has.
class Tally {
 public:
  struct Count {
    int index;
    int count;
  };

  /// Each count is also added to `log`, if there is one.
  explicit Tally(std::span<const Weight> weights, std::vector<Count>* log = nullptr)
      : weights_(weights.data()), log_(log) {}

  /// `index` is into the Weights. What the opponent has counts negatively.
  void add(int index, int count = 1) {
    sum_ += weights_[index] * count;
    if (log_ != nullptr && count != 0) [[unlikely]]
      log_->push_back({index, count});
  }

  Weight sum() const { return sum_; }

 private:
  const Weight* weights_;
  std::vector<Count>* log_;
  Weight sum_{};
};

}  // namespace ply
