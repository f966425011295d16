#pragma once

#include "engine/settings.hpp"
#include "protocol/dialect.hpp"

namespace ply::engine {

/// What XBoard calls a game whose dialect gives it no name.
inline constexpr std::string_view xboard_usual_variant = "normal";

/// The `feature` lines that answer `protover`.
std::vector<std::string> xboard_features(const Settings& settings,
                                         const protocol::Dialect& dialect);

/// What `egtpath` calls the game's endgame tables, such as `syzygy`; empty if it has none.
std::string xboard_table_format(const GameInfo& game);

}  // namespace ply::engine
