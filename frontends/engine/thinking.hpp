#pragma once

// A search's report as each protocol shows it.

#include <plyboard/search/searcher.hpp>

#include "protocol/dialect.hpp"

namespace ply::engine {

/// The `info` line of UCI, UGI or USI for one of a report's lines.
std::string info_line(const protocol::Dialect& dialect, const State& state,
                      const SearchReport& report, const Line& line, bool shows_chances);

/// XBoard's thinking output for the same.
std::string post_line(const protocol::Dialect& dialect, const State& state,
                      const SearchReport& report, const Line& line);

}  // namespace ply::engine
