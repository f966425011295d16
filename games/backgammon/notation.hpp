#pragma once

// `8/5 6/5`, `bar/22`, `6/off`, `pass`: a step for each die, in the mover's numbering.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "move.hpp"

namespace backgammon {

std::string point_name(int point);
std::string write_play(Move play);

/// The steps that a text names, legal or not; one of them may span several dice, as `24/13` does.
/// Also takes `*` for a hit, `8/5(2)`, `24/18/13`, commas, and 25 and 0 for the bar and off.
std::optional<std::vector<Step>> read_steps(std::string_view text);

}  // namespace backgammon
