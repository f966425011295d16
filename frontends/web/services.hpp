#pragma once

#include <functional>
#include <map>
#include <stop_token>

#include <plyboard/base/logger.hpp>

#include "web/opponent.hpp"
#include "web/search_slots.hpp"

namespace ply::web {

/// What all of a server's helper processes share, and which outlives them.
struct Services {
  Logger& log;
  SearchSlots& searches;
  std::stop_token stopping;  ///< of the server
  std::function<std::vector<Opponent>(std::string_view game)> opponents;
  std::map<std::string, std::string> tablebases{};  ///< by game, for its analysis
};

}  // namespace ply::web
