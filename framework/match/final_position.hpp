#pragma once

#include "game/setup.hpp"

namespace ply {

/// The line of `final.epd` for a batch's record: EPD where the game's positions are FEN, and
/// otherwise the game's own text. Either can be read as an opening. Throws InputError.
std::string final_position_line(const GameSetup& game, std::string_view record);

}  // namespace ply
