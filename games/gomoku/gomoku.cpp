#include <plyboard/abilities/protocols.hpp>
#include <plyboard/board.hpp>

#include "records.hpp"

constexpr int largest = 20;
inline constexpr ply::Equipment stones{.pieces = {{.name = "stone", .letters = "xo"}},
                                       .symmetry = ply::Symmetric::fully,
                                       .background = ply::View::Background::wood};

struct Gomoku : ply::BoardGame<Gomoku, ply::Resizable<ply::Intersections<largest, largest>>, stones,
                               ply::ability::Protocols> {
  void moves(ply::MoveList& list) const { add_placements(list, empty()); }

  std::optional<ply::Outcome> outcome() const {
    if (in_a_row(enemy(), 5)) return ply::Outcome::win(waiting(), "five in a row");
    if (!empty()) return ply::Outcome::draw("the board is full");
    return std::nullopt;
  }

  Cells highlights() const { return in_a_row(enemy(), 5); }

  void validate() const {
    if (in_a_row(own(), 5)) throw ply::InputError("a move follows five in a row");
  }

  static ply::ProtocolDialects protocols() {
    return {{.protocol = ply::Protocol::gtp, .skips_column_i = true, .sets_up_by_playing = true}};
  }
};

PLYBOARD_GAME(Gomoku, .name = "gomoku", .help = "Five or more stones in a row",
              .how_to_move = "Name an empty point, such as h8.",
              .rules =
                  "Take turns to place a stone on an empty point. Five or more in a straight "
                  "line win, across, down or diagonally. No move is forbidden.",
              .sides = {{"Black", ply::Tone::dark}, {"White", ply::Tone::light}},
              .options = {{.name = "size",
                           .kind = ply::OptionKind::integer,
                           .help = "points along each side",
                           .fallback = "15",
                           .min = 5,
                           .max = largest}},
              .records = gomoku_records(), .bench = {.depth = 4}, .gives_way = true)
