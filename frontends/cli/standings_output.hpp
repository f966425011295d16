#pragma once

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "report/summary.hpp"

namespace ply::cli {

Json standings_json(const report::Summary& summary);

/// Times differ from run to run, so JSON that is to be repeatable must go without the details.
enum class Details { left_out, shown };

/// As tables or as JSON.
void print_standings(const Invocation& call, const report::Summary& summary,
                     Details details = Details::left_out);

void warn_of_results(const Invocation& call, const report::Summary& summary);

}  // namespace ply::cli
