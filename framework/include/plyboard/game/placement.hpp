#pragma once

// Positions as endgame tables see them: which pieces stand where.

#include <algorithm>

#include <plyboard/game/game.hpp>

namespace ply {

struct TableKind {
  std::string name{};  ///< for the names of files
  int least = 0;       ///< of them, that each side has
  int most = 1000;
  /// For each cell: -1 where that side's piece never stands, and otherwise a number that none of
  /// its moves lowers, such as a pawn's row. With those, a large table is made in small parts.
  /// Empty for a piece that goes anywhere.
  PerSide<std::vector<int>> advance{};
  bool is_neutral = false;  ///< it belongs to nobody, and is listed as the first side's
};

/// What a game's endgame tables are made of.
struct TablePieces {
  int cells = 0;  ///< numbered from 0
  std::vector<TableKind> kinds{};
  /// What each cell becomes, for each symmetry of the board. One that does not keep the `advance`
  /// of a kind is used only in the tables without that kind.
  Symmetries symmetries{};
  /// The same for turning the board round to the other side. Empty if the sides' rules differ.
  Symmetry for_other_side{};
  std::vector<std::string> ignored_options{};  ///< that make no difference to an ending
};

struct Placement {
  static constexpr int most_pieces = 32;
  static constexpr int in_hand = 0xffff;  ///< the cell of a piece that is off the board

  struct Piece {
    std::uint16_t cell;
    std::uint8_t kind;
    Side owner;
  };

  /// Past `most_pieces`, it only counts.
  void add(Side owner, int kind, int cell) {
    if (size < most_pieces)
      pieces[size] = {static_cast<std::uint16_t>(cell), static_cast<std::uint8_t>(kind), owner};
    ++size;
  }
  const Piece* begin() const { return pieces.data(); }
  const Piece* end() const { return pieces.data() + std::min(size, most_pieces); }

  Side mover = Side::first;
  int clock = 0;  ///< the plies that count towards a draw, as under the fifty-move rule
  /// Anything else that the position holds. Each value that play leads to has tables of its own.
  std::uint64_t counters = 0;
  int size = 0;
  std::array<Piece, most_pieces> pieces;
};

}  // namespace ply
