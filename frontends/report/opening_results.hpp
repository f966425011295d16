#pragma once

#include <array>
#include <unordered_map>

#include "report/game_row.hpp"

namespace ply::report {

/// How the games from each opening ended, in bounded memory.
class OpeningResults {
 public:
  /// Openings that come after so many others are counted among the rest.
  static constexpr std::size_t most_counted = 10'000;
  static constexpr std::size_t most_listed = 500;

  struct Entry {
    std::string label{};
    std::array<std::int64_t, 3> games{};  ///< losses, draws and wins of the first side
    std::int64_t half_points = 0;         ///< of the player that add() is told of

    std::int64_t played() const { return games[0] + games[1] + games[2]; }
    void add(const Entry& other);
  };
  struct Listing {
    std::vector<Entry> openings{};  ///< the most played first
    Entry rest{};                   ///< all others together
  };

  /// For a finished game. `player` names the first of the report's players.
  void add(const GameRow& game, std::string_view player);
  Listing listing(std::size_t most = most_listed) const;

 private:
  std::unordered_map<std::size_t, std::size_t> places_;  // in entries_, by the label's hash
  std::vector<Entry> entries_;
  Entry rest_;
};

}  // namespace ply::report
