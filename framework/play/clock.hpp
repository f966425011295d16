#pragma once

#include <optional>
#include <string>

#include <plyboard/search/searcher.hpp>

namespace ply {

struct TimeControl {
  Duration base{};
  Duration increment{};
  int moves = 0;  ///< after so many, `base` is added again; 0 for never

  /// Reads `300`, `10+0.1`, `5:00+3` or `40/2400`. None for `untimed`. Throws InputError.
  static std::optional<TimeControl> parse(std::string_view text);
  /// As PGN's TimeControl tag has it.
  std::string text() const;
  bool operator==(const TimeControl&) const = default;
};

/// One side's clock. It never runs by itself: the loop tells it what was spent.
class Clock {
 public:
  explicit Clock(TimeControl control) : control_(control), remaining_(control.base) {}
  /// Part of the way through a game.
  Clock(TimeControl control, Duration remaining, int moves_made)
      : control_(control), remaining_(remaining), moves_made_(moves_made) {}

  /// An overrun of at most `margin` is forgiven, and leaves no time.
  void spend(Duration time, Duration margin = {});
  bool has_flagged() const { return remaining_ < Duration::zero(); }
  void complete_move();

  const TimeControl& control() const { return control_; }
  ClockReading reading() const;

 private:
  TimeControl control_;
  Duration remaining_;
  int moves_made_ = 0;
};

using Clocks = PerSide<std::optional<Clock>>;

inline double seconds(Duration time) { return std::chrono::duration<double>(time).count(); }
inline Duration from_seconds(double count) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(count));
}
inline Duration since(Instant start) {
  return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start);
}

/// When to stop waiting for a person: a little late, so that the loop agrees that the flag fell.
inline Instant just_past(Instant deadline) { return deadline + std::chrono::milliseconds(1); }

/// Reads `90`, `1:30` or `0:01:30.5`.
std::optional<Duration> parse_time(std::string_view text);

/// `4:05` or `1:04:05`, with tenths under ten seconds.
std::string clock_face(Duration time);

}  // namespace ply
