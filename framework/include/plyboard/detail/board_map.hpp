#pragma once

#include <plyboard/game/rules.hpp>

namespace ply::detail {

/// Which of a game's features stand for which cells. With it a network can see shapes, and tell
/// moves apart by their cells.
struct BoardMap {
  /// Hexagons have neighbours at (1, -1) and (-1, 1) besides the four of a square.
  struct Place {
    int column = 0;
    int row = 0;

    auto operator<=>(const Place&) const = default;
  };

  int cells = 0;  ///< of the view; 0 for no map
  bool hexagonal = false;
  /// Of the first so many cells, which are those that have features. None for one off the lattice.
  std::vector<std::optional<Place>> places{};
  /// For each thing that a cell can hold, its feature on the first cell.
  std::vector<int> planes{};
  int stride = 1;  ///< from one cell's feature to the next one's
  /// Added to the second side's features. With 0 the sides share them, and all that is learnt.
  int second_offset = 0;
  /// What the second side takes each cell of `places` for, as it looks from its own end.
  std::vector<int> seen_by_second{};

  bool operator==(const BoardMap&) const = default;
};

/// An ability of a game on the board kit.
class KitFeatures {
 public:
  static constexpr std::string_view name = "plyboard.kit_features";

  virtual ~KitFeatures() = default;

  /// None if the game has replaced the kit's features with its own.
  virtual std::optional<BoardMap> map(const State& state) const = 0;

  template <class R>
  struct For;
};

template <class R>
concept IsOnBoardKit = requires(const R& rules) { kit_board_map(rules); };

template <class R>
struct KitFeatures::For final : KitFeatures {
  std::optional<BoardMap> map(const State& state) const override {
    return kit_board_map(position_of<R>(state));
  }
};

/// Those of a view's cells that lie on whole columns and rows.
std::vector<std::optional<BoardMap::Place>> lattice_places(std::span<const Cell> cells);

}  // namespace ply::detail
