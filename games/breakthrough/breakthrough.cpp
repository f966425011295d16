#include <plyboard/board.hpp>

#include "art.hpp"
#include "xboard.hpp"

constexpr int pawn = 0;
inline constexpr ply::Equipment pawns{.pieces = {{.name = "pawn", .letters = "wb", .glyph = "♟"}},
                                      .symmetry = ply::Symmetric::left_to_right,
                                      .facing = ply::Facing::opposite,
                                      .separator = "",
                                      .checkered = true};

struct Breakthrough
    : ply::BoardGame<Breakthrough, ply::Grid<8, 8>, pawns, ply::ability::Protocols> {
  void set_up() {
    place(pawn, first, rows(0, 1));
    place(pawn, second, rows(6, 7));
  }

  void moves(ply::MoveList& list) const {
    add_steps(list, own(), forward(), empty());
    add_steps(list, own(), forward_left(), ~own());
    add_steps(list, own(), forward_right(), ~own());
  }

  std::optional<ply::Outcome> outcome() const {
    for (const ply::Side side : ply::both_sides) {
      if (arrivals(side)) return ply::Outcome::win(side, "a pawn broke through");
    }
    return std::nullopt;
  }

  Cells arrivals(ply::Side side) const { return pieces(side) & home_row(opponent(side)); }
  Cells highlights() const { return arrivals(first) | arrivals(second); }

  static ply::ProtocolDialects protocols() { return {breakthrough_xboard()}; }
};

PLYBOARD_GAME(Breakthrough, .name = "breakthrough", .help = "Race a pawn to the far row",
              .how_to_move = "Type a pawn's square and where it goes, such as b2b3.",
              .rules =
                  "A pawn moves one square forward, straight or diagonally. It captures only "
                  "diagonally, and need not capture.\n"
                  "The first to reach the far row wins. So does one who captures every enemy pawn.",
              .art = {pawn_art()}, .gives_way = true)
