#pragma once

// `4HPwATDgc/ABMA w 31`: GNU Backgammon's position ID with the mover on roll, the mover (`-` before
// the opening roll), and the dice once they are rolled.

#include <optional>
#include <string>
#include <string_view>

#include "move.hpp"

namespace backgammon {

inline constexpr std::string_view start_text = "4HPwATDgc/ABMA -";

std::string write_position(const Position& position);
/// Throws InputError.
Position read_position(std::string_view text);

std::string write_roll(Roll roll);
/// `31`, `3-1` or `3 1`, with the dice in the order written.
std::optional<Roll> read_roll(std::string_view text);

}  // namespace backgammon
