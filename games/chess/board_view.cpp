#include "board_view.hpp"

namespace chess {

ply::View board_view(const Position& position) {
  static constexpr std::array glyphs{"♟", "♞", "♝", "♜", "♛", "♚"};
  ply::View view = ply::View::grid(8, 8);
  view.turns_round = true;
  for (Square square = 0; square < 64; ++square) {
    view.cells[square].shade =
        contains(dark_squares, square) ? ply::Shade::dark : ply::Shade::light;
  }
  for (const Square square : Squares{position.occupied()}) {
    const Side side = position.side_on(square);
    const PieceType type = position.type_on(square);
    view.cells[square].piece = {.owner = side,
                                .kind = std::string(piece_names[type]),
                                .letters = {side == white ? 'W' : 'B', piece_letters[type]},
                                .glyph = glyphs[type]};
  }
  view.cells[position.king_square(position.mover())].alert = position.checkers() != 0;
  return view;
}

ply::Paths move_paths(const Position& position, Move move) {
  ply::Paths paths{{.cells = {from_square(move), to_square(move)}}};
  if (is_promotion(move)) paths.front().label = piece_names[promoted_to(move)];
  if (kind_of(move) == castling && !position.chess960()) {
    paths.insert(paths.begin(), {.cells = {from_square(move), castled_king(move)}});
  }
  return paths;
}

}  // namespace chess
