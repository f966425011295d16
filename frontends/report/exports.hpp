#pragma once

#include "report/summary.hpp"

namespace ply::report {

/// A row for each player. No name can become a formula in a spreadsheet.
std::string as_csv(const Summary& summary);

/// One page that needs no other file and runs no script.
std::string as_html(const Summary& summary);

}  // namespace ply::report
