#include <algorithm>

#include "notation.hpp"

namespace chess {

namespace {

/// Removes the first character if it is one of the eight from `origin`, and returns which.
std::optional<int> take_coordinate(std::string_view& text, char origin) {
  if (text.empty() || text.front() < origin || text.front() >= origin + 8) return std::nullopt;
  const int coordinate = text.front() - origin;
  text.remove_prefix(1);
  return coordinate;
}

Bitboard pawns_reaching(const Position& position, Square to, std::string_view head) {
  const Side us = position.mover();
  const Side them = opponent(us);
  if (contains(relative_rank(us, 7), to)) return 0;
  if (head.empty()) {
    const Bitboard behind = ahead(them, bit(to) & ~position.occupied());
    return position.pieces(us, pawn) &
           (behind | ahead(them, behind & ~position.occupied() & relative_rank(us, 2)));
  }
  const std::optional<int> file = take_coordinate(head, 'a');
  if (!file || head != "x" || !contains(position.pieces(them), to)) return 0;
  return position.pieces(us, pawn) & pawn_attacks(them, to) & file_mask(*file);
}

Bitboard pieces_reaching(const Position& position, Square to, std::string_view head) {
  const auto type = static_cast<PieceType>(std::ranges::find(piece_letters, head.front()) -
                                           piece_letters.begin());
  if (type == pawn || type == no_piece) return 0;
  Bitboard found =
      position.pieces(position.mover(), type) & piece_attacks(type, to, position.occupied());
  head.remove_prefix(1);
  if (const std::optional<int> file = take_coordinate(head, 'a')) found &= file_mask(*file);
  if (const std::optional<int> rank = take_coordinate(head, '1')) found &= rank_mask(*rank);
  return head.empty() || head == "x" ? found : 0;
}

}  // namespace

std::optional<Move> read_plain_san(const Position& position, std::string_view text) {
  if (text.ends_with('+') || text.ends_with('#')) text.remove_suffix(1);
  if (text.size() < 2) return std::nullopt;
  const std::string_view head = text.substr(0, text.size() - 2);
  text.remove_prefix(head.size());
  const std::optional<int> file = take_coordinate(text, 'a');
  const std::optional<int> rank = take_coordinate(text, '1');
  if (!file || !rank) return std::nullopt;
  const Square to = square_at(*file, *rank);
  if (contains(position.pieces(position.mover()), to)) return std::nullopt;

  const bool names_piece = !head.empty() && head.front() < 'a';
  std::optional<Move> found;
  for (const Square from : Squares{names_piece ? pieces_reaching(position, to, head)
                                               : pawns_reaching(position, to, head)}) {
    if (!position.keeps_king_safe(from, to)) continue;
    if (found) return std::nullopt;
    found = make_move(from, to);
  }
  return found;
}

}  // namespace chess
