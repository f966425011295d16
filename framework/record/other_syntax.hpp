#pragma once

#include <map>
#include <span>

#include "game/setup.hpp"
#include "game/transcript.hpp"

namespace ply {

/// Finds the lines that start a game in a syntax that some game's dialect supplies.
class OtherSyntaxes {
 public:
  struct Found {
    const Game* game;
    const RecordSyntax* syntax;
  };

  explicit OtherSyntaxes(std::span<const Game* const> games = {})
      : games_(games.begin(), games.end()) {}

  bool empty() const { return games_.empty(); }
  std::optional<Found> starting_at(std::string_view line, std::string_view title = {}) const;
  /// The same for a line's bytes, which are tried in the encoding of each game that has one.
  std::optional<Found> starting_in_own_encoding(std::string_view bytes) const;
  /// That of the game with this name; empty if there is none.
  std::string encoding_of(std::string_view name) const;
  /// Of the games that share the format of `found`, the one whose game `text` is.
  Found best_claim(Found found, std::string_view text) const;
  /// A whole game on one line, unless its first word may be a single move.
  std::optional<Transcript> transcript(std::string_view line);

 private:
  bool opens_with(const Game& game, std::string_view move);

  std::vector<const Game*> games_;
  std::map<const Game*, std::unique_ptr<State>> starts_;  // null for a game that needs options
};

}  // namespace ply
