#include "plugin/library.hpp"

#include <dlfcn.h>

#include <fmt/format.h>
#include <boost/dll/shared_library.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/manifest.hpp>

#include "plugin/script.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

const detail::Manifest& open_manifest(const fs::path& file) {
  // Lazy binding would end the host at the first call of a missing symbol.
  const auto mode = static_cast<boost::dll::load_mode::type>(RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  std::error_code error;
  const boost::dll::shared_library library(fs::absolute(file), error, mode);
  if (error) {
    const char* detail = ::dlerror();
    std::string reason = detail != nullptr ? detail : error.message();
    const std::string prefix = fs::absolute(file).string() + ": ";
    throw std::runtime_error(reason.starts_with(prefix) ? reason.substr(prefix.size()) : reason);
  }
  if (!library.has(detail::manifest_symbol)) {
    throw std::runtime_error(
        fmt::format("it is not a plugin: it does not export {}", detail::manifest_symbol));
  }
  return library.get<const detail::Manifest>(detail::manifest_symbol);
}

Plugin provided_by(const detail::Manifest& manifest) {
  if (manifest.game != nullptr) return {.game = &manifest.game()};
  if (manifest.player != nullptr) return {.player = &manifest.player()};
  if (manifest.searcher != nullptr) return {.searcher = &manifest.searcher()};
  throw std::runtime_error("its manifest is empty");
}

Plugin load_compiled(const fs::path& file) {
  const detail::Manifest& manifest = open_manifest(file);
  if (manifest.abi != detail::abi_version) {
    throw std::runtime_error(
        fmt::format("it was built for plugin ABI {}, and this is ABI {}; rebuild it", manifest.abi,
                    detail::abi_version));
  }
  if (std::string_view(manifest.library) != detail::standard_library) {
    throw std::runtime_error(
        fmt::format("it was built with {}, and this program with {}; rebuild it", manifest.library,
                    detail::standard_library));
  }
  const Plugin plugin = provided_by(manifest);
  if (!is_plugin_name(plugin.name())) {
    throw std::runtime_error(fmt::format(
        "its name, {}, must be lower-case letters, digits, - and _", quote(plugin.name())));
  }
  return plugin;
}

}  // namespace

std::vector<Plugin> load_plugins(const fs::path& file) {
  if (!is_script(file)) return {load_compiled(file)};
  if (script_loader() == nullptr) throw std::runtime_error("this process cannot run Python");
  return script_loader()(file);
}

std::string Plugin::kind() const {
  return game != nullptr ? "game" : player != nullptr ? "player" : "searcher";
}

const std::string& Plugin::name() const {
  return game != nullptr ? game->info().name : player != nullptr ? player->name : searcher->name;
}

bool is_plugin_name(std::string_view name) {
  return !name.empty() &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

}  // namespace ply
