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

std::string fen_of_view(const ply::View& view, Side mover) {
  const auto letter_on = [&view](int file, int rank) {
    const std::optional<ply::Piece>& piece = view.cells[square_at(file, rank)].piece;
    if (!piece) return '1';
    const char letter = piece->letters.back();
    return piece->owner == white ? letter : static_cast<char>(letter - 'A' + 'a');
  };
  std::string board;
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) board += letter_on(file, rank);
    board += rank > 0 ? '/' : ' ';
  }
  std::string rights;
  if (letter_on(4, 0) == 'K' && letter_on(7, 0) == 'R') rights += 'K';
  if (letter_on(4, 0) == 'K' && letter_on(0, 0) == 'R') rights += 'Q';
  if (letter_on(4, 7) == 'k' && letter_on(7, 7) == 'r') rights += 'k';
  if (letter_on(4, 7) == 'k' && letter_on(0, 7) == 'r') rights += 'q';
  return board + (mover == white ? "w " : "b ") + (rights.empty() ? "-" : rights);
}

}  // namespace chess
