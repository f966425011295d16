#pragma once

// Where Plyboard's files are, and how it starts another copy of itself.

#include <filesystem>
#include <string>
#include <vector>

namespace ply {

struct OwnProgram {
  std::filesystem::path file{};
  std::vector<std::string> first_arguments{};

  /// Those, and then `more`.
  std::vector<std::string> arguments(const std::vector<std::string>& more) const;
};

OwnProgram own_program();

/// The folder that holds `bin`, `lib` and `include`.
std::filesystem::path install_prefix();

/// For Plyboard inside another program, such as Python. Call it before any thread uses those two.
void set_own_program(OwnProgram program, std::filesystem::path prefix);

}  // namespace ply
