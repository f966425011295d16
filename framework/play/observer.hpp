#pragma once

#include <plyboard/play/player.hpp>

#include "game/resignation.hpp"
#include "game/result.hpp"
#include "play/clock.hpp"

namespace ply {

struct Seat {
  std::string name{};
  Player* player = nullptr;  ///< null for a side that acts only through the ActionQueue
  bool person = false;
  std::optional<Clock> clock{};  ///< at the start
  std::uint64_t seed = 0;
  Duration time_margin{};  ///< by which a move may overrun the clock
};

struct PlayedMove {
  Move move{};
  bool by_chance = false;
  std::optional<Assessment> assessment{};
  Duration spent{};
  std::optional<Duration> remaining{};  ///< on the mover's clock afterwards
};

/// Why a game and its clocks stand still.
struct Hold {
  bool paused = false;
  bool draw_offered = false;  ///< to a side that has no Player, and has yet to answer
};

/// Is told all that happens in the game loop, on the loop's thread.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void game_opened(const State& /*state*/, const PerSide<Seat>& /*seats*/) {}
  /// The loop is about to call this side's player, off the clock.
  virtual void player_called(Side /*side*/) {}
  virtual void board_changed(const State& /*state*/, const Clocks& /*clocks*/) {}
  virtual void turn_started(const Turn& /*turn*/) {}
  virtual void thinking(const State& /*state*/, const SearchReport& /*report*/) {}
  /// `before` does not have the move yet.
  virtual void move_played(const State& /*before*/, const PlayedMove& /*played*/) {}
  virtual void taken_back(const State& /*after*/, int /*plies*/) {}
  /// The moves of the latest take-back have been played again.
  virtual void redone(const State& /*after*/, int /*plies*/) {}
  /// The other side is about to be asked.
  virtual void draw_offered(Side /*offerer*/) {}
  /// To a side that has no Player. Play goes on, and the offer stands until it is answered or the
  /// position changes. With none, it has been refused.
  virtual void resignation_offered(const std::optional<Resignation>& /*offer*/) {}
  /// The loop is about to wait for a posted action. Play goes on with the next turn_started().
  virtual void game_held(const Hold& /*hold*/, const Clocks& /*clocks*/) {}
  /// Such as a declined draw.
  virtual void remark(std::string_view /*text*/) {}
  virtual void game_ended(const State& /*state*/, const GameResult& /*result*/) {}
};

}  // namespace ply
