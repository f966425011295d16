#include "board_view.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "hints.hpp"
#include "movegen.hpp"
#include "names.hpp"
#include "sfen.hpp"

namespace shogi {

namespace {

int stand_cell(Side side, Kind kind) {
  return squares + static_cast<int>(side) * hand_kinds + kind;
}

ply::Piece shown_piece(Side owner, Kind kind) {
  const KindNames& names = kind_names.at(kind);
  return {owner, std::string(names.english),
          owner == sente ? std::string(names.letters) : ply::lower_case(names.letters),
          std::string(names.kanji)};
}

}  // namespace

ply::View board_view(const Position& position) {
  ply::View view{.turns_round = true, .background = ply::View::Background::wood};
  for (int square = 0; square < squares; ++square) {
    ply::Cell& cell = view.cells.emplace_back(
        ply::Cell{square_name(square), 1.0 * column_of(square), 1.0 * row_of(square)});
    if (position.kind_on(square) != no_kind)
      cell.piece = shown_piece(position.side_on(square), position.kind_on(square));
    cell.alert = position.checkers() != 0 && square == position.king_of(position.mover());
  }
  for (int line = 0; line < 9; ++line) {
    view.labels.push_back({std::to_string(9 - line), 1.0 * line, -1});
    view.labels.push_back({std::string(1, static_cast<char>('a' + line)), 8.75, 1.0 * line});
  }
  // Each side's stand is at its right hand, with the pawns nearest to it.
  for (const Side side : ply::both_sides) {
    for (int held = 0; held < hand_kinds; ++held) {
      const auto kind = static_cast<Kind>(held);
      const auto place =
          static_cast<double>(std::ranges::find(hand_order, kind) - hand_order.begin());
      const ply::Piece piece = shown_piece(side, kind);
      ply::Cell& cell = view.cells.emplace_back(
          ply::Cell{piece.letters + '*', side == sente ? 9.5 : -1.5,
                    side == sente ? 2 + place : 6 - place, ply::Shape::tray});
      if (position.in_hand(side, kind) == 0) continue;
      cell.piece = piece;
      cell.count = position.in_hand(side, kind);
    }
  }
  return view;
}

ply::Path move_path(const Position& position, Move move) {
  if (move == declaration) return {.label = "declare a win"};
  if (is_drop(move)) return {{stand_cell(position.mover(), dropped(move)), destination(move)}};
  const bool has_choice =
      is_legal(position, make_move(origin(move), destination(move), !is_promotion(move)));
  return {{origin(move), destination(move)},
          has_choice ? std::string(kind_names.at(kind_after(position, move)).english) : ""};
}

// Whatever is put on a stand goes into that side's hand.
std::string sfen_of_view(const ply::View& view, Side mover) {
  Diagram diagram{.mover = mover};
  for (int at = 0; at < std::ssize(view.cells); ++at) {
    const ply::Cell& cell = view.cells[at];
    if (!cell.piece) continue;
    const auto kind = static_cast<Kind>(
        std::ranges::find(kind_names, cell.piece->kind, &KindNames::english) - kind_names.begin());
    if (kind == no_kind) continue;
    if (at < squares) {
      diagram.board[at] = {cell.piece->owner.value_or(sente), kind};
    } else if (kind != king) {
      diagram.hands[at < stand_cell(gote, pawn) ? sente : gote][unpromoted(kind)] += cell.count;
    }
  }
  return diagram.sfen();
}

}  // namespace shogi
