#pragma once

#include <condition_variable>
#include <deque>

#include <plyboard/play/console.hpp>

#include "web/stage.hpp"

namespace ply::web {

/// Hands what is clicked on a page to the `human` player, as the lines that a person would type.
class PageConsole final : public Console {
 public:
  explicit PageConsole(Stage& stage) : stage_(stage) {}

  /// Returns once the loop has acted on the line and come to rest, or has taken very long over it.
  void type(std::string line);
  void await_first_rest();
  /// The loop is about to wait for something else than a line.
  void rest();

  std::optional<std::string> ask(const Prompt& prompt) override;
  void say(std::string_view text) override { stage_.announce("remark", text); }
  void flip_board() override {}
  std::string save_game(std::string_view path) override;

 private:
  Stage& stage_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::string> lines_;
  std::uint64_t rests_ = 0;
};

}  // namespace ply::web
