#pragma once

#include <optional>
#include <vector>

#include "match/elo.hpp"
#include "match/thinned_path.hpp"

namespace ply {

/// A sequential test of "the first player is `elo1` stronger" (H1) against "`elo0`" (H0).
struct Sprt {
  /// Past this, no distribution of results near the observed one fits the hypothesis.
  static constexpr double widest_normalized_bound = 200;

  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;
  double beta = 0.05;
  bool normalized = false;  ///< the bounds are in normalized Elo, not logistic

  double lower_bound() const;
  double upper_bound() const;
  /// The generalised log-likelihood ratio of H1 to H0.
  double llr(ScoreCounts counts) const;
};

/// A test fed one pair of games at a time. Its verdict is the first bound crossed.
class SprtRun {
 public:
  enum class Verdict { none, h0, h1 };
  struct Point {
    std::int64_t pairs = 0;
    double llr = 0;
  };

  /// Where an opening has other than two games, a "pair" is all of them.
  explicit SprtRun(const Sprt& test, int games_in_a_pair = 2)
      : test_(test), counts_(2 * games_in_a_pair + 1) {
    path_.add(now_);
  }

  /// The first player scored `half_points`, of two for each game. Ignored after the verdict.
  void add_pair(int half_points);

  const Sprt& test() const { return test_; }
  Verdict verdict() const { return verdict_; }
  Point now() const { return now_; }
  /// From the start to now, thinned to at most about a thousand points.
  std::vector<Point> path() const { return path_.up_to(now_); }

 private:
  Sprt test_;
  std::vector<std::int64_t> counts_;
  Verdict verdict_ = Verdict::none;
  Point now_;
  ThinnedPath<Point, 1000> path_;
};

}  // namespace ply
