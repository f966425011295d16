#include "play/game_log.hpp"

#include <fmt/format.h>

namespace ply {

void GameLog::game_opened(const State& state, const PerSide<Seat>& seats) {
  if (!log_.enabled(LogLevel::info)) return;
  names_ = {seats.first.name, seats.second.name};
  log_.info(fmt::format("{}: {} against {} from {}", label_, seats.first.name, seats.second.name,
                        state.text()));
}

void GameLog::move_played(const State& before, const PlayedMove& played) {
  if (!log_.enabled(LogLevel::debug)) return;
  log_.debug(fmt::format("{}: {} {} {} after {:.3f} s ({})", label_,
                         before.game().info().sides[before.to_move()].name,
                         played.by_chance ? "rolls" : "plays", before.notate(played.move),
                         seconds(played.spent), names_[before.to_move()]));
}

void GameLog::game_ended(const State& state, const GameResult& result) {
  if (!log_.enabled(LogLevel::info)) return;
  log_.info(
      fmt::format("{}: {} ({})", label_, result.sentence(state.game().info()), result.marker()));
}

}  // namespace ply
