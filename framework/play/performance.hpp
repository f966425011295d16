#pragma once

// How well and how luckily each side played a game with Stakes. All figures are equities at the
// stake of the moment.

#include "play/review.hpp"

namespace ply {

struct Performance {
  /// A sum, and the decisions or rolls that it is over.
  struct Total {
    double sum = 0;
    int count = 0;

    double mean() const { return count == 0 ? 0 : sum / count; }
  };

  Total play_errors{};   ///< forced moves do not count
  Total stake_errors{};  ///< nor does keeping the stake where raising it is far worse
  Total luck{};          ///< how much better its rolls were than the average one

  /// `moves` are all that review() found, in order. Throws InputError.
  static PerSide<Performance> of(const State& game, std::span<const ReviewedMove> moves,
                                 const std::string& weights = "default");

  std::string text(const Game& game) const;

  template <class Json>
  Json json() const {
    const auto errors = [](const Total& total) {
      return Json{{"decisions", total.count}, {"total", total.sum}, {"rate", total.mean()}};
    };
    return {{"play", errors(play_errors)},
            {"cube", errors(stake_errors)},
            {"luck", {{"rolls", luck.count}, {"total", luck.sum}, {"rate", luck.mean()}}}};
  }
};

}  // namespace ply
