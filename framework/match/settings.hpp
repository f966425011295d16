#pragma once

#include <map>

#include "game/setup.hpp"
#include "match/adjudicator.hpp"
#include "match/affinity.hpp"
#include "match/fingerprints.hpp"
#include "match/openings.hpp"
#include "match/ratings.hpp"
#include "match/record_settings.hpp"
#include "match/sprt.hpp"
#include "match/tuning.hpp"
#include "play/player_setup.hpp"

namespace ply {

/// The settings that are compared when a batch is resumed, by their paths in the config.
using Identity = std::map<std::string, std::string>;

/// The entry of an Identity that stands for the openings read from a file.
inline constexpr const char* openings_digest_key = "match.openings.file (its contents)";

/// A batch, with everything checked.
struct MatchSettings {
  GameSetup game{};
  std::vector<PlayerSetup> players{};
  std::optional<std::uint64_t> seed{};
  Plan plan{};
  int concurrency = 1;
  Affinity affinity{};
  Duration stall_timeout{};  ///< the longest that a player may take where no clock limits it
  Openings openings{};
  AdjudicationRules adjudication{};
  RecordSettings records{};
  bool packs_games = false;  ///< for a training run
  std::optional<Sprt> sprt{};
  std::optional<Anchor> anchor{};
  std::optional<Tuning> tuning{};
  Identity identity{};
  std::vector<InputFile> files{};  ///< with their fingerprints
  bool accept_changes = false;     ///< to those files, on a resume
};

}  // namespace ply
