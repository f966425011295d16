#pragma once

// eXtreme Gammon's `XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10`. Its bottom player, whose
// chequers are the capitals, is Black, as GNU Backgammon has it.

#include <string>
#include <string_view>

#include "position.hpp"

namespace backgammon {

std::string write_xgid(const Position& position);
/// Takes what follows `XGID=`. Throws InputError, and checks only the form.
Position read_xgid(std::string_view text);

}  // namespace backgammon
