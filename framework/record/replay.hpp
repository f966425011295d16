#pragma once

#include "base/line_reader.hpp"
#include "record/game_record.hpp"

namespace ply {

/// A record played through.
struct Replay {
  GameSetup setup;
  std::unique_ptr<State> state;  ///< after the last move
};

enum class Spelling { proper, as_written };

/// Checks `record` against the rules, numbers its moves, and respells them if asked to. The options
/// and position of `base` hold where the tags are silent. A variation that cannot be played stays
/// as written, with a warning. Throws LineError.
Replay replay(Record& record, const GameSetup& base, Warnings& warnings,
              Spelling spelling = Spelling::proper);

}  // namespace ply
