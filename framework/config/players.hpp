#pragma once

#include "base/setting.hpp"
#include "play/player_setup.hpp"
#include "plugin/registry.hpp"

namespace ply {

/// Turns `TYPE[:key=value,...]`, `U` or `C3` into the settings that YAML would give.
Setting parse_player_spec(std::string_view spec);

/// Reads a player from a map, or from a single value in command-line form. `clock` holds unless the
/// player has its own. Throws InputError.
PlayerSetup read_player(const Setting& setting, const Registry& registry,
                        const std::optional<TimeControl>& clock);

std::optional<TimeControl> read_clock(const Setting& setting);

/// The command-line form of a player whose settings name no file and no program; else none.
/// Only these are safe to take from a record, which may come from anyone.
std::optional<std::string> harmless_spec(const PlayerSetup& player);

}  // namespace ply
