#pragma once

// UCI and UGI lines, for both ends of the pipe.

#include <span>

#include <plyboard/play/player.hpp>

namespace ply::protocol {

using Words = std::span<const std::string_view>;

/// All that differs between the two protocols' common commands.
struct Vocabulary {
  std::string_view hello;
  std::string_view hello_done;
  std::string_view new_game;
  PerSide<std::string_view> time;
  PerSide<std::string_view> increment;

  static const Vocabulary& of(Protocol protocol);
};

struct Go {
  PerSide<std::optional<ClockReading>> clocks{};
  SearchLimits limits{};              ///< only depth, nodes and movetime
  std::optional<int> mate{};          ///< in moves
  std::optional<Duration> byoyomi{};  ///< USI's time for each move, after the clock's
  std::vector<std::string> search_moves{};
  bool infinite = false;
  bool ponder = false;

  /// From the words after `go`, with the clocks of `protocol` or of UGI. Skips what it does not
  /// know.
  static Go read(Words words, Protocol protocol = Protocol::uci);
  /// With a line feed. Only `ponder`, the clocks and the limits are written.
  void write(std::string& out, Protocol protocol, Side mover) const;
};

/// `name` and `value` of an `option` or `setoption` line; both may hold spaces.
struct NamedValue {
  std::string name{};
  std::string value{};
};

/// From all of a `setoption` line.
NamedValue read_setoption(std::string_view line);

/// What an engine says of one of its options.
struct EngineOption {
  std::string name{};
  std::string type{};  ///< check, spin, combo, button or string
  std::string fallback{};
  std::optional<std::int64_t> min{};
  std::optional<std::int64_t> max{};
  std::vector<std::string> choices{};

  /// From the words after `option`.
  static EngineOption read(Words words);
  std::string write() const;

  /// `value` as it should be sent. Throws InputError if this option cannot take it.
  std::string check(std::string_view value) const;
  /// The `setoption` line for `value`, with a line feed. Throws as check() does.
  std::string write_setoption(std::string_view value) const;
};

/// Finds an option without regard to case. Throws InputError, with the nearest name.
const EngineOption& find_option(std::span<const EngineOption> options, std::string_view name);

/// Takes the score, depths and nodes from the words after `info`, if they are about the best line.
void read_info(Words words, Assessment& assessment, Protocol protocol = Protocol::uci);

}  // namespace ply::protocol
