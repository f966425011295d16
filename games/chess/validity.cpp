#include "validity.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

namespace chess {

namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw ply::InputError("impossible position: " + cause);
}

int promoted_pieces(const Position& position, Side side) {
  const auto beyond = [&](PieceType type, int at_start) {
    return std::max(0, count(position.pieces(side, type)) - at_start);
  };
  return beyond(knight, 2) + beyond(bishop, 2) + beyond(rook, 2) + beyond(queen, 1);
}

}  // namespace

void check_material(const Position& position) {
  for (const Side side : ply::both_sides) {
    const std::string_view name = side_name(side);
    const int kings = count(position.pieces(side, king));
    const int pawns = count(position.pieces(side, pawn));
    if (kings == 0) refuse(fmt::format("{} has no king", name));
    if (kings > 1) refuse(fmt::format("{} has {} kings", name, kings));
    if (pawns > 8) refuse(fmt::format("{} has {} pawns", name, pawns));
    if (pawns + promoted_pieces(position, side) > 8) {
      refuse(fmt::format("{} has more pieces than its missing pawns could have become", name));
    }
  }
  if (const Bitboard stray = position.pieces(pawn) & (rank_mask(0) | rank_mask(7)); stray != 0) {
    refuse(
        fmt::format("a pawn stands on {}, on the first or last rank", square_name(lowest(stray))));
  }
}

void check_attacks_on_kings(const Position& position) {
  const Side us = position.mover();
  const Side them = opponent(us);
  if ((position.attackers(position.king_square(them), position.occupied()) & position.pieces(us)) !=
      0) {
    refuse(fmt::format("{} is in check, but {} is to move", side_name(them), side_name(us)));
  }
  // One of two checks must have been uncovered, and not along the line of the other.
  const Bitboard checkers = position.checkers();
  if (!several(checkers)) return;
  const Bitboard sliders = position.diagonal_sliders() | position.straight_sliders();
  if (count(checkers) > 2 || (checkers & sliders) == 0 ||
      contains(between(lowest(checkers), highest(checkers)), position.king_square(us))) {
    refuse(fmt::format("no move could have given these {} checks to {}", count(checkers),
                       side_name(us)));
  }
}

}  // namespace chess
