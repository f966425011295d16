#pragma once

// What a runner and its workers say to each other, whether through a socket or through MPI.

#include <string>

#include "game/result.hpp"
#include "match/schedule.hpp"
#include "match/usage.hpp"

namespace ply {

/// With the settings, which every worker has, this fixes a game.
struct Job {
  GameId id = 0;
  std::uint64_t seed = 0;  ///< of the whole batch
  Fixture fixture{};
  PerSide<std::string> names{};  ///< of its players, which keep them when others are added
  PerSide<KeyValues> values{};   ///< in a tuning run, laid over each player's settings
};

/// What tells games apart.
struct GameHashes {
  std::uint64_t moves = 0;    ///< the start and all moves
  std::uint64_t opening = 0;  ///< the position after the opening, by whatever order of moves
  std::uint64_t play = 0;     ///< the moves after the opening
};

struct FinishedGame {
  GameId id = 0;
  GameResult result{};  ///< unfinished if the game could not be played, with the reason
  std::int64_t plies = 0;
  GameHashes hashes{};
  std::string record{};
  PerSide<Usage> usage{};
  std::string packed{};  ///< a PackedGame, if the settings ask for one and nobody was at fault
};

void serialize(auto& archive, Fixture& fixture) {
  archive(fixture.round, fixture.pairing, fixture.swapped, fixture.players.first,
          fixture.players.second, fixture.stage);
}

void serialize(auto& archive, Job& job) {
  archive(job.id, job.seed, job.fixture, job.names.first, job.names.second, job.values.first,
          job.values.second);
}

void serialize(auto& archive, MoveTotal& total) { archive(total.moves, total.sum); }
void serialize(auto& archive, Usage& usage) { archive(usage.seconds, usage.depth, usage.nodes); }

void serialize(auto& archive, GameResult& result) {
  archive(result.ending, result.winner, result.points, result.reason, result.at_fault,
          result.margin, result.score);
}

void serialize(auto& archive, FinishedGame& game) {
  archive(game.id, game.result, game.plies, game.hashes.moves, game.hashes.opening,
          game.hashes.play, game.record, game.usage.first, game.usage.second, game.packed);
}

}  // namespace ply
