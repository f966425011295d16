#pragma once

#include <optional>
#include <string>
#include <vector>

#include <plyboard/game/outcome.hpp>

namespace ply {

struct Piece {
  std::optional<Side> owner{};  ///< none for a piece that belongs to nobody
  std::string kind{};           ///< such as "knight"; the same for both sides
  std::string letters{};        ///< one or two ASCII characters that also tell the owner
  std::string glyph{};          ///< one character, drawn in the owner's colour; else `letters`
};

enum class Shape {
  square,
  hexagon,
  point_up,      ///< a stack that grows up from the cell, over `point_length` rows
  point_down,    ///< the same, downwards
  tray,          ///< an area off the board, such as the bar or a store
  intersection,  ///< a spot on View::lines, with no tile of its own
};

inline constexpr int point_length = 5;

enum class Shade { plain, light, dark };

struct Cell {
  std::string name{};  ///< as in move notation; empty where no piece can stand
  double x = 0;        ///< in cell widths, to the right; halves offset rows of hexagons
  double y = 0;        ///< in rows, downwards
  Shape shape = Shape::square;
  Shade shade = Shade::plain;
  std::optional<Piece> piece{};
  int count = 1;                    ///< of `piece`
  bool captioned = false;           ///< shows its name while empty, on boards without edge labels
  bool alert = false;               ///< such as a king in check
  std::optional<Side> prison_of{};  ///< that side's pieces come here when an enemy lands on them
  bool starred = false;             ///< has a dot to find one's way by, as a star point in Go
  std::optional<Side> territory{};  ///< counts for that side, though it is empty
};

/// Text beside the cells, in the same coordinates.
struct Label {
  std::string text{};
  double x = 0;
  double y = 0;
  std::optional<Side> owner{};  ///< marks an edge or an area as that side's
  bool boxed = false;           ///< is on an object, such as a doubling cube
};

/// A position as any front end can draw it, seen from the first side's seat.
/// Every position of a game has the same cells in the same order.
struct View {
  /// A straight line, under the pieces, between two of `cells`.
  struct Line {
    int from = 0;
    int to = 0;
  };

  /// A stretch of the board's rim in a side's colour, such as one that it must reach.
  struct Edge {
    Side owner = Side::first;
    std::vector<int> cells{};  ///< those along it, in order
    int outward_x = 0;         ///< -1, 0 or 1 each: the way from them to the rim
    int outward_y = 0;
  };

  /// A number beside the board, such as a side's discs, pips or men in hand.
  struct Tally {
    std::string label{};
    std::optional<Side> owner{};
    double value = 0;
    /// If it is a sum over the owner's pieces: what one on each of `cells` adds. A front end then
    /// keeps it up to date while a move is being entered.
    std::vector<int> per_piece{};
  };

  enum class Background { plain, wood, felt };

  std::vector<Cell> cells{};
  std::vector<Label> labels{};
  std::vector<int> dice{};
  bool turns_round = false;  ///< the second side expects to see it upside down
  std::vector<Line> lines{};
  std::vector<Edge> edges{};
  Background background = Background::plain;
  std::vector<Tally> tallies{};
  std::vector<int> marks{};  ///< cells to point out, such as the winning line
  std::string prompt{};      ///< what the mover is to do now, such as "Remove a man"
  int plays_per_die = 1;     ///< 2 where a double is played four times
  /// Only for text_of(): the position that this view was edited from, if any. What its text says
  /// beyond the cells, such as the right to castle, should outlast the edit.
  std::string edited_from{};

  /// Plain squares named and labelled from a1 at the bottom left. Cell `row * columns + column`
  /// counts from there too. At most 26 columns.
  static View grid(int columns, int rows);
};

/// One way for a person to enter a move: indexes into View::cells, in order. A pass has no cells,
/// and nor has a move that is chosen by its label alone.
struct Path {
  std::vector<int> cells{};
  std::string label{};  ///< tells apart moves that share their cells, such as promotions
  /// Each two cells are a step of their own, from and to. Otherwise one piece visits them all.
  bool in_pairs = false;
  /// For a whole turn of a game in steps, how many of `cells` each step has. A game leaves it
  /// empty.
  std::vector<int> step_lengths{};
  std::vector<int> dice{};  ///< with `in_pairs`: the number on the die that each step uses up
};

using Paths = std::vector<Path>;

}  // namespace ply
