#include "engine/handicap.hpp"

#include <string_view>

namespace ply::engine {

namespace {
constexpr std::string_view gtp_columns = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
}

int most_fixed_handicap(int size) {
  if (size < 7 || size > std::ssize(gtp_columns)) return 0;
  return size == 7 || size % 2 == 0 ? 4 : 9;
}

// The corners come first and then the sides, two at a time. An odd stone goes in the centre.
std::vector<std::string> fixed_handicap(int size, int count) {
  const int near = size < 13 ? 3 : 4;
  const int far = size + 1 - near;
  const int middle = (size + 1) / 2;
  const auto vertex = [](int column, int row) {
    return gtp_columns[column - 1] + std::to_string(row);
  };
  std::vector<std::string> stones{vertex(near, near),   vertex(far, far),     vertex(near, far),
                                  vertex(far, near),    vertex(near, middle), vertex(far, middle),
                                  vertex(middle, near), vertex(middle, far)};
  stones.resize(count);
  if (count > 4 && count % 2 == 1) stones.back() = vertex(middle, middle);
  return stones;
}

}  // namespace ply::engine
