#include "web/source_watcher.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/sleep.hpp"
#include "base/unicode.hpp"
#include "plugin/file_stamp.hpp"
#include "plugin/script.hpp"

namespace ply::web {

SourceWatcher::SourceWatcher(const Services& services, PluginPaths paths, bool watches_folders,
                             GameList& games, BoardStore& boards)
    : services_(services),
      paths_(std::move(paths)),
      watches_folders_(watches_folders),
      libraries_(libraries_in(paths_.folders)),
      games_(games),
      boards_(boards) {
  for (const std::filesystem::path& file : paths_.sources) {
    Source& source = sources_.emplace_back(Source{file});
    source.last_build =
        located(printable(file.string()), [&] { return build(source, services.stopping); });
    source.library = source.last_build.library;
    source.compiling = false;
  }
  load_games();
  if (!sources_.empty() || watches_folders)
    watcher_ = std::jthread([this](const auto& stop) { watch(stop); });
}

Json SourceWatcher::as_json() const {
  const std::lock_guard lock(mutex_);
  Json sources = Json::array();
  for (const Source& source : sources_) {
    sources.push_back({{"file", source.file.string()},
                       {"compiling", source.compiling},
                       {"errors", source.last_build.errors}});
  }
  return {{"sources", std::move(sources)}, {"reloads", reloads_}, {"watching", watches_folders_}};
}

// Asking for the files by name also works where an editor renames a new file over the old one, and
// on a network disk, where no notice of a change would come.
void SourceWatcher::watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds period{100};
  while (sleep_for(period, stop)) {
    for (Source& source : sources_) {
      // The pause lets the editor finish saving.
      if (source.last_build.is_stale() && sleep_for(period, stop)) rebuild(source, stop);
      if (!std::exchange(source.prepared, true)) prepare(source, stop);
    }
    if (watches_folders_) take_up_new_libraries();
  }
}

// It uses the time until the next save, and gives way to that.
void SourceWatcher::prepare(Source& source, const std::stop_token& stop) const {
  const auto is_saved = [](const Source& any) { return any.last_build.is_stale(); };
  try {
    prepare_next_build(source.file, [&] {
      return source.prepared = !stop.stop_requested() && std::ranges::none_of(sources_, is_saved);
    });
  } catch (const InputError& error) {
    services_.log.warn(error.what());
  }
}

void SourceWatcher::rebuild(Source& source, const std::stop_token& stop) {
  const std::filesystem::path last_library = source.library;
  SourceBuild latest{.inputs = {{source.file, stamp_of(source.file)}}};
  try {
    latest = build(source, stop);
    if (!latest.library.empty()) source.library = latest.library;
    if (source.library != last_library) {
      load_games();
      boards_.reload();
      services_.log.info("reloaded " + source.file.string());
    }
  } catch (const std::exception& error) {
    services_.log.warn(error.what());
    latest.errors = error.what();
    source.library = last_library;
  }
  const std::lock_guard lock(mutex_);
  source.last_build = std::move(latest);
  source.prepared = false;
  source.compiling = false;
  if (source.library != last_library) ++reloads_;
}

SourceBuild SourceWatcher::build(Source& source, const std::stop_token& stop) {
  const auto show_compiling = [&] {
    const std::lock_guard lock(mutex_);
    source.compiling = true;
  };
  SourceBuild built = build_source(source.file, services_.log, show_compiling, stop);
  if (!built.errors.empty()) {
    services_.log.warn(fmt::format("{} cannot be {}; the page shows why", source.file.string(),
                                   is_script(source.file) ? "loaded" : "built"));
  }
  return built;
}

void SourceWatcher::take_up_new_libraries() {
  const std::vector<std::filesystem::path> now = libraries_in(paths_.folders);
  const auto may_be_unfinished = [](const std::filesystem::path& file) {
    std::error_code error;
    const auto written = std::filesystem::last_write_time(file, error);
    return !error && std::chrono::abs(std::filesystem::file_time_type::clock::now() - written) <
                         std::chrono::seconds(1);
  };
  if (now == libraries_ || std::ranges::any_of(now, may_be_unfinished)) return;
  libraries_ = now;
  try {
    load_games();
  } catch (const std::exception& error) {
    services_.log.warn(error.what());
  }
  const std::lock_guard lock(mutex_);
  ++reloads_;
}

void SourceWatcher::load_games() const {
  PluginPaths paths = paths_;
  for (const Source& source : sources_) {
    if (!source.library.empty()) paths.libraries.push_back(source.library);
  }
  games_.load(usable_libraries(paths, services_.log));
}

}  // namespace ply::web
