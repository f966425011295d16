#pragma once

#include "protocol/dialect.hpp"

namespace ply::hosting {

/// The `position` command for a game, kept up to date without spelling out old moves again.
class PositionCommand {
 public:
  /// `text` is the command for `start`, which has no moves. `dialect` must outlive this.
  PositionCommand(std::unique_ptr<State> start, std::string text, const protocol::Dialect& dialect)
      : known_(std::move(start)), text_(std::move(text)), dialect_(dialect) {}

  const std::string& for_state(const State& state);

 private:
  std::unique_ptr<State> known_;
  std::string text_;
  std::vector<std::size_t> lengths_;  // of the text before each move
  const protocol::Dialect& dialect_;
};

}  // namespace ply::hosting
