#pragma once

#include <set>

#include "web/board.hpp"
#include "web/invitations.hpp"

namespace ply::web {

/// The boards: a few open ones, and all the others as record files in a folder. Its lock is never
/// held while a plugin is waited for, so that no board can hold up another.
class BoardStore {
 public:
  /// Throws InputError if the folder cannot be made.
  BoardStore(const Services& services, const GameList& games, QueryPool& queries,
             std::filesystem::path folder, int most_open);

  /// Throws InputError, or Refusal if too many are being watched or it cannot be saved.
  std::shared_ptr<Board> create(const GameVersion& game, std::string record);
  /// The same, unless a board was made with that `key` before: it then opens that one.
  std::shared_ptr<Board> create_once(const GameVersion& game, std::uint64_t key,
                                     std::string record);
  /// Closes a board, and opens one with the sides exchanged, to which its guests may follow.
  std::shared_ptr<Board> rematch(const std::string& id, Board& last);
  /// Opens it if need be. Throws the same, or Refusal if there is none or another server has it.
  std::shared_ptr<Board> find(const std::string& id);
  /// A game that is kept elsewhere. It replaces an open one of that id that came from another
  /// record.
  std::shared_ptr<Board> open_unsaved(const std::string& id, const GameVersion& game,
                                      RecordText record);

  /// None if the board has none, or there is no such board.
  std::optional<Invitations> invitations(const std::string& id) const;
  /// Makes them, unless the board has them.
  Invitations invite(const std::string& id);
  /// Hangs up on the guests, whose links then stop working.
  void withdraw_invitations(const std::string& id);

  /// Has each open board go on with the version of its game that is now on offer.
  void reload();

  /// Its game stays, and opens again when it is asked for.
  void close(const std::string& id);
  void close_all();
  void discard(const std::string& id);

  /// A page of the saved games, the latest first, after `skipped` of them.
  Json saved_games(std::size_t skipped) const;

 private:
  class BoardLock;
  using Entry = std::pair<std::string, std::shared_ptr<Board>>;

  struct Saved {
    GameVersion game;
    std::filesystem::path file;

    std::filesystem::path invitations() const {
      return std::filesystem::path(file).replace_extension("invitations");
    }
  };

  /// Null for a text that is no id.
  GameVersion game_named_by(std::string_view id) const;
  Saved saved(const std::string& id) const;
  std::shared_ptr<Board> create_as(const std::string& id, const GameVersion& game,
                                   std::string record);
  std::shared_ptr<Board> open(const std::string& id,
                              const std::function<std::shared_ptr<Board>()>& make);
  void close_locked(const std::string& id);
  /// The board to close for another to open, if any. Throws Refusal if each is being watched.
  std::list<Entry>::iterator board_to_evict();

  const Services& services_;
  const GameList& games_;
  QueryPool& queries_;
  std::filesystem::path folder_;
  std::size_t most_open_;
  std::mutex mutex_;
  std::list<Entry> open_;                       // the least recently used first
  std::map<std::string, std::size_t> unsaved_;  // hashes of their records, by id
  std::set<std::string> locked_;
  std::condition_variable unlocked_;
};

}  // namespace ply::web
