#pragma once

#include "base/setting.hpp"
#include "play/player_setup.hpp"
#include "plugin/registry.hpp"

namespace ply {

/// Turns `TYPE[:key=value,...]`, `U` or `C3` into the settings that YAML would give.
Setting parse_player_spec(std::string_view spec);

/// A player as a map in which a shorthand, such as `C3`, has become the keys that it stands for.
Setting expanded_player(const Setting& player);

/// What a player takes from the section `each`, which may be null: the keys that its type has and
/// that it does not give itself, and likewise the entries of maps such as `options`.
Setting inherited_keys(const Setting& player, const Setting* each, const Registry& registry);

/// Throws InputError if `each` has a key that none of the `players` could take.
void check_shared_keys(const Setting& each, const Setting& players, const Registry& registry);

/// Reads a player from a map, or from a single value in command-line form. `clock` and the keys of
/// `each` hold unless the player has its own. Throws InputError.
PlayerSetup read_player(const Setting& setting, const Registry& registry,
                        const std::optional<TimeControl>& clock, const Setting* each = nullptr);

std::optional<TimeControl> read_clock(const Setting& setting);

}  // namespace ply
