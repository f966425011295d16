#pragma once

// Short ways to declare the keys of a section.

#include <plyboard/base/options.hpp>

namespace ply {

inline OptionSpec whole(std::string name, std::int64_t min, std::int64_t max,
                        std::optional<std::string> fallback = {}) {
  return {.name = std::move(name),
          .kind = OptionKind::integer,
          .fallback = std::move(fallback),
          .min = min,
          .max = max};
}

inline OptionSpec number(std::string name, std::int64_t min, std::int64_t max,
                         std::optional<std::string> fallback = {}) {
  return {.name = std::move(name),
          .kind = OptionKind::number,
          .fallback = std::move(fallback),
          .min = min,
          .max = max};
}

inline OptionSpec yes_or_no(std::string name, bool fallback) {
  return {
      .name = std::move(name), .kind = OptionKind::flag, .fallback = fallback ? "true" : "false"};
}

/// `help` tells a user who leaves the key out what it is for.
inline OptionSpec needed(OptionSpec spec, std::string help) {
  spec.required = true;
  spec.help = std::move(help);
  return spec;
}

/// The first choice is the default.
inline OptionSpec choice(std::string name, std::vector<std::string> choices) {
  return {.name = std::move(name),
          .kind = OptionKind::choice,
          .fallback = choices.front(),
          .choices = std::move(choices)};
}

}  // namespace ply
