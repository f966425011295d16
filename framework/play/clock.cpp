#include "play/clock.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/setting.hpp"

namespace ply {

std::optional<Duration> parse_time(std::string_view text) {
  constexpr double longest = 1e8;
  double total = 0;
  const std::vector<std::string_view> parts = split(trim(text), ':');
  for (const std::string_view part : parts) {
    const std::optional<double> value = parse_number(part);
    if (!value || *value < 0 || part.starts_with('+')) return std::nullopt;
    // PGN's `40/7200:3600` is two periods, and must not be read as minutes and seconds.
    if (part.data() != parts.front().data() && *value >= 60) return std::nullopt;
    total = total * 60 + *value;
  }
  if (parts.size() > 3 || total > longest) return std::nullopt;
  return from_seconds(total);
}

std::optional<TimeControl> TimeControl::parse(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "untimed" || word == "none" || word == "-") return std::nullopt;

  std::string_view rest = word;
  std::int64_t moves = 0;
  const std::size_t slash = rest.find('/');
  if (slash != std::string_view::npos) {
    moves = parse_integer(trim(rest.substr(0, slash))).value_or(0);
    rest.remove_prefix(slash + 1);
  }
  const std::size_t plus = rest.find('+');
  const std::optional<Duration> base = parse_time(rest.substr(0, plus));
  const std::optional<Duration> increment =
      plus == std::string_view::npos ? Duration{} : parse_time(rest.substr(plus + 1));
  const bool moves_fit = slash == std::string_view::npos || (moves >= 1 && moves <= 100'000);
  if (!moves_fit || !base || !increment) {
    throw InputError(
        quote(text) +
        " is not a clock: write seconds+increment (10+0.1), moves/seconds (40/2400) or untimed");
  }
  if (*base == Duration{})
    throw InputError(fmt::format("the clock {} starts with no time", quote(text)));
  return TimeControl{*base, *increment, static_cast<int>(moves)};
}

std::string TimeControl::text() const {
  return fmt::format("{}{}{}", moves > 0 ? fmt::format("{}/", moves) : "", seconds(base),
                     increment > Duration{} ? fmt::format("+{}", seconds(increment)) : "");
}

void Clock::spend(Duration time, Duration margin) {
  remaining_ -= time;
  if (has_flagged() && remaining_ >= -margin) remaining_ = {};
}

void Clock::complete_move() {
  remaining_ += control_.increment;
  ++moves_made_;
  if (control_.moves > 0 && moves_made_ % control_.moves == 0) remaining_ += control_.base;
}

ClockReading Clock::reading() const {
  return {remaining_, control_.increment,
          control_.moves > 0 ? control_.moves - moves_made_ % control_.moves : 0};
}

std::string clock_face(Duration time) {
  const std::int64_t tenths = std::max<std::int64_t>(time.count(), 0) / 100'000;
  const std::int64_t whole = tenths / 10;
  if (whole >= 3600)
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
  if (whole >= 10) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("0:0{}.{}", whole, tenths % 10);
}

}  // namespace ply
