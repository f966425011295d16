#include "match/spsa.hpp"

#include <algorithm>
#include <cmath>

#include <plyboard/base/text.hpp>

#include "match/game_hash.hpp"

namespace ply {

namespace {

// The default gains start large enough to cross a range in a hundred pairs when the effect is
// strong. They then shrink, so that noise does not drown a faint effect in a long run.
constexpr double first_step = 0.2;  // of the range
constexpr double first_rate = 0.12;
constexpr double step_decay = 0.1;
constexpr double rate_decay = 0.6;
constexpr double pairs_before_decay = 100;

// An estimate's weight in the average grows by this power of its number (polynomial-decay
// averaging), which puts nine tenths of the weight on the last quarter of the run.
constexpr double averaging_power = 7;

constexpr std::uint64_t perturbation_stream = 0x53505341;  // apart from those of the games

double decayed(std::int64_t pair, double power) {
  return std::pow(1 + static_cast<double>(pair) / pairs_before_decay, -power);
}

// With a smaller step, two whole numbers would often be the same.
double least_step(const Parameter& parameter) { return parameter.whole ? 0.5 : 0; }

// Acting on old estimates overshoots unless the moves are small, so the lag grows as they shrink.
std::int64_t default_lag(std::int64_t pair) {
  return std::max<std::int64_t>(4, static_cast<std::int64_t>(std::sqrt(pair)));
}

// With a step that is cut off on one side only, a best value near an end of the range would seem
// to lie at that end. But too short a step would tell nothing.
double step_within_range(const Parameter& parameter, double estimate, double step) {
  constexpr double least_share = 0.4;
  if (parameter.step) return step;
  const double room = std::min(estimate - parameter.min, parameter.max - estimate);
  return std::min(step, std::max({room, least_share * step, least_step(parameter)}));
}

/// The way in which player 0 differs from the estimate.
double direction(std::uint64_t bits) { return (bits & 1) != 0 ? 1 : -1; }

}  // namespace

SpsaRun::SpsaRun(Tuning tuning, std::uint64_t seed) : tuning_(std::move(tuning)) {
  for (const Parameter& parameter : parameters()) {
    now_.estimates.push_back(parameter.start);
    // By name, so that a config may list them in another order when it resumes.
    add_to_hash(seeds_.emplace_back(mix(seed, perturbation_stream)), lower_case(parameter.name));
  }
  now_.averages = now_.estimates;
  recent_.push_back(now_.estimates);
  path_.add(now_);
}

std::int64_t SpsaRun::lag_at(std::int64_t pair) const {
  return tuning_.lag.value_or(default_lag(pair));
}

std::int64_t SpsaRun::basis_of(std::int64_t pair) const {
  return std::max<std::int64_t>(0, pair + 1 - lag_at(pair));
}

double SpsaRun::step_of(const Parameter& parameter, std::int64_t pair) const {
  const double usual = first_step * (parameter.max - parameter.min) * decayed(pair, step_decay);
  return parameter.step.value_or(std::max(usual, least_step(parameter)));
}

// Each parameter adds noise of its own to the player, so many must each move less.
double SpsaRun::rate_of(const Parameter& parameter, std::int64_t pair) const {
  const double for_lag =
      std::min(1.0, static_cast<double>(default_lag(pair)) / static_cast<double>(lag_at(pair)));
  return parameter.rate.value_or(first_rate * decayed(pair, rate_decay) * for_lag /
                                 std::sqrt(parameters().size()));
}

KeyValues SpsaRun::settings_for(std::int64_t pair, std::int64_t player) const {
  const Values& estimates = recent_.at(basis_of(pair) - basis_of(now_.pairs));
  KeyValues settings;
  for (std::size_t index = 0; index < estimates.size(); ++index) {
    const Parameter& parameter = parameters()[index];
    const std::uint64_t bits = mix(seeds_[index], pair);
    const double step = step_within_range(parameter, estimates[index], step_of(parameter, pair));
    double value = estimates[index] + (player == 0 ? 1 : -1) * direction(bits) * step;
    // Stochastic rounding: 2.3 becomes 3 three times in ten, so the mean stays 2.3.
    if (parameter.whole) value = std::floor(value + static_cast<double>(bits >> 11) * 0x1p-53);
    settings.emplace_back(parameter.setting, parameter.text(parameter.rounded(value)));
  }
  return settings;
}

void SpsaRun::add_pair(int half_points) {
  const std::int64_t pair = now_.pairs++;
  const int wins_less_losses = half_points - 2;
  const double weight = (averaging_power + 1) / (static_cast<double>(now_.pairs) + averaging_power);
  for (std::size_t index = 0; index < parameters().size(); ++index) {
    const Parameter& parameter = parameters()[index];
    const double move = rate_of(parameter, pair) * step_of(parameter, pair) * wins_less_losses *
                        direction(mix(seeds_[index], pair));
    double& estimate = now_.estimates[index];
    estimate = std::clamp(estimate + move, parameter.min, parameter.max);
    now_.averages[index] += weight * (estimate - now_.averages[index]);
  }
  recent_.push_back(now_.estimates);
  if (basis_of(now_.pairs) > basis_of(pair)) recent_.pop_front();
  path_.add(now_);
}

double SpsaRun::found(std::size_t index) const {
  return parameters()[index].rounded(now_.averages[index]);
}

KeyValues SpsaRun::settings_found() const {
  KeyValues settings;
  for (std::size_t index = 0; index < parameters().size(); ++index)
    settings.emplace_back(parameters()[index].setting, parameters()[index].text(found(index)));
  return settings;
}

}  // namespace ply
