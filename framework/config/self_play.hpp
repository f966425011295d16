#pragma once

#include "learn/trainer.hpp"
#include "plugin/registry.hpp"

namespace ply {

/// Makes the batches of a training run, as if from configs of their own.
struct SelfPlay {
  Setting shared;     ///< the keys of the config that every batch has too
  std::string place;  ///< of its `train` section
  Options train;
  GameSetup game;
  const Registry* registry;
  Logger* log;

  MatchSettings operator()(const BatchPlan& plan, const std::filesystem::path& folder) const;

 private:
  bool learns_network() const { return train.text("model") == "network"; }
  Setting section(std::string key, const KeyValues& pairs) const;
  Setting player(std::size_t seat, int generation, const std::filesystem::path& folder) const;
  Setting timed_player(std::size_t seat, const BatchPlan& plan,
                       const std::filesystem::path& folder) const;
  Setting match(bool is_timed) const;
  KeyValues searcher_options() const;
  Setting adjudication() const;
  bool has_tables() const { return train.text("tablebases") != "none"; }
  Setting tables() const;
};

}  // namespace ply
