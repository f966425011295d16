#include "match/sprt.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ply {

namespace {

using Vector = std::vector<double>;

template <class Function>
Vector over_scores(std::size_t size, const Function& function) {
  Vector values(size);
  for (std::size_t i = 0; i < size; ++i)
    values[i] = function(static_cast<double>(i) / static_cast<double>(size - 1));
  return values;
}

/// The distribution that makes `observed` most likely among those under which `f` has mean zero.
Vector fit(const Vector& observed, const Vector& f) {
  const auto [least, most] = std::ranges::minmax(f);
  double low = -1 / most;
  double high = -1 / least;
  Vector fitted(observed.size());
  for (int step = 0; step < 100 && high - low > 1e-14; ++step) {
    const double t = (low + high) / 2;
    for (std::size_t i = 0; i < f.size(); ++i) fitted[i] = observed[i] / (1 + t * f[i]);
    (std::inner_product(fitted.begin(), fitted.end(), f.begin(), 0.0) > 0 ? low : high) = t;
  }
  return fitted;
}

Vector fit_logistic(const Vector& observed, double elo) {
  const double mean = 1 / (1 + std::exp(-elo / elo_scale));
  return fit(observed, over_scores(observed.size(), [mean](double x) { return x - mean; }));
}

// The constraint involves the fitted distribution's own deviation, so the fit is repeated.
Vector fit_normalized(const Vector& observed, double elo, int games) {
  const double ratio = std::sqrt(games) * elo / (2 * elo_scale);
  Vector fitted(observed.size(), 1.0 / static_cast<double>(observed.size()));
  for (int pass = 0; pass < 30; ++pass) {
    const Moments moments = Moments::of(std::span<const double>(fitted));
    const double deviation = std::sqrt(moments.variance);
    const Vector f = over_scores(observed.size(), [&](double x) {
      return x - 0.5 - ratio * deviation / 2 * (1 + std::pow((x - moments.mean) / deviation, 2));
    });
    if (std::ranges::min(f) >= 0 || std::ranges::max(f) <= 0) break;
    const Vector before = std::exchange(fitted, fit(observed, f));
    if (std::ranges::equal(before, fitted,
                           [](double a, double b) { return std::abs(a - b) < 1e-9; }))
      break;
  }
  return fitted;
}

}  // namespace

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }
double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::llr(ScoreCounts counts) const {
  Vector observed;
  for (const std::int64_t count : counts)
    observed.push_back(std::max(static_cast<double>(count), 0.001));
  const double units = std::accumulate(observed.begin(), observed.end(), 0.0);
  for (double& share : observed) share /= units;
  const auto under = [&](double elo) {
    return normalized ? fit_normalized(observed, elo, games_per_unit(counts))
                      : fit_logistic(observed, elo);
  };
  const Vector h0 = under(elo0);
  const Vector h1 = under(elo1);
  double sum = 0;
  for (std::size_t i = 0; i < observed.size(); ++i) sum += observed[i] * std::log(h1[i] / h0[i]);
  return units * sum;
}

void SprtRun::add_pair(int half_points) {
  if (verdict_ != Verdict::none) return;
  ++counts_.at(half_points);
  now_ = {now_.pairs + 1, test_.llr(counts_)};
  if (now_.llr >= test_.upper_bound()) verdict_ = Verdict::h1;
  if (now_.llr <= test_.lower_bound()) verdict_ = Verdict::h0;
  path_.add(now_);
}

}  // namespace ply
