#pragma once

// The keys under `match` that say who plays whom.

#include "base/setting.hpp"
#include "match/plan.hpp"

namespace ply {

OptionSpecs plan_keys();

/// `options` are those of `section`. Also reads `repeat` and `swap` under its `openings`.
/// Throws InputError.
Plan read_plan_keys(const Setting& section, const Options& options, const Setting& players);

}  // namespace ply
