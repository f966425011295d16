#pragma once

#include "engine/core.hpp"

namespace ply::engine {

/// GTP's time system: main time, and then Canadian byo-yomi, which is periods of so many stones.
class GtpClock {
 public:
  /// A period with no stones means that there is no limit.
  void set(Duration main, Duration period, int stones);
  /// `stones` is 0 during the main time.
  void set_left(Side side, Duration time, int stones);
  void new_game() { left_ = {first_, first_}; }

  SearchLimits limits(const Core& core, Side side) const;
  /// Keeps the clock for a host that does not send `time_left`.
  void charge(Side side, Duration spent);

 private:
  struct Allowance {
    Duration time{};
    int stones = 0;
  };

  std::optional<Allowance> first_;
  std::optional<Allowance> period_;
  PerSide<std::optional<Allowance>> left_;
};

}  // namespace ply::engine
