#include "engine/perft_job.hpp"

#include <cmath>

#include <fmt/format.h>

namespace ply::engine {

std::string PerftJob::run(Searcher& /*searcher*/, Wire& wire, const std::stop_token& stop) {
  std::uint64_t total = 0;
  for (const Move move : state_->moves()) {
    const std::uint64_t leaves = count_after(move, depth_ - 1, stop);
    if (stop.stop_requested()) {
      wire.remark("perft was stopped");
      return "";
    }
    wire.send(fmt::format("{}: {}", state_->token(move), leaves));
    total += leaves;
  }
  return fmt::format("\nNodes searched: {}\n", total);
}

// State::perft() is faster but cannot be stopped, so it gets only small trees.
std::uint64_t PerftJob::count_after(Move move, int depth, const std::stop_token& stop) {
  constexpr int most_plies_at_once = 3;
  constexpr double most_leaves_at_once = 1e6;
  if (stop.stop_requested()) return 0;
  state_->push(move);
  std::uint64_t leaves = 0;
  if (depth <= most_plies_at_once &&
      std::pow(state_->moves().size(), depth) <= most_leaves_at_once) {
    leaves = state_->perft(depth);
  } else {
    for (const Move next : state_->moves()) leaves += count_after(next, depth - 1, stop);
  }
  state_->pop();
  return leaves;
}

}  // namespace ply::engine
