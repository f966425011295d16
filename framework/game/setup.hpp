#pragma once

#include <plyboard/game/game.hpp>

#include "base/setting.hpp"

namespace ply {

/// A game with its options checked, and where it starts.
struct GameSetup {
  const Game* game = nullptr;
  Options options{};
  std::optional<std::string> position{};  ///< none for the game's own start

  const GameInfo& info() const { return game->info(); }

  /// Checks `text`, and makes it the position. Throws InputError.
  void set_position(std::string_view text, Warnings& warnings);

  std::unique_ptr<State> start() const;
  /// Where the options ask for a shuffled start, `seed` picks it.
  std::unique_ptr<State> start(std::uint64_t seed) const;
};

/// Throws InputError for an option that the game lacks or refuses.
GameSetup set_up(const Game& game, const Setting& options = {});

/// The moves as people write them, played one after another from `state`.
std::vector<std::string> notate_line(const State& state, MoveSpan line);

/// The notation, or the token where that has spaces.
std::string one_word(const State& state, Move move);

/// The position as other programs write it, each text with its name; usually none.
KeyValues position_ids(const State& state);
/// Those that differ from its own text, a line for each.
std::string other_ids_text(const State& state);

/// A copy with all of its history taken back.
std::unique_ptr<State> rewound(const State& state);
/// Plays on in `earlier`, which has the first moves of `game`, until it has that many of them.
void play_up_to(std::size_t plies, const State& game, State& earlier);

inline bool changes_rules(std::string_view option) { return option != "notation"; }

/// The name of an option that makes the two different games, if there is one.
std::optional<std::string> differing_rule(const Options& one, const Options& other);

/// parse_move() for a game that is still being played: it refuses any move after the end.
Move parse_next_move(const State& state, std::string_view text);

}  // namespace ply
