#pragma once

#include <filesystem>

#include "game/setup.hpp"

namespace ply {

/// Positions as the trainer sees them: what each has, and how it turned out for the mover.
class Samples {
 public:
  struct Count {
    std::uint32_t index;
    float count;
  };

  struct Sample {
    std::size_t first_count;
    std::uint32_t counts;
    Blend blend;
    float score;   ///< by the search, in hundredths
    float result;  ///< in points
  };

  void add(std::vector<Tally::Count> counts, const Blend& blend, int score, int result);

  const std::vector<Sample>& all() const { return samples_; }
  std::span<const Count> counts_of(const Sample& sample) const {
    return std::span(counts_).subspan(sample.first_count, sample.counts);
  }

 private:
  std::vector<Sample> samples_;
  std::vector<Count> counts_;
};

struct TrainingData {
  Samples training{};
  Samples held_out{};
};

/// Adds the quiet positions of a batch's games that have a score short of a forced end, until there
/// are `most` in all. Throws InputError.
void read_samples(const std::filesystem::path& records, const GameSetup& game, std::size_t most,
                  TrainingData& data);

}  // namespace ply
