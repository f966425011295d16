#include "art.hpp"

#include <fmt/format.h>

#include "names.hpp"

namespace shogi {

namespace {

// The characters as brush strokes on a square of 100, so that they need no font.
constexpr std::array<std::string_view, no_kind> kanji_strokes{
    "M50 5V40M50 22H80M26 16V40M8 41H92M50 43V70L42 67M30 52L14 70M70 51L88 68M72 68Q55 90 18 96",
    "M74 6Q50 14 24 15M10 29H90M50 13V52M48 31Q32 49 8 58M52 31Q68 49 93 56M28 96V60H72V96M28 "
    "76H72M28 93H72",
    "M4 29H41M23 6V95M22 32Q16 54 4 68M25 42L39 56M50 22H90M69 6V42M45 43H96M50 70H90M69 52V92M42 "
    "92H97",
    "M24 5Q16 22 4 33M25 9L42 24M13 34H37M7 52H42M24 34V86M10 64L15 78M39 62L34 75M5 92L44 82"
    "M54 91V10H87V50H54M54 30H87M48 94L68 85M68 52Q76 80 96 93M93 59L78 71",
    "M40 4Q30 22 10 34M36 15H68L56 32M24 33V66Q23 85 11 96M24 33H82V88Q82 97 68 94M24 51H82M24 "
    "70H82M52 33V70",
    "M10 10H62Q62 34 92 40V30M86 8L70 19M70 21L88 26M40 28L10 41M27 35V62Q27 84 9 95M47 24V96"
    "M5 56H66Q64 88 94 94V82M90 52L74 63M74 66L90 73",
    "M50 4Q34 28 5 42M50 6Q68 30 95 40M30 39H70M15 58H85M50 39V92M26 68L33 83M75 67L66 83M8 93H92",
    "M12 13H88M18 49H82M50 13V89M6 89H94M70 62L81 76",
    "M32 8Q35 30 43 45M78 28Q18 48 20 72Q22 93 82 86",
    "M8 25H92M50 4V54M48 27Q32 47 7 56M52 27Q68 47 93 55M26 96V64H74V96M26 91H74",
    "M18 22H82M50 4V44M7 45H93M18 71H82M50 53V93M5 93H95",
    "M50 4Q34 28 5 43M50 6Q68 30 95 41M24 44H76M22 67H78M50 44V92M8 92H92",
    "M84 8H24V58H90Q90 92 80 95L69 92M24 25H79M24 41H79M52 8V58M15 72L8 91M31 73L33 90M48 72L53 "
    "87M64 70L71 82",
    "M27 3V14M8 15H46M17 22L20 34M38 22L34 34M4 37H50M12 96V49H42V92L35 94M12 63H42M12 77H42"
    "M60 4V32H88V47H60V86Q60 94 70 94H88Q96 94 96 84M60 17H92M60 59H88M60 70H88M60 81H88"};
// The king of the player who moves second lacks the dot.
constexpr std::string_view plain_king_strokes = "M12 13H88M18 49H82M50 13V89M6 89H94";

std::string piece_drawing(Kind kind, std::string_view face) {
  constexpr std::array<double, 8> sizes{0.88, 0.91, 0.93, 0.96, 1, 1, 0.96, 1.02};
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke-linejoin='round' "
      "stroke-linecap='round'><g transform='translate(50 50)scale({})translate(-50 -50)' "
      "color='{}'>"
      "<path d='M50 5L80 17L89 94H11L20 17z' fill='#f9e7b9' stroke='#5d4318' "
      "stroke-width='2.5'/>{}</g></svg>",
      sizes.at(unpromoted(kind)), kind > king ? "#b3170f" : "#17110b", face);
}

std::string kanji_drawing(Kind kind, std::string_view strokes) {
  return piece_drawing(
      kind, fmt::format("<path transform='translate(22 26)scale(.56 .6)' d='{}' fill='none' "
                        "stroke='currentColor' stroke-width='7.5'/>",
                        strokes));
}

std::string lettered_drawing(Kind kind) {
  return piece_drawing(
      kind, fmt::format("<text x='50' y='75' text-anchor='middle' font-family='sans-serif' "
                        "font-weight='bold' font-size='{}' fill='currentColor'>{}</text>",
                        kind > king ? 44 : 54, kind_names.at(kind).letters));
}

}  // namespace

std::vector<ply::PieceArt> piece_art() {
  std::vector<ply::PieceArt> all;
  for (int number = 0; number < no_kind; ++number) {
    const auto kind = static_cast<Kind>(number);
    const std::string_view strokes = kanji_strokes.at(kind);
    all.push_back({.kind = std::string(kind_names.at(kind).english),
                   .drawings = {kanji_drawing(kind, strokes),
                                kanji_drawing(kind, kind == king ? plain_king_strokes : strokes)},
                   .lettered = {lettered_drawing(kind), lettered_drawing(kind)},
                   .points_at_opponent = true});
  }
  return all;
}

}  // namespace shogi
