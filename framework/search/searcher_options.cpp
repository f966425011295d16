#include "search/searcher_options.hpp"

namespace ply {

OptionSpec hash_option(std::string help) {
  return {.name = "hash",
          .kind = OptionKind::integer,
          .help = std::move(help),
          .min = 1,
          .max = 1 << 20};
}

OptionSpec threads_option(std::string help) {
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

OptionSpec with_fallback(OptionSpec spec, std::string fallback) {
  spec.fallback = std::move(fallback);
  return spec;
}

}  // namespace ply
