#pragma once

#include <fmt/format.h>
#include <plyboard/game/game.hpp>

/// A crown for an amazon, and an arrow that has stuck in a scorched square.
inline std::vector<ply::PieceArt> amazons_art() {
  constexpr std::string_view svg =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke-linejoin='round' "
      "stroke-linecap='round'>";
  const auto queen = [svg](std::string_view fill, std::string_view edge, std::string_view ink) {
    return fmt::format(
        "{0}<g fill='{1}' stroke='{2}' stroke-width='3'>"
        "<path d='M26 73L13 32Q26 55 32 50L32 22Q41 52 45 46L50 16L55 46Q59 52 68 22L68 50"
        "Q74 55 87 32L74 73z'/><circle cx='13' cy='29' r='5'/><circle cx='32' cy='20' r='5'/>"
        "<circle cx='50' cy='14' r='5'/><circle cx='68' cy='20' r='5'/>"
        "<circle cx='87' cy='29' r='5'/><path d='M25 71Q50 65 75 71L77 86Q50 92 23 86z'/></g>"
        "<path d='M50 73l5 5.5l-5 5.5l-5 -5.5z' fill='#c8452c'/>"
        "<path d='M33 79h4M63 79h4M34 62Q50 57 66 62' fill='none' stroke='{3}' stroke-width='3'/>"
        "</svg>",
        svg, fill, edge, ink);
  };
  const std::string arrow = fmt::format(
      "{}<rect x='7' y='7' width='86' height='86' rx='12' fill='#8f3524'/>"
      "<g transform='rotate(45 50 50)' fill='#f6d9a8'><path d='M50 92L39 69L50 73L61 69z'/>"
      "<path d='M48 16h4v60h-4z'/><path d='M50 21L40 10V19L50 30L60 19V10z"
      "M50 34L40 23V32L50 43L60 32V23z'/></g></svg>",
      svg);
  return {
      {"amazon", {queen("#fffdf7", "#26211d", "#26211d"), queen("#433d39", "#151210", "#d9d2c7")}},
      {"arrow", {arrow, arrow}}};
}
