#pragma once

#include <map>

#include "check/checked_game.hpp"

namespace ply {

/// Looks for mistakes in what a person sees and clicks.
class ViewInspector {
 public:
  explicit ViewInspector(const CheckedGame& game) : game_(game) {}

  MaybeMistake inspect(State& state);
  /// What only shows over all the positions inspected.
  MaybeMistake conclude() const;

 private:
  MaybeMistake check_cells(const View& view);
  MaybeMistake check_paths(State& state, const View& view);
  MaybeMistake check_effect(State& state, Move move, const Paths& paths, const View& view);

  const CheckedGame& game_;
  std::optional<std::size_t> cell_count_;
  std::map<std::string, Side> owners_;  // by the letters of a piece
  std::int64_t moves_of_own_pieces_ = 0;
  std::int64_t moves_of_others_pieces_ = 0;
  Random random_{3};
};

}  // namespace ply
