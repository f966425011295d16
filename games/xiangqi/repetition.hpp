#pragma once

#include <span>

#include "position.hpp"

namespace xiangqi {

/// Who loses by a repetition, after the Asian Xiangqi Federation's rules: a side that has checked
/// with every move, or else one that has chased the same piece with every move. If both have done
/// the same, or neither, it is a draw. `cycle` starts and ends with the same position.
ply::Outcome judge_repetition(std::span<const Position* const> cycle);

}  // namespace xiangqi
