#pragma once

#include <optional>
#include <string>

#include <fmt/core.h>

namespace ply {

/// A mistake in a game's rules.
struct Mistake {
  std::string check{};  ///< such as "hash" or "notation"
  std::string detail{};
};

template <class... Values>
std::optional<Mistake> mistake(std::string check, fmt::format_string<const Values&...> format,
                               const Values&... values) {
  return Mistake{std::move(check), fmt::format(format, values...)};
}

}  // namespace ply
