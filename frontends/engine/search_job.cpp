#include "engine/search_job.hpp"

namespace ply::engine {

SearchJob::SearchJob(Request request)
    : request_(std::move(request)),
      plies_(request_.state ? request_.state->history().size() : 0),
      pondering_(request_.ponder) {
  request_.limits.pondering = &pondering_;
}

void SearchJob::ponder_hit() {
  const std::scoped_lock lock(mutex_);
  pondering_ = false;
  released_.notify_all();
}

std::string SearchJob::run(Searcher& searcher, Wire& wire, const std::stop_token& stop) {
  std::vector<Move> line;
  try {
    if (request_.state) line = search(searcher, stop);
  } catch (const std::exception& error) {
    wire.report(error);
  }
  {
    // Even with a mate in hand, these searches end only when the host says so.
    std::unique_lock lock(mutex_);
    released_.wait(lock, stop, [this] { return !waits_for_host(); });
  }
  return request_.conclude(request_.state.get(), line);
}

std::vector<Move> SearchJob::search(Searcher& searcher, const std::stop_token& stop) const {
  const State& state = *request_.state;
  if (request_.book_move) return {*request_.book_move};
  if (state.moves().empty()) {
    if (request_.on_game_over) request_.on_game_over(state);
    return {};
  }
  if (state.chance_to_move())
    throw std::runtime_error("the dice must be rolled first; send the roll as a move");

  std::optional<std::pair<std::uint64_t, Move>> shown;
  const auto show = [&](const SearchReport& report) {
    if (request_.on_report) request_.on_report(state, report);
    shown.emplace(report.nodes, report.best_move());
  };
  const SearchReport report = searcher.search(state, request_.limits, stop, show);
  if (shown != std::pair(report.nodes, report.best_move())) show(report);
  return report.lines.front().moves;
}

}  // namespace ply::engine
