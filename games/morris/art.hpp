#pragma once

#include <fmt/format.h>
#include <plyboard/game/game.hpp>

/// Turned wooden men, small enough to leave the lines between neighbours in sight.
inline ply::PieceArt man_art() {
  const auto drawing = [](std::string_view fill, std::string_view edge, std::string_view groove) {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
        "<circle cx='52' cy='54' r='37' opacity='.3'/>"
        "<circle cx='50' cy='50' r='36' fill='{}' stroke='{}' stroke-width='2'/>"
        "<g fill='none' stroke='{}' stroke-width='2.5'><circle cx='50' cy='50' r='27'/>"
        "<circle cx='50' cy='50' r='15'/></g></svg>",
        fill, edge, groove);
  };
  return {"man",
          {drawing("#fbf6ea", "#6b5a41", "#d8cbb0"), drawing("#332c28", "#120f0d", "#5f554d")}};
}
