#pragma once

#include <cstdint>
#include <string>

// fmt 11 and 12 moved format() and join() out of the headers that earlier plugins include for them.
#if __has_include(<fmt/base.h>)
#include <fmt/ranges.h>
#endif

namespace ply {
class Game;
struct PlayerType;
struct SearcherType;
}  // namespace ply

namespace ply::detail {

/// Goes up whenever a type that crosses the plugin boundary changes its layout or virtual members.
inline constexpr std::uint32_t abi_version = 9;

/// Standard types cross the boundary too, so both ends need the same standard library layout.
#if defined(_LIBCPP_VERSION)
inline constexpr const char* standard_library = "libc++";
#elif defined(_GLIBCXX_DEBUG)
inline constexpr const char* standard_library = "libstdc++ in debug mode";
#elif _GLIBCXX_USE_CXX11_ABI
inline constexpr const char* standard_library = "libstdc++";
#else
inline constexpr const char* standard_library = "libstdc++ with the old string ABI";
#endif

/// The one symbol that a plugin exports. `abi` stays first in every version.
struct Manifest {
  std::uint32_t abi = abi_version;
  const char* library = standard_library;
  const Game& (*game)() = nullptr;
  const PlayerType& (*player)() = nullptr;
  const SearcherType& (*searcher)() = nullptr;
};

inline constexpr const char* manifest_symbol = "plyboard_manifest";

}  // namespace ply::detail

extern "C" __attribute__((visibility("default"))) const ply::detail::Manifest plyboard_manifest;

#define PLYBOARD_DETAIL_MANIFEST(member, Interface, Type, ...)                       \
  const ply::detail::Manifest plyboard_manifest{.member = []() -> const Interface& { \
    static const Type provided{__VA_ARGS__};                                         \
    return provided;                                                                 \
  }};
