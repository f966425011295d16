#pragma once

#include "web/messages.hpp"
#include "web/renderer.hpp"

namespace ply::web {

/// A board as its helper process has it. No member calls the game's rules.
struct BoardInPlay {
  const GameInfo* game = nullptr;
  PerSide<BoardPlayer> players{};
  Record record{};
  Rendering now{};
  Clocks clocks{};
  std::optional<Instant> turn_start{};  ///< while the mover's clock runs
  bool draw_offered = false;            ///< by the mover, to a person who has yet to answer
  bool paused = false;
  Json resignation{};  ///< that is on offer to a person; null for none

  bool over() const { return record.result != "*"; }
  /// Its JSON lacks only the keys that BoardState adds.
  BoardSnapshot snapshot() const;
};

Json player_json(const BoardPlayer& player);
Json time_control_json(const TimeControl& control);

/// A board as its record has it. `state` is at the end of that. Throws InputError.
BoardInPlay board_from(Record record, const State& state, const Renderer& renderer);

}  // namespace ply::web
