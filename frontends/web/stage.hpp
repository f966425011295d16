#pragma once

#include <functional>
#include <mutex>

#include "web/http.hpp"
#include "web/scene.hpp"

namespace ply::web {

/// A scene that several threads share, and the pages that watch it.
class Stage {
 public:
  explicit Stage(Scene scene) : scene_(std::move(scene)) {}

  template <class Read>
  auto look(const Read& read) const {
    const std::lock_guard lock(mutex_);
    return read(scene_);
  }
  /// Shows the pages the scene as `write` leaves it.
  void change(const std::function<void(Scene&)>& write);
  /// For an event that is no part of the scene.
  void announce(const char* type, Json content);

  void admit(const std::shared_ptr<Listener>& listener);
  bool is_watched() const;
  void send_everyone_home();

 private:
  void broadcast(const char* type, Json content);

  mutable std::mutex mutex_;
  Scene scene_;
  std::vector<std::weak_ptr<Listener>> listeners_;
};

}  // namespace ply::web
