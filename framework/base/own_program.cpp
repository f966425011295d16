#include "base/own_program.hpp"

#include <optional>

namespace ply {

namespace {

constexpr const char* link_to_own_file = "/proc/self/exe";

struct Embedding {
  OwnProgram program;
  std::filesystem::path prefix;
};

std::optional<Embedding>& embedding() {
  static std::optional<Embedding> current;
  return current;
}

}  // namespace

std::vector<std::string> OwnProgram::arguments(const std::vector<std::string>& more) const {
  std::vector<std::string> all = first_arguments;
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

// The link still leads to this very program after an upgrade has replaced its file, but would give
// the new process the name "exe".
OwnProgram own_program() {
  if (embedding()) return embedding()->program;
  std::error_code error;
  const std::filesystem::path named = std::filesystem::read_symlink(link_to_own_file, error);
  return {std::filesystem::equivalent(named, link_to_own_file, error) ? named : link_to_own_file};
}

std::filesystem::path install_prefix() {
  if (embedding()) return embedding()->prefix;
  return std::filesystem::read_symlink(link_to_own_file).parent_path().parent_path();
}

void set_own_program(OwnProgram program, std::filesystem::path prefix) {
  embedding() = {std::move(program), std::move(prefix)};
}

}  // namespace ply
