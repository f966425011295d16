#pragma once

#include <span>

#include <plyboard/game/record_format.hpp>

#include "match/usage.hpp"

namespace ply::report {

/// What the comments on one move say that it cost, in any of the forms that engine testers' tools
/// write, such as `+0.35/12 0.104s, n=51234`. docs/reports.md lists them.
Usage usage_in_comments(std::span<const Note> notes);

}  // namespace ply::report
