#include "plugin/trial.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/exception_text.hpp"
#include "base/unicode.hpp"
#include "plugin/script.hpp"
#include "process/serialization.hpp"
#include "search/alpha_beta_searcher.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

// A script may import a large framework.
std::chrono::seconds longest_load(const fs::path& file) {
  return std::chrono::seconds(is_script(file) ? 60 : 10);
}

/// Answers once for each file that it survives.
void load_each(Channel& parent, Logger& /*log*/) {
  for (const fs::path& file : unpacked<std::vector<fs::path>>(parent.receive().value())) {
    std::vector<TriedLibrary> tried;
    try {
      for (const Plugin& plugin : load_plugins(file)) {
        tried.push_back({.file = file,
                         .kind = plugin.kind(),
                         .name = plugin.name(),
                         .gives_way = plugin.game != nullptr && plugin.game->info().gives_way});
      }
    } catch (...) {
      tried = {{.file = file, .error = current_exception_text()}};
    }
    parent.send(pack(tried));
  }
}

}  // namespace

const HelperRole trial_role{"trial", load_each, false, true};

std::vector<TriedLibrary> try_libraries(std::span<const fs::path> files, Logger& log) {
  std::vector<TriedLibrary> results;
  std::optional<Helper> helper;
  for (auto file = files.begin(); file != files.end(); ++file) {
    if (!helper)
      helper.emplace(trial_role, log).channel().send(pack(std::vector(file, files.end())));
    if (std::optional<std::string> answer = helper->channel().receive_within(longest_load(*file))) {
      std::ranges::move(unpacked<std::vector<TriedLibrary>>(std::move(*answer)),
                        std::back_inserter(results));
      continue;
    }
    TriedLibrary& tried = results.emplace_back(TriedLibrary{.file = *file});
    tried.error = helper->channel().is_closed()
                      ? fmt::format("it is damaged, and crashes on loading ({})", helper->end())
                      : "it hangs on loading";
    helper.reset();
  }
  return results;
}

std::vector<TriedLibrary> usable_libraries(const PluginPaths& paths, Logger& log) {
  std::vector<fs::path> files = paths.libraries;
  const auto is_named = [&paths](const fs::path& file) {
    return std::ranges::count(paths.libraries, file) > 0;
  };
  std::ranges::remove_copy_if(libraries_in(paths.folders), std::back_inserter(files), is_named);

  std::vector<TriedLibrary> usable;
  for (TriedLibrary& tried : try_libraries(files, log)) {
    const auto namesake = std::ranges::find_if(usable, [&](const TriedLibrary& other) {
      return other.kind == tried.kind && other.name == tried.name;
    });
    if (namesake != usable.end() && is_named(namesake->file) && !is_named(tried.file)) continue;
    if (namesake != usable.end() && namesake->gives_way) {
      *namesake = std::move(tried);
      continue;
    }
    if (namesake != usable.end() ||
        (tried.kind == "searcher" && tried.name == alpha_beta_type().name)) {
      tried.error = fmt::format("duplicate name: a {} called {} is already loaded", tried.kind,
                                quote(tried.name));
    }
    if (tried.error.empty()) {
      usable.push_back(std::move(tried));
    } else if (is_named(tried.file)) {
      throw InputError(printable(tried.file.string()), "cannot load this plugin: " + tried.error);
    } else {
      log.warn(fmt::format("skipped the plugin {}: {}", tried.file.string(), tried.error));
    }
  }
  return usable;
}

}  // namespace ply
