#pragma once

#include <string>
#include <vector>

namespace ply::engine {

/// The most stones that GTP has fixed places for on a board of that size; 0 if it has none.
int most_fixed_handicap(int size);

/// Those places, for a count from 2 to the most.
std::vector<std::string> fixed_handicap(int size, int count);

}  // namespace ply::engine
