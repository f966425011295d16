#pragma once

#include "match/record_file.hpp"
#include "match/resume.hpp"
#include "match/workers.hpp"

namespace ply {

/// A batch in its folder: what is finished, and the running of the rest.
class Batch {
 public:
  /// Opens the folder, or starts it with `spare_seed` if the config has no seed. Throws InputError
  /// if another runner has it, or if it holds a batch with other settings or files.
  Batch(const BatchContext& context, const std::filesystem::path& folder, std::uint64_t spare_seed);

  /// Plays until the schedule or the SPRT ends, the games can only repeat, or `keep_going` says
  /// no; it is asked after each game and several times a second. Returns whether the batch is
  /// complete. Call it once. Throws std::runtime_error if the host keeps failing to play a game.
  bool run(Workers& workers, const std::function<bool()>& keep_going);

  /// Whether run() stopped because more games would add no evidence.
  bool stopped_on_repeats() const { return stopped_on_repeats_; }
  const Standings& standings() const { return standings_; }
  Standings take_standings() && { return std::move(standings_); }
  const Store& store() const { return *store_; }
  const std::filesystem::path& record_path() const { return record_path_; }

 private:
  bool keep_waiting_for_store(std::chrono::steady_clock::duration waited);
  void play(Workers& workers);
  bool wants_games() const;
  std::optional<GameId> first_unplayed();
  void submit_jobs(Workers& workers);
  void store_games(std::span<const FinishedGame> games);
  void finish_files();
  void note_failure(const FinishedGame& unplayed);

  BatchContext context_;
  std::filesystem::path folder_;
  std::filesystem::path record_path_;
  std::function<bool()> keep_going_;  // empty outside run()
  bool playing_ = false;
  bool told_of_wait_ = false;
  Descriptor lock_;
  std::unique_ptr<Store> store_;
  BatchDescription description_;
  Standings standings_;
  RecordFile records_;
  std::optional<RecordFile> final_positions_;
  GameId next_;
  int under_way_ = 0;
  std::map<GameId, int> failures_;  // of the host, by the game that they hit
  std::vector<GameId> to_retry_;
  bool stopped_on_repeats_ = false;
};

}  // namespace ply
