#pragma once

#include "web/opponent.hpp"
#include "web/wire.hpp"

namespace ply::web {

/// A batch or a training run that the page has asked for, in the terms of the command line.
struct RunPlan {
  std::string kind{};  ///< `batch` or `training`
  std::string title{};
  Json config{};
  /// The players are given here, where their paths mean what they did on the server's command line.
  std::vector<std::string> arguments{};

  /// The game's options must have been checked. Throws InputError.
  static RunPlan from(const Setting& request, const std::string& game,
                      const std::vector<Opponent>& opponents);
};

}  // namespace ply::web
