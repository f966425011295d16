#pragma once

#include "learn/linear_fit.hpp"
#include "match/referee.hpp"

namespace ply {

struct TrainSettings {
  GameSetup game{};
  std::optional<Duration> time{};  ///< for the whole run; none to play each batch to its end
  int generations = 1;
  double result_share = 0;
  Weights start{};
  /// The batch in which a generation plays itself. `weights` is their file, from `folder`.
  std::function<MatchSettings(int generation, const std::filesystem::path& folder,
                              const std::string& weights)>
      self_play{};
};

struct GenerationReport {
  int generation = 0;
  std::int64_t games = 0;
  std::size_t positions = 0;  ///< that it was fitted to, with those of earlier generations
  /// On held-out games, of the weights that played and of those fitted.
  double loss_before = 0;
  double loss = 0;
};

class TrainObserver {
 public:
  virtual ~TrainObserver() = default;

  /// Called several times a second. False stops the run, which can be resumed.
  virtual bool working(int generation, std::string_view activity) = 0;
  virtual void generation_done(const GenerationReport& report) = 0;
};

/// Learns a game's weights in generations: each plays a batch against itself, and is fitted to the
/// latest games. All that it has done is in its folder, so a run goes on where another stopped.
class Trainer {
 public:
  Trainer(TrainSettings settings, std::filesystem::path folder, const Searchers& searchers,
          Logger& log);

  /// Returns whether it is complete. Throws InputError for a folder with another run in it.
  bool run(TrainObserver& observer, std::uint64_t spare_seed);

  std::filesystem::path weights_path() const { return folder_ / "weights"; }

 private:
  /// A generation's own file, beside its batch.
  struct Ledger;

  // Each returns false if it was stopped.
  bool run_generation(int generation, TrainObserver& observer, std::uint64_t spare_seed);
  bool fit(int generation, TrainObserver& observer, Ledger& ledger);

  std::filesystem::path folder_of(int generation) const;
  Weights weights_of(int generation) const;

  TrainSettings settings_;
  std::filesystem::path folder_;
  const Searchers& searchers_;
  Logger& log_;
  Duration spent_{};  // by the generations so far
  std::optional<double> steepness_;
};

}  // namespace ply
