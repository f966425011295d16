#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ply {

/// The keys at the top of a config.
inline std::vector<std::string> config_keys() {
  return {"game",    "variant", "options", "position", "seed", "clock",
          "players", "each",    "match",   "train",    "tune"};
}

/// Undoes what a word processor or a web page does to YAML: no-break spaces, dashes and bullets
/// before list items, curly quotes round values, and a title on top. Every line keeps its number.
std::string repair_pasted_yaml(std::string_view text);

}  // namespace ply
