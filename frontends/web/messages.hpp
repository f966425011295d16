#pragma once

// What the server and its helper processes say to each other. The server runs no plugin's code:
// each open game is played in a helper of its own, and other helpers answer queries.

#include <variant>

#include <plyboard/search/searcher.hpp>

#include "process/channel.hpp"
#include "web/http.hpp"
#include "web/opponent.hpp"
#include "web/wire.hpp"

namespace ply::web {

/// What a person does on a page.
struct BoardCommand {
  enum class Kind {
    move,
    undo,
    resign,
    offer_draw,
    accept_draw,
    decline_draw,
    agree_draw,
    pause,
    resume,
    accept_resignation,
    refuse_resignation
  };

  Kind kind = Kind::move;
  std::string move{};          ///< in any spelling
  std::optional<Side> side{};  ///< that resigns; without it, the board's helper tells which that is
  int grade = 0;               ///< as Resign::grade

  void serialize(auto& archive) { archive(kind, move, side, grade); }
};

/// A game record as it is saved.
struct RecordText {
  std::string source{};  ///< stands for it in messages
  std::string text{};

  void serialize(auto& archive) { archive(source, text); }
};

/// Has a helper go on with a game, until it is over.
struct OpenBoard {
  std::string id{};
  std::string game{};
  RecordText record{};
  bool is_new = false;                   ///< so the record has yet to be saved
  std::vector<BoardCommand> commands{};  ///< to carry out before anything else
  std::optional<Duration> time_left{};   ///< of the mover, if less than the record says
  std::vector<Opponent> opponents{};     ///< that its record may name

  void serialize(auto& archive) {
    archive(id, game, record, is_new, commands, time_left, opponents);
  }
};

/// A question for a helper. queries.cpp has the names, and the arguments that each takes.
struct Query {
  std::string name{};
  Json arguments{};
  RecordText record{};  ///< of the board that it is about, if any
  std::string game{};
  std::string tablebases{};  ///< empty for none

  void serialize(auto& archive) { archive(name, arguments, record, game, tablebases); }
};

/// Answers a Show that was to be saved.
struct Saved {
  void serialize(auto& /*archive*/) {}
};

/// Answers the WantSearch with the same number.
struct SearchAllowed {
  int number = 0;

  void serialize(auto& archive) { archive(number); }
};

using ToHelper = std::variant<BoardCommand, OpenBoard, Query, Saved, SearchAllowed>;

/// A board as pages see it, and what the server must know of it to check a command.
struct BoardSnapshot {
  std::string record{};
  Json json{};
  KeyValues written{};  ///< more of its keys, whose large values are text already
  std::int64_t plies = 0;
  Side mover = Side::first;
  bool over = false;
  bool is_study = false;     ///< nobody plays it, whatever its result
  bool awaits_move = false;  ///< of a person
  bool can_undo = false;
  bool draw_offered = false;
  bool paused = false;
  bool has_clock = false;
  std::array<bool, 2> is_person{};
  bool has_players = false;  ///< and not only their names, as a pasted record has

  bool is_in_play() const { return !over && !is_study; }

  void serialize(auto& archive) {
    archive(record, json, written, plies, mover, over, is_study, awaits_move, can_undo,
            draw_offered, paused, has_clock, is_person, has_players);
  }
};

/// For a query's answer.
std::string pack_snapshot(const BoardSnapshot& snapshot);
BoardSnapshot unpack_snapshot(std::string bytes);

struct Show {
  BoardSnapshot board{};
  bool must_save = false;  ///< the helper then waits for Saved
  int commands_taken = 0;

  void serialize(auto& archive) { archive(board, must_save, commands_taken); }
};

/// The game waits for a person or for the computer, so the commands so far can be answered.
struct Settled {
  int commands_taken = 0;
  std::optional<Duration> longest_wait{};  ///< before the next message; none for no limit

  void serialize(auto& archive) { archive(commands_taken, longest_wait); }
};

struct Remark {
  std::string text{};

  void serialize(auto& archive) { archive(text); }
};

/// The last command was a move that cannot be played. It does not count as taken.
struct BadMove {
  std::string cause{};

  void serialize(auto& archive) { archive(cause); }
};

/// The end of a query or of a game, or with `partial`, a query's findings so far.
struct Answer {
  Json content{};
  bool partial = false;

  void serialize(auto& archive) { archive(content, partial); }
};

struct Failed {
  Status status = Status::broke;
  std::string cause{};

  void serialize(auto& archive) { archive(status, cause); }
};

/// Asks for one of the server's search slots, in place of any that the helper has.
struct WantSearch {
  int number = 0;
  Duration expected{};

  void serialize(auto& archive) { archive(number, expected); }
};

struct SearchGoesOn {
  Duration elapsed{};

  void serialize(auto& archive) { archive(elapsed); }
};

struct SearchEnded {
  void serialize(auto& /*archive*/) {}
};

using FromHelper = std::variant<Show, Settled, Remark, BadMove, Answer, Failed, WantSearch,
                                SearchGoesOn, SearchEnded>;

/// A message to a process that has gone is dropped.
void send_to_helper(Channel& helper, const ToHelper& message);
void send_to_server(Channel& server, const FromHelper& message);
ToHelper read_from_server(std::string bytes);
FromHelper read_from_helper(std::string bytes);

/// Describes the exception that is being handled in a helper for `game`.
Failed current_failure(std::string_view game);

}  // namespace ply::web
