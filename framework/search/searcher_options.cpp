#include "search/searcher_options.hpp"

#include <plyboard/base/error.hpp>
#include <plyboard/detail/tablebases.hpp>

namespace ply {

OptionSpec toolkit::hash_option(std::string help) {
  return {.name = "hash",
          .kind = OptionKind::integer,
          .help = std::move(help),
          .min = 1,
          .max = 1 << 20};
}

OptionSpec toolkit::threads_option(std::string help) {
  return {.name = "threads",
          .kind = OptionKind::integer,
          .help = std::move(help),
          .min = 1,
          .max = 256};
}

OptionSpec tablebases_option() {
  return {.name = "tablebases",
          .kind = OptionKind::path,
          .help = "the folder of the game's endgame tables",
          .choices = {"none"}};
}

Warnings tablebase_warnings(const Game& game, const KeyValues& searcher_options,
                            const Options* game_options) {
  for (const auto& [key, value] : searcher_options) {
    if (key != "tablebases" || value == "none") continue;
    std::unique_ptr<detail::Tablebases> tables;
    try {
      tables = game.tablebases(value);
    } catch (const InputError&) {
      // The searcher took the option, so it has tables of its own.
      return {};
    }
    if (game_options != nullptr) tables->require_fit(*game_options);
    return tables->warnings;
  }
  return {};
}

OptionSpec toolkit::with_fallback(OptionSpec spec, std::string fallback) {
  spec.fallback = std::move(fallback);
  return spec;
}

}  // namespace ply
