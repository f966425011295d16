#pragma once

#include <plyboard/game/game.hpp>

#include "record/record.hpp"

namespace ply {

/// One side's moves, one to a line, with or without their numbers. `#` starts a comment, and a
/// title may stand on top. None if `text` is a game record instead.
std::optional<std::vector<RecordMove>> read_move_list(const std::string& name,
                                                      const std::string& text,
                                                      const GameInfo& game);

}  // namespace ply
