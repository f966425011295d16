#pragma once

#include <string>
#include <string_view>

namespace ply {

constexpr bool is_continuation_byte(char byte) { return (byte & 0xc0) == 0x80; }

bool is_ascii(std::string_view text);
void append_utf8(std::string& text, char32_t code);

/// Valid UTF-8 is kept. Any other byte is read as Windows-1252, the usual meaning of "Latin-1".
std::string to_utf8(std::string_view bytes);

/// One line of valid UTF-8 that cannot steer a terminal: control characters become spaces.
std::string printable(std::string_view text);

/// Pasted dashes, quotes and spaces in their ASCII forms, and invisible characters dropped.
std::string plain_punctuation(std::string_view text);

/// In terminal columns, taking every character for one.
std::size_t display_width(std::string_view text);

}  // namespace ply
