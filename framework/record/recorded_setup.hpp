#pragma once

#include "record/game_record.hpp"

namespace ply {

/// The options and the start that a record's tags give. Those of `base` hold where the tags are
/// silent. Throws LineError, also if the tags are those of another game.
GameSetup recorded_setup(const Record& record, const GameSetup& base, Warnings& warnings);

/// The name of an option that makes a record's moves no guide to `wanted`, if there is one.
std::optional<std::string> differing_rule_of_play(const GameSetup& recorded,
                                                  const GameSetup& wanted);

/// Whether `name` is the game's name, its title or a name of its usual rules, however it is spaced.
bool is_name_of(const GameInfo& game, std::string_view name);

/// The variant that the dialect's `variant_tag` stands for with this value, if any.
std::optional<std::string> variant_in(const Tag& tag, const RecordDialect& dialect);

}  // namespace ply
