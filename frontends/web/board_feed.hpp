#pragma once

#include <functional>
#include <mutex>
#include <stop_token>

#include "web/edit_history.hpp"
#include "web/messages.hpp"

namespace ply::web {

/// All that the server shows of one board.
struct BoardState {
  std::string id{};
  BoardSnapshot last{};  ///< from its helper; it changes only once it has been saved
  Instant received{};
  std::string failure{};             ///< why the game cannot go on
  std::optional<Refusal> unsaved{};  ///< while the game waits for its next change to be saved
  Json review{};                     ///< one that was asked for since the board opened
  std::uint64_t version = 0;
  EditHistory edits{};
  EditHistory take_backs{};  ///< going back through these is a redo
  bool is_kept = true;       ///< in a file of its own
  bool has_guests = false;
  PerSide<bool> awaited{};  ///< the clocks stand still until these guests have come
  /// A guest's offer of a draw stops no clock. It stands until the other side answers or moves.
  std::optional<Side> guests_offer{};
  std::int64_t last_offer_ply = -1;
  std::string rematch{};  ///< the board that its guests have gone on to

  bool is_held_up() const { return !failure.empty() || unsaved; }
  bool awaits_move() const { return last.awaits_move && !is_held_up(); }
  /// Empty if its record can be edited now.
  std::string_view why_not_editable() const;
  /// The time of the turn so far stays spent.
  void stop_clocks();
  /// As JSON, with `more` keys.
  std::string as_text(const KeyValues& more = {}) const;
};

/// Who is at the other end of a WebSocket.
struct Watcher {
  std::string tab{};  ///< a name that the page has chosen, to get analysis of its own
  bool is_guest = false;
  std::optional<Side> seat{};  ///< of a guest
};

/// A board's state, shared by several threads, and the pages that watch it.
class BoardFeed {
 public:
  BoardFeed(std::string id, bool is_kept) : state_{.id = std::move(id), .is_kept = is_kept} {}

  template <class Read>
  auto look(const Read& read) const {
    const std::lock_guard lock(mutex_);
    return std::invoke(read, state_);
  }
  /// Shows the pages the state as `write` leaves it. A thread that works for the board passes its
  /// `stop`, after which it has no effect.
  void change(const std::function<void(BoardState&)>& write, const std::stop_token& stop = {});
  /// Likewise, for an event that is no part of the state. An analysis goes to `tab` alone.
  void announce(EventType type, const Json& content, const std::stop_token& stop,
                const std::string& tab = {});

  /// Throws Refusal once it is closed.
  void subscribe(const std::shared_ptr<Listener>& listener, Watcher watcher);
  bool is_watched() const;
  /// Hangs up on its pages.
  void close();

 private:
  void broadcast(EventType type, std::string content, const std::string& tab = {});

  mutable std::mutex mutex_;
  BoardState state_;
  std::vector<std::pair<std::weak_ptr<Listener>, Watcher>> listeners_;
  bool closed_ = false;
};

}  // namespace ply::web
