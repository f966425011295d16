#pragma once

#include <plyboard/game/features.hpp>
#include <plyboard/game/view.hpp>

#include "game/setup.hpp"

namespace ply {

/// Features for any game: what stands on each cell of its View, and what the dice show.
/// Nothing says how the sides mirror each other, so each has a copy of the features to itself.
struct ViewFeatures {
  static constexpr std::string_view name = "view";
  static constexpr int tallest = 32;

  /// A stack of n has the first n of its `heights` features on that cell.
  struct Kind {
    std::optional<Side> owner{};
    std::string name{};
    int heights = 1;

    bool operator==(const Kind&) const = default;
  };

  int cells = 0;
  std::vector<Kind> kinds{};
  int dice = 0;
  int faces = 0;

  /// Finds what the view shows in random games, the same every time. Throws InputError if that is
  /// nothing, or too much.
  static ViewFeatures survey(const GameSetup& game);
  /// Why these are out of date, if a kind of piece has left the view and another has come.
  std::optional<std::string> renamed_piece(const GameSetup& game) const;

  /// A run of the features of one cell.
  struct Slots {
    int first = 0;
    int count = 0;
  };

  std::int64_t size() const;
  int per_cell() const;
  /// Those that a stack of such pieces has; none for a kind that the survey never met.
  Slots slots_of(std::optional<Side> owner, std::string_view kind, int count) const;
  /// Leaves out any kind of piece that the survey never met.
  void list(const View& view, PerSide<Features> seen_by) const;
  Symmetry from_cells(const Symmetry& of_cells) const;

  bool operator==(const ViewFeatures&) const = default;

 private:
  static ViewFeatures seen_in(const GameSetup& game, int positions_wanted);
  const Kind* first_unknown_to(const ViewFeatures& other) const;
  void take_in(const View& view);
};

}  // namespace ply
