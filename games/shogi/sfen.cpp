#include "sfen.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "names.hpp"

namespace shogi {

namespace {

using ply::InputError;

std::string letters_of(Side owner, Kind kind) {
  const std::string_view letters = kind_names.at(kind).letters;
  return owner == sente ? std::string(letters) : ply::lower_case(letters);
}

Diagram::Piece take_sfen_piece(std::string_view& text) {
  for (const Side owner : ply::both_sides) {
    for (int kind = 0; kind < no_kind; ++kind) {
      if (take(text, letters_of(owner, static_cast<Kind>(kind))))
        return {owner, static_cast<Kind>(kind)};
    }
  }
  throw InputError(fmt::format("no piece of SFEN starts {}", ply::quote(text)));
}

void read_ranks(std::string_view field, Diagram& diagram) {
  const std::vector<std::string_view> ranks = ply::split(field, '/');
  if (ranks.size() != 9)
    throw InputError(fmt::format("SFEN has 9 ranks, and this has {}", ranks.size()));
  for (int row = 0; row < 9; ++row) {
    int column = 0;
    for (std::string_view rest = ranks[row]; !rest.empty() && column <= 9;) {
      if (const int gap = take_digit(rest)) {
        column += gap;
      } else if (const Diagram::Piece piece = take_sfen_piece(rest); column++ < 9) {
        diagram.board[9 * row + column - 1] = piece;
      }
    }
    if (column != 9)
      throw InputError(fmt::format("rank {} must have 9 squares: {}", static_cast<char>('a' + row),
                                   ply::quote(ranks[row])));
  }
}

void read_hands(std::string_view field, Diagram& diagram) {
  while (!field.empty() && field != "-") {
    const std::size_t digits =
        std::min({field.find_first_not_of("0123456789"), field.size(), std::size_t{2}});
    const auto count = static_cast<int>(ply::parse_integer(field.substr(0, digits)).value_or(1));
    field.remove_prefix(digits);
    const Diagram::Piece piece = take_sfen_piece(field);
    if (piece.kind >= hand_kinds)
      throw InputError(fmt::format("a hand cannot hold a {}", kind_names.at(piece.kind).english));
    int& held = diagram.hands[piece.owner][piece.kind];
    held = std::min(held + count, 100);
  }
}

[[noreturn]] void refuse_position(const std::string& cause) {
  throw InputError("impossible position: " + cause);
}

Position checked_position(const Diagram& diagram) {
  Position position;
  for (const Kind kind : hand_order) {
    if (diagram.count(kind) > in_the_set.at(kind))
      refuse_position(
          fmt::format("the set has only {} {}s", in_the_set.at(kind), kind_names.at(kind).english));
    for (const Side side : ply::both_sides)
      position.set_in_hand(side, kind, diagram.hands[side][kind]);
  }
  for (int square = 0; square < squares; ++square) {
    if (!diagram.board[square]) continue;
    const auto [owner, kind] = *diagram.board[square];
    if (kind == king && position.king_of(owner) != nowhere)
      refuse_position(fmt::format("{} has two kings", side_name(owner)));
    if ((dead_ends(owner, kind) & bit(square)) != 0)
      refuse_position(fmt::format("the {} on {} could never move", kind_names.at(kind).english,
                                  square_name(square)));
    if (kind == pawn && (position.pawns(owner) & tables.columns[column_of(square)]) != 0)
      refuse_position(
          fmt::format("{} has two pawns on file {}", side_name(owner), file_of(square)));
    position.put(owner, kind, square);
  }
  if (position.king_of(sente) == nowhere && position.king_of(gote) == nowhere)
    refuse_position("there is no king");
  position.set_mover(diagram.mover, diagram.move_number);
  const Side waiting = opponent(diagram.mover);
  if (position.attackers(diagram.mover, position.king_of(waiting), position.occupied()) != 0)
    refuse_position(fmt::format("{} is in check, but {} is to move", side_name(waiting),
                                side_name(diagram.mover)));
  return position;
}

}  // namespace

Diagram Diagram::of(const Position& position) {
  Diagram diagram{.mover = position.mover(), .move_number = position.move_number()};
  for (const Side side : ply::both_sides) {
    for_each_square(position.pieces(side),
                    [&](int square) { diagram.board[square] = {side, position.kind_on(square)}; });
    for (const Kind kind : hand_order) diagram.hands[side][kind] = position.in_hand(side, kind);
  }
  return diagram;
}

int Diagram::count(Kind kind) const {
  const auto is_one = [kind](const std::optional<Piece>& piece) {
    return piece && unpromoted(piece->kind) == kind;
  };
  return static_cast<int>(std::ranges::count_if(board, is_one)) + hands.first[kind] +
         hands.second[kind];
}

std::string Diagram::sfen() const {
  std::string ranks;
  for (int square = 0; square < squares; ++square) {
    if (square > 0 && column_of(square) == 0) ranks += '/';
    if (board[square]) {
      ranks += letters_of(board[square]->owner, board[square]->kind);
    } else if (column_of(square) > 0 && !board[square - 1]) {
      ++ranks.back();
    } else {
      ranks += '1';
    }
  }
  std::string held;
  for (const Side side : ply::both_sides) {
    for (const Kind kind : hand_order) {
      if (hands[side][kind] > 1) held += std::to_string(hands[side][kind]);
      if (hands[side][kind] > 0) held += letters_of(side, kind);
    }
  }
  return fmt::format("{} {} {} {}", ranks, mover == sente ? 'b' : 'w', held.empty() ? "-" : held,
                     move_number);
}

Position read_sfen(std::string_view text) {
  std::vector<std::string_view> fields = ply::words(text);
  for (const std::string_view label : {"position", "sfen"}) {
    if (!fields.empty() && fields.front() == label) fields.erase(fields.begin());
  }
  if (fields.size() == 1 && fields.front() == "startpos") fields = ply::words(start_sfen);
  const std::optional<std::int64_t> number = fields.size() > 3 ? ply::parse_integer(fields[3]) : 1;
  if (fields.size() < 2 || fields.size() > 4 || (fields[1] != "b" && fields[1] != "w") || !number ||
      *number < 0 || *number > 1'000'000)
    throw InputError(fmt::format("write SFEN, such as '{}'", start_sfen));
  Diagram diagram{.mover = fields[1] == "b" ? sente : gote,
                  .move_number = static_cast<int>(*number)};
  read_ranks(fields[0], diagram);
  if (fields.size() > 2) read_hands(fields[2], diagram);
  return checked_position(diagram);
}

}  // namespace shogi
