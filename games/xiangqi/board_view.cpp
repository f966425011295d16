#include "board_view.hpp"

#include <algorithm>

#include "fen.hpp"
#include "notation.hpp"

namespace xiangqi {

namespace {

std::vector<ply::View::Line> board_lines() {
  std::vector<ply::View::Line> lines;
  const auto add = [&lines](int file, int rank, int to_file, int to_rank) {
    lines.push_back({point_at(file, rank), point_at(to_file, to_rank)});
  };
  for (int rank = 0; rank < ranks; ++rank) add(0, rank, files - 1, rank);
  for (int file = 0; file < files; ++file) {
    // Only the edges cross the river.
    add(file, 0, file, file == 0 || file == files - 1 ? 5 : 4);
    add(file, 5, file, ranks - 1);
  }
  for (const int rank : {0, 7}) {
    add(3, rank, 5, rank + 2);
    add(5, rank, 3, rank + 2);
  }
  return lines;
}

}  // namespace

ply::View board_view(const Position& position) {
  static const Position start = read_fen(start_fen);
  ply::View view{
      .turns_round = true, .lines = board_lines(), .background = ply::View::Background::wood};
  for (int point = 0; point < points; ++point) {
    ply::Cell& cell =
        view.cells.emplace_back(ply::Cell{point_name(point), 1.0 * file_of(point),
                                          1.0 * rank_for(black, point), ply::Shape::intersection});
    cell.starred =
        kind_of(start.board()[point]) == soldier || kind_of(start.board()[point]) == cannon;
    cell.alert = position.in_check() && point == position.general_of(position.mover());
    if (const Piece piece = position.board()[point]; piece != no_piece)
      cell.piece = {owner_of(piece),
                    std::string(kind_names.at(kind_of(piece))),
                    {fen_letter(piece)},
                    std::string(chinese_name(piece))};
  }
  for (int file = 0; file < files; ++file)
    view.labels.push_back({{static_cast<char>('a' + file)}, 1.0 * file, ranks});
  for (int rank = 0; rank < ranks; ++rank)
    view.labels.push_back({std::to_string(rank + 1), -1, ranks - 1.0 - rank});
  return view;
}

std::string fen_of_view(const ply::View& view, Side mover) {
  Board board;
  for (int point = 0; point < points; ++point) {
    const std::optional<ply::Piece>& piece = view.cells.at(point).piece;
    const auto kind =
        piece ? static_cast<Kind>(std::ranges::find(kind_names, piece->kind) - kind_names.begin())
              : no_kind;
    if (kind != no_kind) board.pieces[point] = piece_of(piece->owner.value_or(red), kind);
  }
  return write_fen(board, mover);
}

}  // namespace xiangqi
