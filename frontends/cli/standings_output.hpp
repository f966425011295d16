#pragma once

#include "cli/command.hpp"
#include "report/summary.hpp"

namespace ply::cli {

/// As tables or as JSON, and with a warning if games repeat.
void print_standings(const Invocation& call, const report::Summary& summary);

}  // namespace ply::cli
