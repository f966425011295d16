#include "art.hpp"

#include <fmt/format.h>

#include "move.hpp"

namespace chess {

namespace {

/// Paths in a square of 100. Later shapes cover earlier ones, and the lines go on top.
struct Figure {
  std::vector<std::string> shapes;
  std::string lines;
};

std::string ball(double x, double y, double radius) {
  return fmt::format("M{0} {1}a{2} {2} 0 1 0 0 {3}a{2} {2} 0 1 0 0 -{3}z", x, y - radius, radius,
                     2 * radius);
}

/// A ring round the piece, seen from the side.
std::string band(int top, int half_width, int height) {
  return fmt::format("M{0} {1}H{2}a{3} {3} 0 0 1 0 {4}H{0}a{3} {3} 0 0 1 0 -{4}z", 50 - half_width,
                     top, 50 + half_width, height / 2.0, height);
}

std::string plinth(int half_width) {
  return fmt::format("M{} 89v-5q0 -7 7 -7H{}q7 0 7 7v5z", 50 - half_width, 43 + half_width);
}

std::array<Figure, 6> figures() {
  return {{{{"M43 49C43 61 40 70 33 78H67C60 70 57 61 57 49z", ball(50, 31, 12.5), band(43, 12, 7),
             plinth(24)},
            ""},
           {{"M30 78C29 65 43 60 47 46C43 50 38 51 34 52C31 55 30 60 25 60C20 60 13 55 15 49"
             "C17 45 23 38 26 30C28 25 31 22 34 20L33 10L42 16L48 9L52 18C72 22 79 44 75 78z",
             plinth(30)},
            "M56 27C66 34 70 50 68 69M34 32l1.5 -1.5M21.5 50.5l.5 -.5"},
           {{"M41 64C41 70 37 75 31 78H69C63 75 59 70 59 64z",
             "M50 17C39 26 31 35 31 45C31 52 35 57 39 60H61C65 57 69 52 69 45C69 35 61 26 50 17z",
             ball(50, 14, 4.5), band(58, 14, 7), plinth(28)},
            "M57 33L48 45"},
           {{"M34 37L31 71H69L66 37z", "M26 15h10v8h9v-8h10v8h9v-8h10v16l-8 7H34l-8 -7z",
             band(69, 22, 8), plinth(30)},
            "M34 31H66"},
           {{"M29 70L15 31L33 51L31 21L44 48L50 16L56 48L69 21L67 51L85 31L71 70z",
             ball(14, 28, 4.5), ball(31, 19, 4.5), ball(50, 14, 4.5), ball(69, 19, 4.5),
             ball(86, 28, 4.5), band(69, 22, 8), plinth(30)},
            "M35 62Q50 57 65 62"},
           {{"M47 7h6v6h6v6h-6v10h-6v-10h-6v-6h6z",
             "M50 27C44 27 40 32 40 38C40 45 47 50 50 58C53 50 60 45 60 38C60 32 56 27 50 27z",
             "M30 70C26 61 14 56 14 45C14 30 40 27 50 53C60 27 86 30 86 45C86 56 74 61 70 70z",
             band(69, 22, 8), plinth(30)},
            "M42 62C41 50 32 40 25 42M58 62C59 50 68 40 75 42"}}};
}

std::string drawing(const Figure& figure, std::string_view fill, std::string_view edge,
                    std::string_view ink) {
  std::string shapes;
  for (const std::string& shape : figure.shapes) shapes += fmt::format("<path d='{}'/>", shape);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' fill='{}' stroke='{}' "
      "stroke-width='3' stroke-linejoin='round' stroke-linecap='round'>{}"
      "<path d='{}' fill='none' stroke='{}'/></svg>",
      fill, edge, shapes, figure.lines, ink);
}

}  // namespace

std::vector<ply::PieceArt> piece_art() {
  std::vector<ply::PieceArt> art;
  for (const Figure& figure : figures()) {
    art.push_back({std::string(piece_names.at(art.size())),
                   {drawing(figure, "#fffdf7", "#26211d", "#26211d"),
                    drawing(figure, "#433d39", "#151210", "#d9d2c7")}});
  }
  return art;
}

}  // namespace chess
