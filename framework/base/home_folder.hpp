#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

namespace ply {

/// Reads a leading `~/` as a shell would, for paths that no shell has seen.
inline std::string expand_home(std::string_view path) {
  const char* home = std::getenv("HOME");
  if (home == nullptr || !path.starts_with("~/")) return std::string(path);
  return home + std::string(path.substr(1));
}

}  // namespace ply
