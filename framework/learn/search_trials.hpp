#pragma once

// The changes to the search that a run tries out with its network, one after another.

#include "network/network.hpp"

namespace ply {

struct TrialSubject {
  const Game& game;
  bool has_policy;
};

struct SearchTrial {
  std::string_view name;  ///< also of its folder
  /// One that helps most games is kept unless it loses. Any other must win clearly.
  bool is_likely;
  /// Returns `settings` as they are where it has nothing to try.
  SearchSettings (*change)(SearchSettings settings, const TrialSubject& subject);
};

std::span<const SearchTrial> search_trials();

}  // namespace ply
