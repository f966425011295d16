#include "plugin/script.hpp"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/own_program.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

/// In a wheel, the package is itself the prefix.
fs::path python_package() {
  std::error_code error;
  for (const fs::path& folder : {install_prefix() / "lib/python/plyboard", install_prefix()}) {
    if (fs::exists(folder / "__main__.py", error)) return folder;
  }
  throw InputError("--plugins",
                   "a .py file needs Plyboard's Python package, which this build lacks; install "
                   "that with pip, or configure with -DPLYBOARD_PYTHON=ON");
}

/// The command that pip installs says which Python it belongs to, and a build notes its own.
std::string interpreter_for(const fs::path& package) {
  if (const char* chosen = std::getenv("PLYBOARD_PYTHON")) return chosen;
  std::string noted;
  std::getline(std::ifstream(package / "interpreter.txt"), noted);
  return noted.empty() ? "python3" : noted;
}

}  // namespace

bool is_script(const fs::path& file) { return file.extension() == ".py"; }

ScriptLoader& script_loader() {
  static ScriptLoader loader = nullptr;
  return loader;
}

void restart_in_python(const std::vector<std::string>& arguments) {
  const fs::path package = python_package();
  std::vector<std::string> words{interpreter_for(package), package / "__main__.py"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) argv[at] = words[at].data();
  ::execvp(argv.front(), argv.data());
  throw InputError("--plugins",
                   fmt::format("cannot run {} for a .py file: {}; name a Python in PLYBOARD_PYTHON",
                               quote(words.front()), std::strerror(errno)));
}

}  // namespace ply
