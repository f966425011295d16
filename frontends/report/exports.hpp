#pragma once

#include "learn/trainer.hpp"
#include "report/summary.hpp"

namespace ply::report {

/// A row for each player. No name can become a formula in a spreadsheet.
std::string as_csv(const Summary& summary);

/// One page that needs no other file and runs no script.
std::string as_html(const Summary& summary);

/// The same for the generations of a training run so far, of which there must be one.
std::string as_html(std::string_view game, std::span<const GenerationReport> generations);

}  // namespace ply::report
