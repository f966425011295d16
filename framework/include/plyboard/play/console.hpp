#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <plyboard/search/searcher.hpp>

namespace ply {

struct Prompt {
  std::string text{};
  std::vector<std::string> completions{};
  std::optional<Instant> deadline{};
  std::stop_token stop{};
};

/// The front end's line to a person. Call it only from within a Player's members.
class Console {
 public:
  virtual ~Console() = default;

  /// None at the end of input, at the deadline, or once stopped.
  virtual std::optional<std::string> ask(const Prompt& prompt) = 0;
  virtual void say(std::string_view text) = 0;
  virtual void flip_board() = 0;
  /// Saves the game so far and returns where. An empty `path` leaves the choice to the front end.
  /// Throws InputError.
  virtual std::string save_game(std::string_view path) = 0;
};

}  // namespace ply
