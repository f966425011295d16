#pragma once

#include <optional>
#include <string>

#include <fmt/format.h>

namespace ply {

/// A mistake in a game's rules.
struct Mistake {
  std::string check{};  ///< such as "hash" or "notation"
  std::string detail{};
};

using MaybeMistake = std::optional<Mistake>;

template <class... Values>
MaybeMistake mistake(std::string check, fmt::format_string<const Values&...> format,
                     const Values&... values) {
  return Mistake{std::move(check), fmt::format(format, values...)};
}

}  // namespace ply
