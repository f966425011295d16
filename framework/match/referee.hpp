#pragma once

#include "match/journal.hpp"
#include "match/settings.hpp"
#include "play/opening_namer.hpp"
#include "plugin/registry.hpp"

namespace ply {

/// What every process of a batch has.
struct BatchContext {
  const MatchSettings& settings;
  const Registry& registry;
  Logger& log;

  Context for_players() const {
    return {*settings.game.game, settings.game.options, registry, log};
  }
};

/// Plays a batch's games inside a worker, and keeps a player, with its memory, only while
/// consecutive games need it.
class Referee {
 public:
  Referee(const BatchContext& batch, Journal& journal);

  /// Throws if the game cannot be played, for a reason that is no fault of a player in it.
  FinishedGame play(const Job& job);
  /// Creates each player once, and the first opening; or, for a job with values, only the first
  /// player with those. Throws InputError.
  void check_start_up(const Job& job);

 private:
  std::unique_ptr<Player> start(const PlayerSetup& setup);
  std::unique_ptr<Player> start(const PlayerSetup& setup, const KeyValues& values);
  void seat_players(const Fixture& fixture, const PerSide<KeyValues>& values);
  void name_opening(Record& record, const State& state, const Fixture& fixture);

  BatchContext batch_;
  Journal& journal_;
  Duration allowance_;                              // for a player to start
  std::map<int, std::unique_ptr<Player>> players_;  // by their places in the config
  std::map<int, KeyValues> values_;                 // that they were last started with
  std::optional<OpeningNamer> namer_;               // from those players' books
};

/// The job that asks a worker to run check_start_up(). The answer's reason is the error, if there
/// is one.
inline constexpr GameId start_up_job = -1;

/// Concludes the game's record with `result`, and packs both for the store.
FinishedGame finished_game(GameId id, Journal::Contents played, std::uint64_t opening_hash,
                           const GameInfo& game, const GameResult& result);

/// The entry of the book of openings that a job starts with; null without a book.
const Opening* opening_for(const BatchContext& batch, const Job& job);

/// How long a player may take to start, or to get ready for a game.
Duration start_up_allowance(const MatchSettings& settings);

}  // namespace ply
