#include "plugin/search_path.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "plugin/script.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

constexpr const char* tuned_folder = "x86-64-v3";

fs::path tuned_build_of(const fs::path& file) {
  return file.parent_path() / tuned_folder / file.filename();
}

/// The build in `x86-64-v3/` beside the file, if there is one and this processor can run it.
fs::path best_build_of(const fs::path& file) {
  std::error_code error;
  const fs::path tuned = tuned_build_of(file);
  return can_run_tuned_builds() && fs::exists(tuned, error) ? tuned : file;
}

void add_once(std::vector<fs::path>& files, const fs::path& file) {
  std::error_code error;
  const auto is_same = [&](const fs::path& other) { return fs::equivalent(file, other, error); };
  if (std::ranges::none_of(files, is_same)) files.push_back(file);
}

}  // namespace

PluginPaths plugin_paths(const std::vector<std::string>& named, Logger& log) {
  PluginPaths paths{.folders = {install_prefix() / PLYBOARD_PLUGIN_SUBDIR}};
  std::error_code error;
  const char* listed = std::getenv("PLYBOARD_PLUGIN_PATH");
  for (const std::string_view folder : split(listed != nullptr ? listed : "", ':')) {
    if (fs::is_directory(folder, error)) {
      paths.folders.emplace_back(folder);
    } else if (!folder.empty()) {
      log.warn(fmt::format("PLYBOARD_PLUGIN_PATH: {} is not a folder", quote(folder)));
    }
  }
  for (const std::string& text : named) {
    const fs::path path = text;
    if (fs::is_directory(path, error)) {
      paths.folders.push_back(path);
    } else if (path.extension() != ".so" && path.extension() != ".cpp" && !is_script(path)) {
      throw InputError("--plugins", quote(text) + " is not a folder, or a .so, .cpp or .py file");
    } else if (!fs::is_regular_file(path, error)) {
      throw InputError("--plugins", "there is no file " + quote(text));
    } else {
      add_once(path.extension() == ".so" ? paths.libraries : paths.sources, path);
    }
  }
  return paths;
}

bool can_run_tuned_builds() {
#ifdef __x86_64__
  return std::getenv("PLYBOARD_BASELINE") == nullptr && __builtin_cpu_supports("x86-64-v3");
#else
  return false;
#endif
}

std::vector<fs::path> libraries_in(const std::vector<fs::path>& folders) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const fs::path& folder : folders) {
    std::error_code error;
    std::set<fs::path> sorted;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      if (entry.path().extension() == ".so") sorted.insert(entry.path());
    }
    for (const fs::path& file : sorted) {
      const fs::path real = fs::canonical(file, error);
      if (seen.insert(error ? file : real).second) files.push_back(best_build_of(file));
    }
  }
  return files;
}

std::vector<fs::path> builds_of(const fs::path& library) {
  const fs::path plain = library.parent_path().parent_path() / library.filename();
  std::error_code error;
  if (library == tuned_build_of(plain) && fs::exists(plain, error)) return {plain, library};
  if (fs::exists(tuned_build_of(library), error)) return {library, tuned_build_of(library)};
  return {library};
}

bool is_shipped(const fs::path& library) {
  return library.string().starts_with((install_prefix() / PLYBOARD_PLUGIN_SUBDIR / "").string());
}

}  // namespace ply
