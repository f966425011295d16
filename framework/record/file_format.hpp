#pragma once

// Which syntax a game is written in.

#include <filesystem>

#include <plyboard/game/game.hpp>

#include "record/record.hpp"

namespace ply {

/// The game's own syntax that the file's extension asks for; null for PGN's.
const RecordSyntax* syntax_for_file(const GameInfo& game, const std::filesystem::path& file);
/// Null unless the game has a syntax of that name which can be written.
const RecordSyntax* writable_syntax(const GameInfo& game, std::string_view name);

/// For a file that goes to a person: that of the game's own syntax, if it has one.
std::string extension_for_people(const GameInfo& game);

/// The extensions of all that its games can be written in, with that one first.
std::vector<std::string> record_formats(const GameInfo& game);

/// As write_record() if `syntax` is null. The record must be one that can be replayed.
std::string write_record(const Record& record, const Game& game, const RecordSyntax* syntax,
                         bool follows_a_game = false);

}  // namespace ply
