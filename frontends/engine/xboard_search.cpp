// When an XboardSession searches, and what it does with the result. Every function here runs with
// the session's lock held, or takes it first.

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "engine/thinking.hpp"
#include "engine/xboard_session.hpp"
#include "game/result.hpp"
#include "search/levels.hpp"

namespace ply::engine {

// Starts whichever search is now due.
void XboardSession::carry_on() {
  if (activity_ != Activity::idle || !state_ || state_->moves().empty()) return;
  if (analyses_) return analyse();
  if (!own_side_ || state_->outcome()) return;
  if (state_->to_move() == own_side_) return think();
  if (ponders_ && expected_) ponder();
}

void XboardSession::think() {
  SearchLimits limits = core_.adjusted(clock_.limits(core_, plies()), *state_);
  ensure_limited(limits);
  launch(Activity::thinking,
         {.state = state_->clone(), .book_move = core_.book_move(*state_), .limits = limits});
}

// This only fills the hash table. The move gets a search of its own, with the clock as it then is.
void XboardSession::ponder() {
  std::unique_ptr<State> ahead = state_->clone();
  ahead->push(*expected_);
  if (ahead->outcome()) return;
  const SearchLimits limits =
      core_.adjusted({.depth = clock_.limits(core_, plies()).depth}, *ahead);
  launch(Activity::pondering, {.state = std::move(ahead), .limits = limits, .infinite = true});
}

void XboardSession::analyse() {
  SearchLimits limits;
  for (const Move move : state_->moves()) {
    if (std::ranges::count(excluded_, move) == 0) limits.only.push_back(move);
  }
  if (limits.only.empty()) return;
  limits.on_root_move = [this](Move move, int number, int depth) {
    const std::scoped_lock lock(mutex_);
    status_ = {status_.start, status_.nodes, depth, number, move};
  };
  launch(Activity::analysing,
         {.state = state_->clone(), .limits = core_.adjusted(limits, *state_), .infinite = true});
}

void XboardSession::launch(Activity activity, SearchJob::Request request) {
  activity_ = activity;
  status_ = {};
  request.on_report = [this](const State& state, const SearchReport& report) {
    const std::scoped_lock lock(mutex_);
    hear_report(state, report);
  };
  request.conclude = [this](State* /*state*/, MoveSpan line) {
    const std::scoped_lock lock(mutex_);
    conclude(line);
    return std::string();
  };
  core_.start(std::move(request));
}

// The best line goes last, as hosts take the last line for the engine's opinion.
void XboardSession::hear_report(const State& state, const SearchReport& report) {
  if (is_abandoning_ || activity_ == Activity::pondering) return;
  status_.nodes = report.nodes;
  status_.depth = std::max(status_.depth, report.depth);
  if (activity_ == Activity::thinking) own_score_ = report.lines.front().score;
  if (activity_ == Activity::analysing) expected_ = report.best_move();
  if (!posts_ && activity_ != Activity::analysing) return;
  for (const Line& line : std::views::reverse(report.lines))
    core_.wire().send(post_line(dialect_, state, report, line));
}

void XboardSession::conclude(MoveSpan line) {
  const Activity ended = std::exchange(activity_, Activity::idle);
  if (ended == Activity::thinking && !is_abandoning_) make_move(line);
  for (const std::string& pong : std::exchange(pongs_, {})) core_.wire().send(pong);
  if (!is_abandoning_) carry_on();
  search_ended_.notify_all();
}

void XboardSession::make_move(MoveSpan line) {
  if (line.empty()) {
    own_side_.reset();
    return core_.wire().send("resign");
  }
  const std::string move = dialect_.write_move(*state_, line.front());
  clock_.charge(since(status_.start), plies());
  state_->push(line.front());
  excluded_.clear();
  expected_ = line.size() > 1 ? std::optional(line[1]) : std::nullopt;
  // A draw that must be claimed, such as by repetition, is claimed before the move that brings it.
  const std::optional<Outcome> outcome = state_->outcome();
  if (outcome && !outcome->winner && !state_->moves().empty()) core_.wire().send("offer draw");
  core_.wire().send("move " + move);
  claim_result();
}

void XboardSession::claim_result() {
  const GameResult result = GameResult::of(*state_);
  if (result.finished())
    core_.wire().send(
        fmt::format("{} {{{}}}", result.marker(), result.sentence(core_.game().info())));
}

void XboardSession::move_now() {
  if (activity_ != Activity::thinking) return;
  const std::size_t before = plies();
  core_.searches().hurry();
  search_ended_.wait(mutex_, [&] { return activity_ != Activity::thinking || plies() != before; });
}

// Waiting frees the lock, which the search needs in order to end.
void XboardSession::abandon_search() {
  is_abandoning_ = true;
  core_.searches().hurry();
  search_ended_.wait(mutex_, [this] { return activity_ == Activity::idle; });
  core_.searches().stop();
  is_abandoning_ = false;
}

}  // namespace ply::engine
