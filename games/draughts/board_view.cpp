#include "board_view.hpp"

#include <fmt/format.h>

#include "movegen.hpp"
#include "notation.hpp"

namespace draughts {

namespace {

/// In View::grid().
int cell_of(const Variant& board, int number) {
  return (board.size - 1 - board.row_of(number)) * board.size + board.column_of(number);
}

/// A disc seen a little from the side. A king is two of them, and bears a star.
std::string stack_drawing(Side side, bool is_king) {
  const std::string_view top = side == white ? "#fbf3df" : "#453c36";
  const std::string_view rim = side == white ? "#cdbb94" : "#211c19";
  std::string discs;
  for (const int height : is_king ? std::vector{56, 39} : std::vector{45}) {
    discs += fmt::format(
        "<path d='M10 {0}v11a40 29 0 0 0 80 0v-11z' fill='{2}'/><ellipse cx='50' cy='{0}' rx='40' "
        "ry='29' fill='{1}'/>",
        height, top, rim);
  }
  const std::string mark =
      is_king
          ? "<path d='M50 21l6 12h16l-13 8 5 14-14-8-14 8 5-14-13-8h16z' fill='#e0a422' "
            "stroke='none'/>"
          : fmt::format("<ellipse cx='50' cy='45' rx='26' ry='18' fill='none' stroke='{}'/>", rim);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke='#14100d' "
      "stroke-width='2.5'>{}{}</svg>",
      discs, mark);
}

}  // namespace

ply::View board_view(const Position& position) {
  const Variant& board = *position.variant;
  const bool is_numbered = board.name == Variant::international;
  ply::View view = ply::View::grid(board.size, board.size);
  view.turns_round = true;
  if (is_numbered) view.labels.clear();
  for (ply::Cell& cell : view.cells) cell = {.x = cell.x, .y = cell.y, .shade = ply::Shade::light};
  for (int number = 1; number <= board.squares(); ++number) {
    ply::Cell& cell = view.cells[cell_of(board, number)];
    cell.name = square_name(board, number);
    cell.shade = ply::Shade::dark;
    cell.captioned = is_numbered;
    const Squares square = board.square(number);
    if ((position.occupied() & square) == 0) continue;
    const Side side = (position.pieces[white] & square) != 0 ? white : black;
    const bool is_king = (position.kings & square) != 0;
    cell.piece = {side,
                  is_king ? "king" : "man",
                  {side_name(side).front(), is_king ? 'K' : 'M'},
                  is_king ? "♚" : "●"};
  }
  return view;
}

ply::Paths move_paths(const Position& position, Move move) {
  ply::Paths paths;
  for (const Route& route : routes(position, move)) {
    ply::Path& path = paths.emplace_back();
    for (const int number : route) path.cells.push_back(cell_of(*position.variant, number));
  }
  return paths;
}

std::string fen_of_view(const ply::View& view, Side mover) {
  const Variant& board =
      variants.at(view.cells.size() == 100 ? Variant::international : Variant::russian);
  Position position{.variant = &board, .mover = mover};
  for (int number = 1; number <= board.squares(); ++number) {
    if (const std::optional<ply::Piece>& piece = view.cells.at(cell_of(board, number)).piece) {
      position.pieces[piece->owner.value_or(white)] |= board.square(number);
      position.kings |= piece->kind == "king" ? board.square(number) : 0;
    }
  }
  return write_fen(position);
}

std::vector<ply::PieceArt> piece_art() {
  return {{"man", {stack_drawing(white, false), stack_drawing(black, false)}},
          {"king", {stack_drawing(white, true), stack_drawing(black, true)}}};
}

}  // namespace draughts
