#pragma once

// What a batch's records and hashes are made with, for those who read them back.

#include <string_view>

#include <plyboard/base/random.hpp>

namespace ply {

/// The comment on each move of a game's opening.
inline constexpr std::string_view opening_mark = "book";

/// Adds a position or a move to one of a game's hashes. These are stored, so it must not change.
inline void add_to_hash(std::uint64_t& hash, std::string_view text) {
  for (const char c : text) hash = (hash + static_cast<unsigned char>(c)) * 0x100000001b3;
  hash = mix(hash);
}

}  // namespace ply
