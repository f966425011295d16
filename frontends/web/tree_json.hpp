#pragma once

#include "game/setup.hpp"
#include "record/record.hpp"
#include "web/wire.hpp"

namespace ply::web {

/// All of a replayed record's moves and notes. The scores that a side gave its own moves are left
/// out if it `keeps_secrets`.
Json tree_json(Record record, const GameSetup& setup, PerSide<bool> keeps_secrets);

}  // namespace ply::web
