#pragma once

#include <fmt/format.h>
#include <plyboard/game/game.hpp>

inline ply::PieceArt pawn_art() {
  const auto drawing = [](std::string_view fill, std::string_view edge, std::string_view shine) {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' fill='{}' stroke='{}' "
        "stroke-width='3' stroke-linejoin='round' stroke-linecap='round'>"
        "<path d='M42 46C42 60 38 69 29 77H71C62 69 58 60 58 46z'/>"
        "<circle cx='50' cy='27' r='15'/><rect x='33' y='40' width='34' height='8' rx='4'/>"
        "<path d='M22 89v-5q0 -9 9 -9H69q9 0 9 9v5z'/>"
        "<path d='M41.5 26a9 9 0 0 1 7 -7.5' fill='none' stroke='{}'/></svg>",
        fill, edge, shine);
  };
  return {"pawn",
          {drawing("#fffdf7", "#26211d", "#d9d2c7"), drawing("#433d39", "#151210", "#9b938a")}};
}
