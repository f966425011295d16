#pragma once

// The lines of XBoard's protocol that take some work to write or to read.

#include <plyboard/play/player.hpp>

namespace ply::hosting {

/// Takes a line of thinking output into `assessment`. False if it is no such line.
bool read_thinking(std::string_view line, Assessment& assessment);

/// `level`, for a side whose clock reads so now.
std::string level_command(const ClockReading& clock);

/// The `edit` dialogue for the board of a FEN, for an engine that lacks `setboard`.
std::string edit_commands(std::string_view fen);

}  // namespace ply::hosting
