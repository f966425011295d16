#pragma once

#include <string>
#include <vector>

namespace ply::terminal {

using Rows = std::vector<std::vector<std::string>>;

/// Lines up the columns, two spaces apart. `alignment` has an `l` or an `r` for each column, and
/// its last letter holds for the rest.
std::string align_columns(const Rows& rows, std::string_view alignment,
                          std::string_view indent = "");

}  // namespace ply::terminal
