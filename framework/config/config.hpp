#pragma once

#include "config/players.hpp"
#include "game/setup.hpp"
#include "learn/trainer.hpp"
#include "match/settings.hpp"

namespace ply {

/// The part of a config that `play` and `match` share.
struct Config {
  GameSetup game{};
  std::vector<PlayerSetup> players{};
  std::optional<std::uint64_t> seed{};
};

/// Reads the keys `game`, `variant`, `options` and `position`, and logs what had to be repaired.
GameSetup read_game(const Setting& root, const Registry& registry, Logger& log);

/// The key `seed`, if it is there.
std::optional<std::uint64_t> read_seed(const Setting& root);

/// Each throws InputError, naming the place.
Config read_config(const Setting& root, const Registry& registry, Logger& log);
MatchSettings read_match(const Setting& root, const Registry& registry, Logger& log);
/// A batch of the config's one player against itself. Starts that player, to ask for its options.
MatchSettings read_tune(const Setting& root, const Registry& registry, Logger& log);
/// `registry` and `log` must outlive the result.
/// A run that is resumed keeps its `stored` settings and first weights where this release has other
/// defaults.
TrainSettings read_train(const Setting& root, const Registry& registry, Logger& log,
                         const StoredRun& stored = {});

/// For a run that was given no seed. Small enough for any JSON reader to keep whole.
std::uint64_t fresh_seed();

}  // namespace ply
