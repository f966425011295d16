#pragma once

#include "cli/json.hpp"
#include "report/summary.hpp"

namespace ply::cli {

/// Adds what `report --details` has: usage, openings, and the path of an SPRT or a tuning run.
void add_details(Json& json, const report::Summary& summary);

}  // namespace ply::cli
