#pragma once

#include <string>
#include <string_view>

#include "base/decoder.hpp"

namespace ply {

/// One line of valid UTF-8 that cannot steer a terminal: control characters become spaces.
std::string printable(std::string_view text);

/// Pasted dashes, quotes and spaces in their ASCII forms, and invisible characters dropped.
std::string plain_punctuation(std::string_view text);

/// In terminal columns: two for a Chinese, Japanese or Korean character, and none for an accent.
std::size_t display_width(std::string_view text);

/// The longest start of `text` that fits so many columns and splits no character.
std::string_view cut_to_width(std::string_view text, std::size_t columns);

/// In any script, such as `５` or `五`.
bool ends_with_numeral(std::string_view text);

}  // namespace ply
