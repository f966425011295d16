#include <fmt/format.h>

#include "board_view.hpp"

namespace xiangqi {

namespace {

// The characters as brush strokes on a square of 100, so that they need no font.
constexpr std::string_view horse_character =
    "M82 9H25V57H89Q90 90 79 94L68 91M25 25H78M25 41H78M52 9V57M16 71L9 90M32 72L34 89M48 71L53 "
    "86M63 69L70 81";
constexpr std::string_view chariot_character = "M13 16H87M23 66V31H77V66zM23 48H77M5 81H95M50 3V98";
constexpr std::array<ply::PerSide<std::string_view>, no_kind> characters{
    {{"M76 7Q52 14 28 15V66M28 37H84M64 37V66M5 67H95M38 78L14 95M62 78L86 95",
      "M50 3V16M11 18H89M33 28Q27 46 12 57M31 39L44 50M69 28Q64 43 53 52M68 39Q77 50 90 56M5 "
      "72H95M50 58V98"},
     {"M29 5Q21 32 4 50M20 33V96M35 43H97M66 9V87M41 88H92", "M7 41H93M50 7V88M19 89H81"},
     {"M4 29H44M25 5V96M24 32Q17 55 4 69M27 42L41 57M55 94V13H90V94M55 39H90M55 64H90M55 89H90",
      "M38 3Q28 17 10 27M35 11H66L56 24M21 44V25H80V44zM51 25Q50 48 10 60M41 50Q66 78 52 96L41 "
      "94M46 60Q32 70 10 76"
      "M52 71Q34 85 7 92M85 52L62 64M58 56Q68 80 95 90"},
     {horse_character, horse_character},
     {"M23 6V45Q22 76 4 93M8 30L6 50M40 26L31 43M24 62L38 80M59 4Q54 23 43 35M55 21H91Q91 58 85 "
      "66L77 65"
      "M53 40H73V60H53M53 40V84Q53 94 64 94H86Q95 94 96 81",
      "M4 15H42M24 16Q18 44 3 61M15 88V47H37V82H15M60 4Q55 23 45 35M56 21H91Q91 58 85 66L77 65"
      "M54 40H73V60H54M54 40V84Q54 94 65 94H86Q95 94 96 81"},
     {chariot_character, chariot_character},
     {"M27 3L21 18M10 90V20H38V45H10M10 60H40V86H10M53 78V28H92V72Q92 79 82 77M72 3V98",
      "M32 3V97M11 10V38H32M3 56H32M15 56Q15 80 4 92M65 3Q56 20 42 29M62 13H91Q76 42 44 53M55 "
      "27L63 35M69 20L76 27"
      "M41 64H98M80 50V92Q80 98 67 95M53 73L62 85"}}};

std::string disc_drawing(Side side, std::string_view face) {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' color='{}'>"
      "<circle cx='51' cy='53' r='46' opacity='.3'/>"
      "<circle cx='50' cy='50' r='45' fill='#fbeccb' stroke='#5d4318' stroke-width='2'/>"
      "<circle cx='50' cy='50' r='38.5' fill='none' stroke='currentColor' "
      "stroke-width='2'/>{}</svg>",
      side == red ? "#c0170f" : "#17110b", face);
}

}  // namespace

std::vector<ply::PieceArt> piece_art() {
  std::vector<ply::PieceArt> all(no_kind);
  for (int kind = 0; kind < no_kind; ++kind) {
    all[kind].kind = kind_names.at(kind);
    for (const Side side : ply::both_sides) {
      all[kind].drawings[side] = disc_drawing(
          side, fmt::format("<path transform='translate(24 23.5)scale(.52)' d='{}' fill='none' "
                            "stroke='currentColor' "
                            "stroke-width='8' stroke-linecap='round' stroke-linejoin='round'/>",
                            characters.at(kind)[side]));
      all[kind].lettered[side] =
          disc_drawing(side, fmt::format("<text x='50' y='68' text-anchor='middle' "
                                         "font-family='sans-serif' font-weight='bold' "
                                         "font-size='50' fill='currentColor'>{}</text>",
                                         std::string_view("PAEHCRK").at(kind)));
    }
  }
  return all;
}

}  // namespace xiangqi
