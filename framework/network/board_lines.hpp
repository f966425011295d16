#pragma once

// A BoardMap as lines of a network's file. docs/formats.md describes them.

#include <functional>

#include <plyboard/detail/board_map.hpp>

namespace ply {

std::string board_lines(const detail::BoardMap& map);

/// How a map's reader gets at the file.
struct BoardLineSource {
  /// The values of the next line, which must have that key and that many.
  std::function<std::vector<std::string>(std::string_view key, std::size_t count)> take;
  std::function<int(std::string_view word, int least, int most)> number;
};

/// One that fits that many features; the source throws if it would not.
detail::BoardMap read_board_lines(const BoardLineSource& source, int features);

}  // namespace ply
