#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ply {

std::string_view trim(std::string_view text);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// The parts between separators, empty ones included. They point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The parts between runs of white space. They point into `text`.
std::vector<std::string_view> words(std::string_view text);

/// A whole decimal number with an optional sign, and nothing else. `010` is ten.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// A user's text made fit for a one-line message: in quotes, printable, and cut short if long.
std::string quote(std::string_view text);

}  // namespace ply
