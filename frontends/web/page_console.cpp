#include "web/page_console.hpp"

#include <plyboard/base/error.hpp>

#include "play/clock.hpp"

namespace ply::web {

namespace {
constexpr std::chrono::seconds longest_wait{5};
}  // namespace

void PageConsole::type(std::string line) {
  std::unique_lock lock(mutex_);
  lines_.push_back(std::move(line));
  changed_.notify_all();
  changed_.wait_for(lock, longest_wait, [this, before = rests_] { return rests_ != before; });
}

void PageConsole::await_first_rest() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest_wait, [this] { return rests_ > 0; });
}

void PageConsole::rest() {
  const std::lock_guard lock(mutex_);
  ++rests_;
  changed_.notify_all();
}

std::optional<std::string> PageConsole::ask(const Prompt& prompt) {
  std::unique_lock lock(mutex_);
  const auto has_line = [this] { return !lines_.empty(); };
  if (!has_line()) ++rests_, changed_.notify_all();
  const bool typed = prompt.deadline ? changed_.wait_until(lock, prompt.stop,
                                                           just_past(*prompt.deadline), has_line)
                                     : changed_.wait(lock, prompt.stop, has_line);
  if (!typed) return std::nullopt;
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  return line;
}

std::string PageConsole::save_game(std::string_view /*path*/) {
  throw InputError("the board saves itself, and its record can be downloaded");
}

}  // namespace ply::web
