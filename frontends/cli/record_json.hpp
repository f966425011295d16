#pragma once

#include "cli/json.hpp"
#include "record/record.hpp"

namespace ply::cli {

Json tags_json(const Record& record);

/// The main line of a record that has been replayed to `end`, with what it says of each move.
Json moves_json(const Record& record, const State& end);

}  // namespace ply::cli
