#pragma once

// The chequers and the dice. Each side numbers the points from its own home: it enters from the
// bar, 25, and moves down to off, 0.

#include <array>
#include <bit>
#include <cstdint>

#include <plyboard/base/random.hpp>
#include <plyboard/game/outcome.hpp>

namespace backgammon {

using ply::Side;

inline constexpr Side white = Side::first;
inline constexpr Side black = Side::second;

inline constexpr int off = 0;
inline constexpr int home_size = 6;
inline constexpr int bar = 25;
inline constexpr int army_size = 15;

/// The opponent's number for the same point.
constexpr int opposite(int point) { return bar - point; }

/// A set of points, a bit for each.
using Points = std::uint32_t;

constexpr Points bit(int point) { return Points{1} << point; }
constexpr Points up_to(int point) { return bit(point + 1) - bit(1); }
constexpr bool contains(Points points, int point) { return (points & bit(point)) != 0; }
/// `off` for an empty set.
constexpr int highest(Points points) { return std::bit_width(points | bit(off)) - 1; }
constexpr int take_highest(Points& points) {
  const int point = highest(points);
  points ^= bit(point);
  return point;
}
constexpr Points opposites(Points points) {
  Points seen_by_opponent = 0;
  while (points != 0) seen_by_opponent |= bit(opposite(take_highest(points)));
  return seen_by_opponent;
}

inline constexpr Points home = up_to(home_size);
inline constexpr Points all_points = up_to(bar - 1);

/// One side's chequers, in its own numbering.
class Army {
 public:
  int on(int point) const { return static_cast<int>(counts_[point / 16] >> shift(point) & 15); }
  /// With the bar.
  Points occupied() const { return occupied_ & ~bit(off); }
  /// The points that the opponent cannot land on.
  Points made() const { return stacked_ & all_points; }
  Points blots() const { return occupied_ & ~stacked_ & all_points; }
  int rearmost() const { return highest(occupied_); }
  bool is_home() const { return occupied() <= home; }
  bool has_finished() const { return occupied() == 0; }
  int pips() const { return pips_; }
  std::uint64_t hash() const { return ply::mix(counts_[0], counts_[1]); }

  void move(int from, int to) {
    counts_[from / 16] -= std::uint64_t{1} << shift(from);
    occupied_ &= stacked_ | ~bit(from);
    stacked_ &= ~(Points{on(from) < 2} << from);
    counts_[to / 16] += std::uint64_t{1} << shift(to);
    stacked_ |= occupied_ & bit(to);
    occupied_ |= bit(to);
    pips_ += to - from;
  }

  bool operator==(const Army&) const = default;

 private:
  static int shift(int point) { return point % 16 * 4; }

  std::array<std::uint64_t, 2> counts_{army_size, 0};  // four bits a point; all start off
  Points occupied_ = bit(off);
  Points stacked_ = bit(off);
  int pips_ = 0;
};

/// One chequer moved by one die.
struct Step {
  int from = off;
  int to = off;

  bool operator==(const Step&) const = default;
};

/// Both armies, as the side to move sees them.
struct Board {
  Army own;
  Army opposing;

  void make(Step step) {
    own.move(step.from, step.to);
    if (contains(opposing.blots(), opposite(step.to))) opposing.move(opposite(step.to), bar);
  }
  /// In the mover's numbering.
  Points blocked() const { return opposites(opposing.made()); }
  /// Whether a chequer can still be hit.
  bool has_contact() const { return own.rearmost() > opposite(opposing.rearmost()); }
  Board turned() const { return {opposing, own}; }

  bool operator==(const Board&) const = default;
};

struct Dice {
  int high = 0;  ///< 0 until rolled
  int low = 0;

  bool rolled() const { return high != 0; }
  bool doubles() const { return high == low; }
};

}  // namespace backgammon
