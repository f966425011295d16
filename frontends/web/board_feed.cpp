#include "web/board_feed.hpp"

#include <algorithm>
#include <array>

#include "play/clock.hpp"

namespace ply::web {

namespace {

Event make_event(EventType type, std::string content) {
  static constexpr std::array names{"board", "remark", "analysis", "hint"};
  const char* name = names.at(static_cast<std::size_t>(type));
  return {type,
          std::make_shared<std::string>(to_text({{"type", name}}, {{name, std::move(content)}}))};
}

/// Takes the time since the helper's snapshot off the clock that is running.
void advance_clocks(Json& board, Instant received, bool keep_running) {
  if (!board.contains("players")) return;
  for (Json& player : board["players"]) {
    Json& clock = player["clock"];
    if (clock.is_null() || !clock["running"]) continue;
    clock["seconds"] = std::max(clock["seconds"].get<double>() - seconds(since(received)), 0.0);
    clock["running"] = keep_running;
  }
}

bool is_for(const Watcher& watcher, EventType type, const std::string& tab,
            const BoardState& board) {
  if (type == EventType::board || type == EventType::remark) return true;
  if (watcher.is_guest && (type == EventType::hint || board.last.is_in_play())) return false;
  return type == EventType::hint || watcher.tab == tab;
}

}  // namespace

std::string_view BoardState::why_not_editable() const {
  if (!is_kept) return "a batch's game cannot be changed; study a copy of it";
  if (!last.is_in_play()) return "";
  if (has_guests) return "a game with guests cannot be studied until it is over";
  // An edit stops the helper, and with it the clock.
  return last.has_clock && !last.paused ? "pause the game first" : "";
}

void BoardState::stop_clocks() { advance_clocks(last.json, received, false); }

std::string BoardState::as_text(const KeyValues& more) const {
  Json board{{"id", id}, {"version", version}};
  board.update(last.json);
  advance_clocks(board, received, true);
  if (is_held_up()) {
    board["legal"] = Json::array();
    board["steps"] = Json::array();
    board["draw_offered"] = false;
    if (!last.over) board["reason"] = failure.empty() ? unsaved->what() : failure;
  }
  if (!review.is_null()) board["review"] = review;
  board["edits"] = {{"allowed", why_not_editable().empty()},
                    {"undo", edits.next(EditHistory::Way::back, last.record) != nullptr},
                    {"redo", edits.next(EditHistory::Way::forward, last.record) != nullptr}};
  board["can_redo"] = take_backs.next(EditHistory::Way::back, last.record) != nullptr;
  board["guests"] = nullptr;
  if (has_guests) {
    board["guests"] = {{"awaited", Json::array({awaited.first, awaited.second})},
                       {"draw_offer", side_json(last.is_in_play() ? guests_offer : std::nullopt)},
                       {"rematch", rematch.empty() ? Json(nullptr) : Json(rematch)}};
    if (last.is_in_play()) board["book"] = Json::array();
  }
  KeyValues written = last.written;
  written.insert(written.end(), more.begin(), more.end());
  return to_text(board, written);
}

void BoardFeed::change(const std::function<void(BoardState&)>& write, const std::stop_token& stop) {
  const std::lock_guard lock(mutex_);
  if (stop.stop_requested()) return;
  write(state_);
  ++state_.version;
  if (!listeners_.empty()) broadcast(EventType::board, state_.as_text());
}

void BoardFeed::announce(EventType type, const Json& content, const std::stop_token& stop,
                         const std::string& tab) {
  const std::lock_guard lock(mutex_);
  if (!stop.stop_requested()) broadcast(type, to_text(content), tab);
}

void BoardFeed::subscribe(const std::shared_ptr<Listener>& listener, Watcher watcher) {
  const std::lock_guard lock(mutex_);
  if (closed_) throw board_closed();
  listener->send(make_event(EventType::board, state_.as_text()));
  listeners_.emplace_back(listener, std::move(watcher));
}

bool BoardFeed::is_watched() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(listeners_, [](const auto& known) { return !known.first.expired(); });
}

void BoardFeed::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (const auto& [known, watcher] : std::exchange(listeners_, {})) {
    if (const std::shared_ptr<Listener> listener = known.lock()) listener->hang_up();
  }
}

void BoardFeed::broadcast(EventType type, std::string content, const std::string& tab) {
  std::erase_if(listeners_, [](const auto& known) { return known.first.expired(); });
  const Event event = make_event(type, std::move(content));
  for (const auto& [known, watcher] : listeners_) {
    const std::shared_ptr<Listener> listener = known.lock();
    if (listener && is_for(watcher, type, tab, state_)) listener->send(event);
  }
}

}  // namespace ply::web
