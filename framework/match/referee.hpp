#pragma once

#include "match/journal.hpp"
#include "match/settings.hpp"

namespace ply {

/// What every process of a batch has.
struct BatchContext {
  const MatchSettings& settings;
  const Searchers& searchers;
  Logger& log;

  Context for_players() const {
    return {*settings.game.game, settings.game.options, searchers, log};
  }
  Schedule schedule() const {
    return {static_cast<int>(settings.players.size()), settings.gauntlet, settings.games};
  }
};

/// Plays a batch's games inside a worker, and keeps the players from one game to the next.
class Referee {
 public:
  Referee(const BatchContext& batch, Journal& journal);

  FinishedGame play(const Job& job);
  /// Creates each player once, and the first opening. Throws InputError.
  void rehearse(std::uint64_t seed);

 private:
  Player& player(int index, Side side);

  BatchContext batch_;
  Schedule schedule_;
  Journal& journal_;
  std::vector<std::unique_ptr<Player>> players_;
};

/// The job that asks a worker to rehearse. The answer's reason is the error, if there is one.
inline constexpr GameId rehearsal = -1;

/// Concludes `record` with `result`, and packs both for the store.
FinishedGame finished_game(GameId id, Record record, const GameInfo& game,
                           const GameResult& result);

/// How long a player may take to start, or to get ready for a game.
Duration start_up_allowance(const MatchSettings& settings);

}  // namespace ply
