#pragma once

#include "match/record_file.hpp"
#include "match/workers.hpp"

namespace ply {

/// Makes the folder if need be, and holds it for this process. Throws InputError if another has it.
Descriptor lock_folder(const std::filesystem::path& folder);

/// Throws an InputError that names each key that differs, and those that are free to.
void refuse_changes(const Identity& before, const Identity& now,
                    const std::filesystem::path& folder, std::string_view free_keys);

/// A batch in its folder: what is finished, and the running of the rest.
class Batch {
 public:
  /// Opens the folder, or starts it with `spare_seed` if the config has no seed. Throws InputError
  /// if another runner has it, or if it holds a batch with other settings.
  Batch(const BatchContext& context, const std::filesystem::path& folder, std::uint64_t spare_seed);

  /// Plays until the schedule or the SPRT ends, or until `keep_going` says no; it is asked after
  /// each game and several times a second. Returns whether the batch is complete.
  bool run(Workers& workers, const std::function<bool()>& keep_going);

  const Standings& standings() const { return standings_; }
  const Store& store() const { return *store_; }
  const std::filesystem::path& record_path() const { return record_path_; }

 private:
  std::optional<GameId> next_unplayed();
  void hand_out(Workers& workers);
  void take_in(std::vector<FinishedGame> games);

  BatchContext context_;
  Schedule schedule_;
  std::filesystem::path record_path_;
  Descriptor lock_;
  std::unique_ptr<Store> store_;
  Standings standings_;
  RecordFile records_;
  GameId next_;
  int under_way_ = 0;
};

}  // namespace ply
