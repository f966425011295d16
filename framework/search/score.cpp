#include <plyboard/search/score.hpp>

#include <cstdlib>

#include <fmt/format.h>

namespace ply {

std::string Score::text() const {
  if (mate) return fmt::format("{}M{}", *mate > 0 ? '+' : '-', std::abs(*mate));
  const char* sign = hundredths > 0 ? "+" : hundredths < 0 ? "-" : "";
  const long size = std::labs(hundredths);
  return sign + std::to_string(size / 100) + (size % 100 < 10 ? ".0" : ".") +
         std::to_string(size % 100);
}

}  // namespace ply
