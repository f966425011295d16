#pragma once

#include <random>

#include "engine/search_job.hpp"
#include "engine/search_queue.hpp"
#include "engine/settings.hpp"
#include "record/book.hpp"

namespace ply::engine {

inline constexpr std::string_view engine_name = "Plyboard";

/// What an engine is in every protocol: its options, its searcher and book, and the queue of its
/// searches. For one thread at a time.
class Core {
 public:
  /// Throws InputError for a searcher, or an option of it, that cannot be had.
  Core(const Startup& startup, const Searchers& searchers, std::FILE* out);

  const Settings& settings() const { return settings_; }
  const GameSetup& game() const { return settings_.game(); }
  Wire& wire() { return wire_; }
  SearchQueue& searches() { return searches_; }

  /// Holds from the next search on. Throws InputError, and then changes nothing.
  void set_option(std::string_view name, std::string_view value);
  /// A value of the game's option `variant`; empty for the usual one. Throws InputError.
  void set_variant(const std::string& variant);
  void new_game();
  /// Does now what would otherwise be charged to the next move, unless a search is under way.
  void get_ready();

  /// Adds what the options and the command line ask for, and takes the overhead off the clock.
  SearchLimits adjusted(SearchLimits limits, const State& state);
  /// Those of the command line.
  const SearchLimits& most() const { return most_; }
  /// How long to think where a move must be made within `time`, and what is left over is lost.
  Duration safely_within(Duration time) const;
  /// For a side with `main` time, after which each move has one `period`.
  void limit_to_byoyomi(SearchLimits& limits, Duration main, Duration period) const;
  const Book& book();
  std::optional<Move> book_move(const State& state) { return book().pick(state, random_); }

  void start(std::unique_ptr<Job> job);
  void start(SearchJob::Request request) { start(std::make_unique<SearchJob>(std::move(request))); }
  /// Searches, and waits for the answer. None if the search fails, which is reported.
  std::optional<Move> best_move(const State& state, const SearchLimits& limits);

 private:
  /// Hands over what has been asked of the searcher since the last time.
  SearcherChanges take_changes();
  Duration overhead() const { return std::chrono::milliseconds(settings_.number("Move Overhead")); }

  Settings settings_;
  SearchLimits most_;
  Wire wire_;
  ManagedSearcher searcher_;
  bool needs_new_searcher_ = false;
  bool needs_reset_ = false;
  std::unique_ptr<Book> book_;  // null until it is needed
  Random random_{std::random_device()()};
  SearchQueue searches_{searcher_, wire_};
};

}  // namespace ply::engine
