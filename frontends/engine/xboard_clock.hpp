#pragma once

#include "engine/core.hpp"
#include "play/clock.hpp"

namespace ply::engine {

/// What XBoard's commands say of the engine's time and depth. Each throws InputError for
/// arguments that it cannot read.
class XboardClock {
 public:
  /// `plies` have been played when it comes: its moves count from there.
  void set_level(protocol::Words arguments, std::size_t plies);
  void set_time_for_a_move(std::string_view seconds);
  void set_depth(std::string_view plies);
  void set_node_rate(std::string_view nodes_a_second);
  void set_remaining(std::string_view centiseconds);
  void new_game();
  /// The moves of a new position count from none.
  void restart_count() { first_ply_ = 0; }

  SearchLimits limits(const Core& core, std::size_t plies) const;
  /// Keeps the clock for a host that does not send `time`.
  void charge(Duration spent, std::size_t plies);

 private:
  int moves_to_go(std::size_t plies) const;

  std::optional<TimeControl> control_;
  std::size_t first_ply_ = 0;
  std::optional<Duration> remaining_;
  std::optional<Duration> time_for_a_move_;
  std::optional<int> depth_;
  std::int64_t node_rate_ = 0;  // above zero, time is counted in nodes
};

}  // namespace ply::engine
