#pragma once

// Each of our parsers, fed arbitrary bytes. A target swallows InputError and nothing else, and
// throws std::logic_error where what it accepted does not survive being written and read again.

#include <map>
#include <string_view>

namespace ply::fuzz {

using Target = void (*)(std::string_view input);

const std::map<std::string_view, Target>& targets();

}  // namespace ply::fuzz
