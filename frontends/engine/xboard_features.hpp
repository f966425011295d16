#pragma once

#include "engine/settings.hpp"
#include "protocol/dialect.hpp"

namespace ply::engine {

/// The `feature` lines that answer `protover`.
std::vector<std::string> xboard_features(const Settings& settings,
                                         const protocol::Dialect& dialect);

/// What `egtpath` calls the game's endgame tables, such as `syzygy`; empty if it has none.
std::string xboard_table_format(const GameInfo& game);

}  // namespace ply::engine
