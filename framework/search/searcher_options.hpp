#pragma once

// Settings that searchers, the computer player and commands have in common.

#include <plyboard/base/options.hpp>

namespace ply {

/// In MiB.
OptionSpec hash_option(std::string help);
OptionSpec threads_option(std::string help);
OptionSpec tablebases_option();

OptionSpec with_fallback(OptionSpec spec, std::string fallback);

}  // namespace ply
