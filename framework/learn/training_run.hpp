#pragma once

#include "learn/generation_log.hpp"
#include "learn/trainer.hpp"
#include "match/standings.hpp"
#include "network/network.hpp"

namespace ply {

/// A run's folder and its clock, and the playing of its batches, whatever is being learnt.
class TrainingRun {
 public:
  /// Holds the folder, and starts it if it is new. Throws InputError if another run has it.
  TrainingRun(const TrainContext& context, std::filesystem::path folder, std::uint64_t spare_seed);

  const TrainSettings& settings() const { return context_.settings; }
  TrainObserver& observer() const { return context_.observer; }
  /// In all, with those that are finished.
  int generations() const { return generations_; }
  std::uint64_t seed_of(int generation) const;

  std::filesystem::path model_file(int generation) const;
  std::filesystem::path records_of(int generation) const;
  std::filesystem::path packed_games_of(int generation) const {
    return folder_of(generation) / "games.packed";
  }
  /// Of the generation itself, or of one of the closing matches that follow it.
  GenerationLog log_of(int generation, std::string_view match = {}) const {
    return GenerationLog(folder_of(generation) / match / "ledger");
  }

  /// For the closing matches, all together; 0 for none.
  double seconds_for_matches() const;
  /// For generations. Infinite for a run without a time limit.
  double seconds_left() const;
  void add_time_spent(const GenerationLog& finished) { spent_ += finished["seconds"]; }

  double seconds_spent() const { return spent_; }

  /// Plays until the batch ends, `log` has counted `limit` seconds, or `is_enough`. None if it was
  /// stopped.
  std::optional<Standings> play(const BatchPlan& plan, GenerationLog& log, double limit,
                                bool (*is_enough)(const Standings&) = nullptr);
  /// Of a batch that has been played.
  Standings standings_of(const BatchPlan& plan) const;
  /// Leaves only their packed form, without what searches found off the line of play.
  void discard_games(int generation) const;

  /// Makes these the weights of the run as a whole, with other settings for the search if given.
  void publish(int generation, const std::optional<SearchSettings>& search = {}) const;

 private:
  std::filesystem::path folder_of(int generation) const;
  void start_or_resume() const;
  void keep_identity() const;
  void keep_fingerprints() const;
  void remove_drafts() const;
  int plan_generations() const;
  std::string pack_batch(const BatchPlan& plan) const;

  const TrainContext& context_;
  std::filesystem::path folder_;
  Descriptor lock_;
  std::uint64_t spare_seed_;
  int generations_ = 0;
  double spent_ = 0;
};

}  // namespace ply
