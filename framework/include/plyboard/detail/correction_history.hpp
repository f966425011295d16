#pragma once

#include <plyboard/detail/histories.hpp>

namespace ply::detail {

/// By how much searches have differed from the evaluation in positions with some part in common, or
/// after the same `last_moves`. It leaves alone what the game knows better than a network: in a
/// fortress, each correction would only feed the next.
template <class R>
class CorrectionHistory {
 public:
  explicit CorrectionHistory(const SearchParams& params)
      : rate_(params.correction_rate),
        divisor_(params.correction_divisor),
        by_moves_(params.corrects_by_moves && HasContinuationIndex<R>) {}

  void forget() { std::ranges::fill(errors_, 0); }

  /// What to add to the evaluation.
  Value of([[maybe_unused]] const R& position, [[maybe_unused]] std::uint64_t last_moves) const {
    if constexpr (HasPartialHashes<R>) {
      if (prefers_own_evaluation(position)) return 0;
      int total = 0;
      for_each_slot(position, last_moves, [&](std::size_t slot) { total += errors_[slot]; });
      return total * params_of<R>.unit / (100 * divisor_);
    }
    return 0;
  }

  void learn([[maybe_unused]] const R& position, [[maybe_unused]] std::uint64_t last_moves,
             [[maybe_unused]] Value error, [[maybe_unused]] int depth) {
    if constexpr (HasPartialHashes<R>) {
      if (prefers_own_evaluation(position)) return;
      const int bonus =
          std::clamp(error * 100 / params_of<R>.unit * depth / rate_, -limit / 4, limit / 4);
      for_each_slot(position, last_moves,
                    [&](std::size_t slot) { nudge<limit>(errors_[slot], bonus); });
    }
  }

 private:
  static constexpr int limit = 1024;
  static constexpr int index_bits = 14;
  static constexpr std::size_t parts = std::tuple_size_v<PartialHashes>;

  template <class Visit>
  void for_each_slot(const R& position, std::uint64_t last_moves, const Visit& visit) const {
    const auto slot = [&](std::size_t part, std::uint64_t hash) {
      const std::size_t table = 2 * part + static_cast<std::size_t>(position.to_move());
      return table << index_bits | (hash * 0x9e3779b97f4a7c15) >> (64 - index_bits);
    };
    const PartialHashes hashes = position.partial_hashes();
#pragma GCC unroll 3
    for (std::size_t part = 0; part < parts; ++part) visit(slot(part, hashes[part]));
    if (by_moves_) visit(slot(parts, last_moves));
  }

  int rate_;
  int divisor_;
  bool by_moves_;
  std::vector<std::int16_t> errors_ =
      std::vector<std::int16_t>(HasPartialHashes<R> ? 2 * (parts + 1) << index_bits : 0);
};

}  // namespace ply::detail
