#include "engine/core.hpp"

#include <algorithm>
#include <utility>

#include <plyboard/base/error.hpp>

#include "search/levels.hpp"

namespace ply::engine {

namespace {

template <class T>
void tighten(std::optional<T>& limit, const std::optional<T>& most) {
  if (most) limit = std::min(limit.value_or(*most), *most);
}

}  // namespace

Core::Core(const Startup& startup, const Searchers& searchers, std::FILE* out)
    : settings_(startup),
      most_(startup.limits),
      wire_(out),
      searcher_(searchers, startup.searcher, *startup.game.game, settings_.searcher_options(),
                wire_) {}

void Core::set_option(std::string_view name, std::string_view value) {
  if (settings_.concerns_searcher(settings_.set(name, value))) {
    searches_.stop_unlimited();
    needs_new_searcher_ = true;
  }
  book_.reset();
}

void Core::set_variant(const std::string& variant) {
  settings_.set_variant(variant);
  book_.reset();
}

void Core::new_game() {
  searches_.stop_unlimited();
  needs_reset_ = true;
  // Done now if it can be, so that it is not charged to the first move.
  if (searches_.is_idle()) searcher_.apply(take_changes());
}

void Core::get_ready() {
  if (!searches_.is_idle()) return;
  searcher_.apply(take_changes());
  book();
}

SearchLimits Core::adjusted(SearchLimits limits, const State& state) {
  tighten(limits.depth, most_.depth);
  tighten(limits.nodes, most_.nodes);
  tighten(limits.movetime, most_.movetime);
  if (limits.clock) limits.clock->remaining -= overhead();
  limits.contempt = settings_.number("Contempt");
  limits.variety = settings_.number("Variety");
  limits.lines = settings_.number("MultiPV");
  limit_to_strength(limits, settings_.level(), state, random_);
  return limits;
}

// The reserve is for one pause of a busy machine. A clock must keep more, but this time comes anew
// with each move.
Duration Core::safely_within(Duration time) const {
  constexpr Duration most_reserve = std::chrono::milliseconds(100);
  return std::max(time - std::min(time / 2, most_reserve) - overhead(), Duration::zero());
}

// While there is plenty of main time, the period is as good as an increment.
void Core::limit_to_byoyomi(SearchLimits& limits, Duration main, Duration period) const {
  constexpr int periods_that_are_plenty = 4;
  if (main > period * periods_that_are_plenty) {
    limits.clock = {main + period, period};
  } else {
    limits.clock.reset();
    tighten(limits.movetime, std::optional(safely_within(period + main / periods_that_are_plenty)));
  }
}

void Core::start(std::unique_ptr<Job> job) { searches_.add(std::move(job), take_changes()); }

std::optional<Move> Core::best_move(const State& state, const SearchLimits& limits) {
  std::optional<Move> best;
  start({.state = state.clone(), .limits = limits, .conclude = [&](State*, MoveSpan line) {
           if (!line.empty()) best = line.front();
           return std::string();
         }});
  searches_.finish();
  return best;
}

SearcherChanges Core::take_changes() {
  SearcherChanges changes;
  if (std::exchange(needs_new_searcher_, false)) changes.options = settings_.searcher_options();
  if (std::exchange(needs_reset_, false) || changes.options)
    changes.seed = settings_.is_changed("Variety") ? random_.next() : 0;
  return changes;
}

// A book that cannot be read is reported once, and play goes on without.
const Book& Core::book() {
  if (book_) return *book_;
  const std::string& file = settings_.text("Book File");
  const bool named = settings_.is_changed("Book File");
  try {
    book_ = open_book(settings_.text("OwnBook") != "true" ? "none"
                      : named                             ? file
                                                          : "default",
                      game());
  } catch (const InputError& error) {
    wire_.report(error);
    book_ = open_book("none", game());
  }
  return *book_;
}

}  // namespace ply::engine
