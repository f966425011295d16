#pragma once

// Who plays what. A board keeps all of it in its record's tags, so a new game, a pasted one and one
// that is resumed open in the same way.

#include "play/clock.hpp"
#include "record/replay.hpp"

namespace ply::web {

/// The only players that a page can seat: a person, the computer at a level, or an Opponent.
struct BoardPlayer {
  std::string name{};
  bool person = false;
  std::optional<int> level{};
  std::string opponent{};  ///< the name of one that the server offers, in place of its own computer

  bool can_play() const { return person || level; }
  /// In command-line form.
  std::string spec() const {
    if (!opponent.empty()) return "computer:...";  // as `play` writes one that names a file
    return person ? "human" : "computer:level=" + std::to_string(level.value_or(0));
  }
};

/// The game with the request's `options` and `position`. Throws InputError.
GameSetup requested_setup(const Game& game, const Setting& request, Warnings& warnings);
/// Reads one of a request's `players`. Throws InputError.
BoardPlayer read_board_player(const Setting& given);

/// The record of a request for a new board, which goes on from `earlier` if there is one. Throws
/// InputError.
Record requested_record(const Game& game, const Setting& request, std::optional<Record> earlier,
                        Warnings& warnings);

/// A study is a record that nobody plays on, even if it is unfinished.
bool is_study(const Record& record);
void make_study(Record& record);

/// The same start and clocks, with sides exchanged.
Record rematch_of(const Record& record, const GameSetup& setup);

/// The first game of a text. `name` stands for it in messages. Throws InputError.
Record first_record(const std::string& name, const std::string& text, const Game& game,
                    Warnings& warnings);

/// Each throws InputError for a damaged record.
Replay replay_board(Record& record, const Game& game);
Clocks board_clocks(const Record& record, const GameInfo& game);
/// As they stood at the end of a finished game; none if the record's cannot be read.
Clocks final_clocks(const Record& record, const GameInfo& game, Side mover);

/// From the `tags` that hold them; "?" for one that is missing.
PerSide<std::string> player_names(const Record& record, const PerSide<std::string>& tags);
PerSide<BoardPlayer> board_players(const Record& record, const GameInfo& game);
std::uint64_t seed_of(const Record& record);

}  // namespace ply::web
