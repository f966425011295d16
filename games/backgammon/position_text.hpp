#pragma once

// Without a cube or a match, `4HPwATDgc/ABMA w 31`: GNU Backgammon's position ID with the mover on
// roll, the mover (`-` before the opening roll), and the dice once they are rolled. Otherwise
// `POSITION:MATCH`, and then a word for anything that a match ID cannot say.

#include <optional>
#include <string>
#include <string_view>

#include "position.hpp"

namespace backgammon {

std::string write_position(const Position& position);
/// Also reads an XGID, and a position ID alone. `otherwise` is for a text that gives no stakes.
/// Throws InputError.
Position read_position(std::string_view text, const Stakes& otherwise = {});
/// Whether that text gives its stakes.
bool gives_stakes(std::string_view text);
/// Throws InputError for one that no game could reach.
void validate(const Position& position);

std::string write_roll(Roll roll);
/// `31`, `3-1` or `3 1`, with the dice in the order written.
std::optional<Roll> read_roll(std::string_view text);

}  // namespace backgammon
