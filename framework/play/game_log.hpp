#pragma once

#include "play/observer.hpp"

namespace ply {

/// Logs a game's start and end as information, and its moves for debugging.
class GameLog final : public Observer {
 public:
  /// `label` starts each line, to tell games that run at once apart.
  GameLog(Logger& log, std::string label) : log_(log), label_(std::move(label)) {}

  void game_opened(const State& state, const PerSide<Seat>& seats) override;
  void move_played(const State& before, const PlayedMove& played) override;
  void game_ended(const State& state, const GameResult& result) override;

 private:
  Logger& log_;
  std::string label_;
  PerSide<std::string> names_;
};

}  // namespace ply
