#pragma once

#include "engine/job.hpp"

namespace ply::engine {

/// `go perft`: the count after each move and then the total, as Stockfish writes them.
class PerftJob final : public Job {
 public:
  PerftJob(std::unique_ptr<State> state, int depth)
      : state_(std::move(state)), depth_(depth), plies_(state_->history().size()) {}

  std::string run(Searcher& searcher, Wire& wire, const std::stop_token& stop) override;
  std::size_t plies() const override { return plies_; }

 private:
  std::uint64_t count_after(Move move, int depth, const std::stop_token& stop);

  std::unique_ptr<State> state_;
  int depth_;
  std::size_t plies_;
};

}  // namespace ply::engine
