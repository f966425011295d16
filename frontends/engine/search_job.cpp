#include "engine/search_job.hpp"

#include "base/unicode.hpp"
#include "protocol/messages.hpp"

namespace ply::engine {

SearchJob::SearchJob(Searcher& searcher, std::unique_ptr<State> state, SearchLimits limits,
                     Manner manner, Wire& wire)
    : searcher_(searcher),
      state_(std::move(state)),
      limits_(std::move(limits)),
      manner_(manner),
      wire_(wire),
      pondering_(manner.ponder) {
  limits_.pondering = &pondering_;
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void SearchJob::ponder_hit() {
  const std::scoped_lock lock(mutex_);
  pondering_ = false;
  released_.notify_all();
}

void SearchJob::finish() {
  if (manner_.infinite || pondering_) thread_.request_stop();
  if (thread_.joinable()) thread_.join();
}

void SearchJob::run(const std::stop_token& stop) {
  std::string answer = "(none)";
  try {
    if (state_) answer = search(stop);
  } catch (const std::exception& error) {
    wire_.send("info string error: " + printable(error.what()));
  }
  // Even with a mate in hand, these searches end only when the host says so.
  std::unique_lock lock(mutex_);
  released_.wait(lock, stop, [this] { return !manner_.infinite && !pondering_; });
  wire_.send("bestmove " + answer);
}

std::string SearchJob::search(const std::stop_token& stop) {
  if (state_->moves().empty()) {
    const std::optional<Side> winner = state_->outcome()->winner;
    wire_.send(winner == opponent(state_->to_move()) ? "info depth 0 score mate 0"
                                                     : "info depth 0 score cp 0");
    return "(none)";
  }
  if (state_->chance_to_move())
    throw std::runtime_error("the dice must be rolled first; send the roll as a move");

  std::uint64_t nodes_shown = 0;
  const auto show = [&](const SearchReport& report) {
    for (std::size_t line = 0; line < report.lines.size(); ++line)
      wire_.send(protocol::write_info(*state_, report, line));
    nodes_shown = report.nodes;
  };
  const SearchReport report = searcher_.search(*state_, limits_, stop, show);
  if (nodes_shown == 0 || report.nodes != nodes_shown) show(report);

  const std::vector<Move>& line = report.lines.front().moves;
  std::string answer = state_->token(line.front());
  state_->push(line.front());
  if (manner_.names_reply && line.size() > 1 && !state_->outcome())
    answer += " ponder " + state_->token(line[1]);
  return answer;
}

}  // namespace ply::engine
