#include "board_view.hpp"

#include <cctype>

#include <plyboard/base/text.hpp>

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

namespace {

/// The kings and rooks of a side's first rank in a FEN's board, with a dot for any other square.
std::string castlers(std::string_view board, Side side) {
  const std::vector<std::string_view> ranks = ply::split(ply::trim(board), '/');
  const std::string_view own = side == white ? "KR" : "kr";
  std::string squares;
  for (const char letter : side == white ? ranks.back() : ranks.front()) {
    const int count = std::isdigit(letter) != 0 ? letter - '0' : 1;
    squares.append(count, own.find(letter) != own.npos ? letter : '.');
  }
  return squares;
}

/// A side whose king and rooks have stayed keeps the rights that it had. Otherwise it has those
/// that the board suggests, less any that it had lost though those two pieces were at home.
std::string rights_after_edit(std::string_view suggested, std::string_view board,
                              std::string_view earlier_board, std::string_view earlier_rights) {
  std::string rights;
  for (const Side side : ply::both_sides) {
    const std::string before = castlers(earlier_board, side);
    const bool have_stayed = before == castlers(board, side);
    for (const char right : have_stayed ? earlier_rights : suggested) {
      if ((side == white ? std::isupper(right) : std::islower(right)) == 0) continue;
      const bool were_home = std::toupper(before.at(4)) == 'K' &&
                             std::toupper(before.at(std::toupper(right) == 'K' ? 7 : 0)) == 'R';
      if (!were_home || earlier_rights.find(right) != earlier_rights.npos) rights += right;
    }
  }
  return rights;
}

}  // namespace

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
  const std::vector<std::string_view> earlier = ply::words(view.edited_from);
  if (earlier.size() > 2) rights = rights_after_edit(rights, board, earlier[0], earlier[2]);
  std::string fen = board + (mover == white ? "w " : "b ") + (rights.empty() ? "-" : rights);
  if (earlier.size() > 5) fen.append(" - ").append(earlier[4]).append(" ").append(earlier[5]);
  return fen;
}

}  // namespace chess
