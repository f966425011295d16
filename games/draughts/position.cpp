#include "position.hpp"

#include <algorithm>

namespace draughts {

void Position::play(Move move) {
  const Squares taken = taken_by(move);
  const bool was_king = (kings & origin(move)) != 0;
  const int limit = ending_limit();
  const bool held_diagonal = has_king_on_long_diagonal_against_three();
  pieces[mover] ^= origin(move) ^ destination(move);
  pieces[opponent(mover)] ^= taken;
  kings &= ~(origin(move) | taken);
  if (was_king || crowns(move)) kings |= destination(move);
  mover = opponent(mover);

  king_plies = was_king && taken == 0 ? king_plies + 1 : 0;
  // In Russian draughts a crowning changes the balance of forces, and so starts the count anew.
  const bool goes_on =
      limit > 0 && taken == 0 && (!crowns(move) || variant->name != Variant::russian);
  ending_plies = goes_on ? ending_plies + 1 : 0;
  diagonal_plies =
      held_diagonal && has_king_on_long_diagonal_against_three() ? diagonal_plies + 1 : 0;
}

int Position::ending_limit() const {
  if ((pieces.first & kings) == 0 || (pieces.second & kings) == 0) return 0;
  const auto [fewer, more] =
      std::minmax({std::popcount(pieces.first), std::popcount(pieces.second)});
  switch (variant->name) {
    case Variant::international: return fewer > 1 || more > 3 ? 0 : more == 3 ? 32 : 10;
    case Variant::brazilian: return more <= 2 && (fewer == 1 || std::popcount(kings) >= 3) ? 10 : 0;
    default: break;
  }
  const int most_kings =
      std::max(std::popcount(pieces.first & kings), std::popcount(pieces.second & kings));
  if (fewer == 1 && most_kings >= 3) return 30;
  return fewer + more <= 3 ? 10 : fewer + more <= 5 ? 60 : fewer + more <= 7 ? 120 : 0;
}

int Position::king_limit() const {
  return variant->name == Variant::international ? 50
         : variant->name == Variant::brazilian   ? 40
                                                 : 30;
}

bool Position::has_king_on_long_diagonal_against_three() const {
  if (variant->name == Variant::international || std::popcount(occupied()) != 4) return false;
  return std::ranges::any_of(ply::both_sides, [this](Side side) {
    return std::has_single_bit(pieces[side]) &&
           (pieces[side] & kings & variant->long_diagonal) != 0 &&
           (pieces[opponent(side)] & kings) != 0;
  });
}

const char* Position::draw_by_count() const {
  constexpr int shortest_limit = 10;
  if (king_plies >= king_limit()) {
    return variant->name == Variant::international ? "25 moves each by kings alone"
           : variant->name == Variant::brazilian   ? "20 moves each by kings alone"
                                                   : "15 moves each by kings alone";
  }
  if (diagonal_plies >= shortest_limit) return "a lone king has held the long diagonal for 5 moves";
  const bool is_over = ending_plies >= shortest_limit && ending_plies >= ending_limit();
  return is_over ? "the ending was not won in the moves that the rules allow" : nullptr;
}

}  // namespace draughts
