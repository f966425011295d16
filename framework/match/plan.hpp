#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ply {

enum class Format { round_robin, gauntlet, swiss, knockout };

/// In the order of Format.
inline constexpr std::array<std::string_view, 4> format_names{"round-robin", "gauntlet", "swiss",
                                                              "knockout"};

inline std::string_view name_of(Format format) {
  return format_names.at(static_cast<std::size_t>(format));
}

inline std::optional<Format> format_named(std::string_view name) {
  for (std::size_t index = 0; index < format_names.size(); ++index) {
    if (format_names.at(index) == name) return static_cast<Format>(index);
  }
  return std::nullopt;
}

/// Who plays whom, how often, and on which side.
struct Plan {
  static constexpr int most_games_per_opening = 100;
  static constexpr int most_rounds = 100;

  Format format = Format::round_robin;
  std::optional<std::int64_t> games{};  ///< per pairing; none to play until the SPRT decides
  int seeds = 1;                        ///< of a gauntlet: the players that meet everyone
  int rounds = 0;                       ///< of a Swiss tournament
  int tiebreaks = 0;  ///< the most pairs of extra games for a tied match of a knockout
  int games_per_opening = 2;
  bool swap = true;      ///< the players change sides after each game
  bool reverse = false;  ///< the later player in the config starts

  /// Whether each round's pairings follow from the results so far.
  bool has_rounds() const { return format == Format::swiss || format == Format::knockout; }

  /// What the games of one opening are called together. They are the unit of all statistics.
  std::string_view unit_name() const {
    return games_per_opening == 1 ? "game" : games_per_opening == 2 ? "pair" : "opening";
  }
};

/// How players were added to a batch that had begun. Both lists are empty if none were.
struct Growth {
  /// For each player: 0 if it was there from the start, 1 if it came with the first addition, ...
  std::vector<int> joined{};
  /// For each addition, how many openings had been begun by then.
  std::vector<std::int64_t> openings{};

  int joined_at(int player) const { return joined.empty() ? 0 : joined[player]; }
};

}  // namespace ply
