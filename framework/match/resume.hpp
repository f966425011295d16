#pragma once

// What a config means for a folder that may already hold a batch.

#include "match/referee.hpp"
#include "match/store.hpp"

namespace ply {

/// Throws an InputError that names each key that differs. `allowed` is a clause on what may.
void refuse_changes(const Identity& before, const Identity& now,
                    const std::filesystem::path& folder, std::string_view allowed);

/// All that a store keeps of a batch, besides its games.
struct BatchDescription {
  BatchInfo info{};
  Identity identity{};
  Fingerprints fingerprints{};
};

/// Describes a new batch, with `spare_seed` if the config has none, or the one in `store` with the
/// config's changes. Throws InputError if one of those could have changed a game that was played.
BatchDescription describe_batch(const BatchContext& batch, const Store& store,
                                const std::filesystem::path& folder, std::uint64_t spare_seed);

}  // namespace ply
