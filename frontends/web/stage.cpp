#include "web/stage.hpp"

#include <algorithm>

namespace ply::web {

namespace {

std::string event_text(const char* type, Json content) {
  return to_text({{"type", type}, {type, std::move(content)}});
}

}  // namespace

void Stage::change(const std::function<void(Scene&)>& write) {
  const std::lock_guard lock(mutex_);
  write(scene_);
  ++scene_.version;
  if (!listeners_.empty()) broadcast("board", scene_.as_json());
}

void Stage::announce(const char* type, Json content) {
  const std::lock_guard lock(mutex_);
  broadcast(type, std::move(content));
}

void Stage::admit(const std::shared_ptr<Listener>& listener) {
  const std::lock_guard lock(mutex_);
  listener->send(event_text("board", scene_.as_json()));
  listeners_.push_back(listener);
}

bool Stage::is_watched() const {
  const std::lock_guard lock(mutex_);
  return !std::ranges::all_of(listeners_, &std::weak_ptr<Listener>::expired);
}

void Stage::send_everyone_home() {
  const std::lock_guard lock(mutex_);
  for (const std::weak_ptr<Listener>& known : std::exchange(listeners_, {})) {
    if (const std::shared_ptr<Listener> listener = known.lock()) listener->hang_up();
  }
}

void Stage::broadcast(const char* type, Json content) {
  std::erase_if(listeners_, [](const std::weak_ptr<Listener>& known) { return known.expired(); });
  const std::string text = event_text(type, std::move(content));
  for (const std::weak_ptr<Listener>& known : listeners_) {
    if (const std::shared_ptr<Listener> listener = known.lock()) listener->send(text);
  }
}

}  // namespace ply::web
