#pragma once

#include "web/analyst.hpp"
#include "web/board_process.hpp"

namespace ply::web {

/// A position of a board's record: the one after the moves `at`, or after `ply` moves of the game,
/// or else the last.
struct Place {
  std::optional<std::int64_t> ply{};
  std::optional<std::vector<std::string>> at{};
};

/// One open game, and what a page can do to it. Safe to use from any thread. A member throws
/// InputError for a bad argument, and Refusal where the game is not at the point for it, its plugin
/// fails, or the change cannot be saved. The record is then as it was.
///
/// The saved record is all that a helper needs, so one that has failed or ended is simply replaced.
class Board {
 public:
  /// Goes on with the game if it is unfinished.
  Board(const Services& services, QueryPool& queries, GameVersion game, OpenBoard open,
        std::unique_ptr<BoardFile> file);

  const BoardFeed& feed() const { return feed_; }
  void subscribe(const std::shared_ptr<Listener>& listener, const Watcher& watcher);
  GameVersion game() const;

  /// Has a helper answer the query `name`, which may need a request's `body`. It changes nothing.
  Json ask(std::string name, const Place& place = {}, const std::string& body = {}) const;
  /// The record of a new game, with sides exchanged.
  std::string rematch() const;

  /// With `ply`, only if the game still has that many. Here and below, a `side` acts for itself
  /// alone; without one, the command is for whichever person it fits.
  void move(std::string_view text, std::optional<std::int64_t> ply, std::optional<Side> side);
  void undo();
  void redo();
  void resign(std::optional<Side> side, int grade);
  void answer_resignation(bool accept, std::optional<Side> side);
  void offer_draw(std::optional<Side> side);
  void answer_draw(bool accept, std::optional<Side> side);
  void set_paused(bool paused);

  /// Carries out one of edit_record()'s actions, and returns `at` and any `position` that it leads
  /// to.
  Json edit(const std::string& action, const std::string& body);
  void undo_edit(EditHistory::Way way);

  void hint();
  /// None stops it.
  void analyse(const std::optional<Place>& place, const std::string& tab);
  void review();

  /// Guests have been invited. A game with a clock waits until each person's has come.
  void expect_guests(const std::string& rematch);

  /// Goes on under other rules. If they refuse the moves so far, the board says so and waits.
  void reload(GameVersion game);
  /// Ends its helpers, gives up its file and hangs up on its pages, for good. It does not wait.
  void close();

 private:
  /// Locks out other commands.
  std::unique_lock<std::timed_mutex> begin_command();
  void require(bool (*holds)(const BoardState&), const char* otherwise) const;
  void require_playable() const;
  void require_mover(std::optional<Side> side) const;
  void require_editable() const;
  Query query(std::string name, const Place& place = {}) const;
  /// Saves and shows the board that a query of record_edits.hpp answers with, and returns the rest.
  /// `note` is told of the new record while the board still has the old one.
  Json change_record(const std::function<Query()>& make_query,
                     const std::function<void(BoardState&, const std::string& record)>& note);
  /// Brings back a record of `history`. Throws Refusal with `otherwise` if there is none that way.
  void restore(EditHistory BoardState::* history, EditHistory::Way way, const char* otherwise);
  void keep_review(Json to_keep, const std::stop_token& stop);

  /// For a command that is only allowed while the helper waits for a person.
  void carry_out(const BoardCommand& command);
  /// For one that must also work while the computer thinks, is stuck or has crashed.
  void carry_out_at_any_time(const BoardCommand& command);
  /// Ends the helper, and throws unless the last command took effect after all.
  void give_up();
  void start_process(std::optional<BoardCommand> command = {},
                     std::optional<Duration> time_left = {});
  void show_failure(const std::string& cause);

  const Services& services_;
  QueryPool& queries_;
  mutable std::mutex game_mutex_;
  GameVersion game_;
  std::string source_;  // of its record, for messages
  std::stop_source closing_;
  BoardFeed feed_;
  std::unique_ptr<BoardFile> file_;
  std::timed_mutex commands_;
  std::optional<BoardProcess> process_;
  Analyst analyst_;  // last, as a review's thread uses all the rest
};

}  // namespace ply::web
