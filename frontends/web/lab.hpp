#pragma once

#include <filesystem>
#include <mutex>
#include <thread>

#include <plyboard/base/logger.hpp>

#include "web/run_plan.hpp"

namespace ply::web {

/// The batches and training runs that were started from the page. Each is `plyboard match` or
/// `plyboard train` in a folder of its own, and one runs at a time. Safe to use from any thread.
/// A member throws Refusal for an unknown id, or for a run that is not at the point for it.
class Lab {
 public:
  /// `plugins` are what `--plugins` named.
  Lab(const std::filesystem::path& folder, std::vector<std::string> plugins, Logger& log);

  /// Returns its id.
  std::string start(const RunPlan& plan);
  void resume(const std::string& id);
  /// Returns once it has stopped. What it has done stays.
  void stop(const std::string& id);
  void discard(const std::string& id);

  /// The latest first.
  Json runs() const;
  /// With its progress.
  Json run(const std::string& id) const;

  /// Where a batch keeps its results, or with `generation`, a training run those games.
  std::filesystem::path results_of(const std::string& id,
                                   std::optional<std::int64_t> generation) const;
  /// The networks that have been trained for that game.
  std::vector<Opponent> networks(std::string_view game) const;

 private:
  std::vector<std::string> ids() const;
  /// What `run.json` holds.
  Json kept(const std::string& id) const;
  Json heading(const std::string& id) const;
  void launch(const std::string& id);
  void supervise(const std::string& id, const std::stop_token& stop);
  void require_idle() const;
  bool is_running(const std::string& id) const;

  std::filesystem::path folder_;
  std::vector<std::string> plugins_;
  Logger& log_;
  std::mutex commands_;
  mutable std::mutex mutex_;
  std::string running_;  // the id, or empty
  std::jthread supervisor_;
};

}  // namespace ply::web
