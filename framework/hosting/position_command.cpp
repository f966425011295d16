#include "hosting/position_command.hpp"

#include <algorithm>

namespace ply::hosting {

const std::string& PositionCommand::for_state(const State& state) {
  const MoveSpan history = state.history();
  const auto shared = static_cast<std::size_t>(
      std::ranges::mismatch(history, known_->history()).in1 - history.begin());
  for (; lengths_.size() > shared; lengths_.pop_back()) {
    known_->pop();
    text_.resize(lengths_.back());
  }
  for (const Move move : history.subspan(shared)) {
    lengths_.push_back(text_.size());
    text_.append(lengths_.size() == 1 ? " moves " : " ").append(dialect_.write_move(*known_, move));
    known_->push(move);
  }
  return text_;
}

}  // namespace ply::hosting
