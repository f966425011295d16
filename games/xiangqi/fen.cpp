#include "fen.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace xiangqi {

namespace {

using ply::InputError;

bool can_stand(Side side, Kind kind, int point) {
  const int file = file_of(point);
  const int rank = rank_for(side, point);
  switch (kind) {
    case soldier: return is_over_river(side, point) || (rank >= 3 && file % 2 == 0);
    case advisor: return is_in_palace(side, point) && (file + rank) % 2 == 1;
    case elephant: return rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2;
    case general: return is_in_palace(side, point);
    default: return true;
  }
}

void put_checked(Position& position, Piece piece, int point) {
  const Side side = owner_of(piece);
  const Kind kind = kind_of(piece);
  if (!can_stand(side, kind, point)) {
    throw InputError(fmt::format("impossible position: {}'s {} cannot reach {}", side_name(side),
                                 kind_names.at(kind), point_name(point)));
  }
  if (position.count(side, kind) == in_an_army.at(kind))
    throw InputError(fmt::format("impossible position: {} has too many {}s", side_name(side),
                                 kind_names.at(kind)));
  position.put(piece, point);
}

void read_rank(std::string_view text, int rank, Position& position) {
  int file = 0;
  for (const char letter : text) {
    if (letter >= '1' && letter <= '9') {
      file += letter - '0';
      continue;
    }
    const std::optional<Kind> kind = kind_of_letter(letter);
    if (!kind)
      throw InputError(
          fmt::format("rank {} has a letter that is no piece: {}", rank + 1, ply::quote(text)));
    if (file++ < files)
      put_checked(position, piece_of(letter <= 'Z' ? red : black, *kind), point_at(file - 1, rank));
  }
  if (file != files)
    throw InputError(fmt::format("rank {} must have 9 points: {}", rank + 1, ply::quote(text)));
}

}  // namespace

std::optional<Kind> kind_of_letter(char letter) {
  for (const std::string_view letters : {"PABNCRK", "SAEHCRG"}) {
    const std::size_t kind =
        letters.find(static_cast<char>(std::toupper(static_cast<unsigned char>(letter))));
    if (kind != std::string_view::npos) return static_cast<Kind>(kind);
  }
  return std::nullopt;
}

char fen_letter(Piece piece) { return std::string_view("PABNCRK pabncrk").at(piece); }

Position read_fen(std::string_view text) {
  std::vector<std::string_view> fields = ply::words(text);
  std::erase(fields, "-");
  const std::string_view mover = fields.size() > 1 ? fields[1] : "w";
  const auto count_in = [&](std::size_t field, int otherwise) {
    return fields.size() > field ? ply::parse_integer(fields[field]).value_or(-1) : otherwise;
  };
  const auto [least, most] = std::minmax({count_in(2, 0), count_in(3, 1)});
  if (fields.empty() || fields.size() > 4 || (mover != "w" && mover != "r" && mover != "b") ||
      least < 0 || most > 1'000'000)
    throw InputError(fmt::format("write a FEN, such as '{}'", start_fen));
  const std::vector<std::string_view> rows = ply::split(fields[0], '/');
  if (rows.size() != ranks)
    throw InputError(fmt::format("the board has 10 ranks, and this FEN has {}", rows.size()));

  Position position;
  for (int rank = 0; rank < ranks; ++rank) read_rank(rows[ranks - 1 - rank], rank, position);
  for (const Side side : ply::both_sides) {
    if (position.count(side, general) == 0)
      throw InputError(fmt::format("impossible position: {} has no general", side_name(side)));
  }
  position.set_turn(mover == "b" ? black : red, static_cast<int>(count_in(2, 0)),
                    std::max(static_cast<int>(count_in(3, 1)), 1));
  const Side waiting = opponent(position.mover());
  if (position.board().exposes_general(waiting, position.general_of(waiting))) {
    throw InputError(fmt::format(
        "impossible position: {} has just moved, but its general is in check or faces the other",
        side_name(waiting)));
  }
  return position;
}

std::string write_fen(const Board& board, Side mover, int plies_since_capture, int move_number) {
  std::string text;
  for (int rank = ranks - 1; rank >= 0; --rank) {
    int gap = 0;
    for (int file = 0; file <= files; ++file) {
      const bool is_empty = file < files && board.is_empty(point_at(file, rank));
      if (!is_empty && gap > 0) text += static_cast<char>('0' + gap);
      gap = is_empty ? gap + 1 : 0;
      if (!is_empty)
        text += file < files ? fen_letter(board[point_at(file, rank)]) : rank > 0 ? '/' : ' ';
    }
  }
  return fmt::format("{}{} - - {} {}", text, mover == red ? 'w' : 'b', plies_since_capture,
                     move_number);
}

}  // namespace xiangqi
