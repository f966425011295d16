#pragma once

// Pieces of messages for people.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ply {

/// Insertions, deletions, changes and swaps of neighbours, without regard to case.
int edit_distance(std::string_view from, std::string_view to);

/// "a, b or c".
std::string one_of(std::span<const std::string> choices);

/// "unknown key 'dept'; did you mean 'depth'? (known: depth, level)".
std::string unknown_name(std::string_view what, std::string_view name,
                         std::span<const std::string> known);

/// "1 game", "2 games".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace ply
