#pragma once

#include "plugin/registry.hpp"
#include "web/search_slots.hpp"

namespace ply::web {

/// What all of a server's boards share, and which outlives them.
struct Services {
  const Registry& registry;
  Logger& log;
  SearchSlots& searches;
};

}  // namespace ply::web
