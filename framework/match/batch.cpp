#include "match/batch.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "match/final_position.hpp"
#include "match/folder.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

constexpr const char* final_positions_name = "final.epd";

std::unique_ptr<Store> open_store(const fs::path& folder, const fs::path& records,
                                  Database::KeepWaiting keep_waiting) {
  for (const fs::path& file : {records, folder / final_positions_name}) {
    std::error_code error;
    if (fs::file_size(file, error) > 0 && !error && !fs::exists(folder / "results.sqlite")) {
      throw InputError(
          printable(file.string()),
          "this file belongs to no batch, and would be overwritten; choose another --out");
    }
  }
  return Store::open_to_write(folder, std::move(keep_waiting));
}

Standings standings_so_far(const BatchInfo& info, const Store& store) {
  Standings standings(info);
  store.add_games_to(standings);
  return standings;
}

}  // namespace

Batch::Batch(const BatchContext& context, const fs::path& folder, std::uint64_t spare_seed)
    : context_(context),
      folder_(folder),
      record_path_(folder / ("games." + context.settings.game.info().records.extension)),
      lock_(lock_folder(folder)),
      store_(open_store(folder, record_path_,
                        [this](auto waited) { return keep_waiting_for_store(waited); })),
      description_(describe_batch(context, *store_, folder, spare_seed)),
      standings_(standings_so_far(description_.info, *store_)),
      records_(record_path_, *store_, standings_.schedule()),
      next_(records_.first_missing()) {
  if (!context.settings.records.final_positions) return;
  final_positions_.emplace(folder / final_positions_name, *store_, standings_.schedule(),
                           std::bind_front(final_position_line, context.settings.game));
}

// Once games are being played, giving up would waste them.
bool Batch::keep_waiting_for_store(std::chrono::steady_clock::duration waited) {
  using namespace std::chrono_literals;
  if (waited < 500ms) {
    told_of_wait_ = false;
    return true;
  }
  if (!std::exchange(told_of_wait_, true)) {
    context_.log.warn(fmt::format("waiting for another program that is reading or writing {}",
                                  (folder_ / "results.sqlite").string()));
  }
  return (!keep_going_ || keep_going_()) && (playing_ || waited < 10s);
}

bool Batch::run(Workers& workers, const std::function<bool()>& keep_going) {
  keep_going_ = keep_going;
  bool all_stored = true;
  try {
    play(workers);
  } catch (const DatabaseBusy&) {
    if (keep_going()) throw;
    all_stored = false;
  }
  keep_going_ = nullptr;
  finish_files();
  const bool complete = standings_.decided() ||
                        (all_stored && under_way_ == 0 && to_retry_.empty() && !first_unplayed());
  stopped_on_repeats_ = !complete && !wants_games();
  standings_.finish();
  return complete;
}

void Batch::play(Workers& workers) {
  constexpr Duration longest_wait = std::chrono::milliseconds(100);
  // With nothing to play, there is nothing worth waiting for a reader for.
  if ((!wants_games() || !first_unplayed()) && store_->is_locked()) return;
  store_->describe(standings_.info(), description_.identity, description_.fingerprints);
  playing_ = true;
  for (submit_jobs(workers); under_way_ > 0 && wants_games(); submit_jobs(workers)) {
    const bool stopping = !keep_going_();
    std::vector<FinishedGame> games = workers.collect(stopping ? Duration{} : longest_wait);
    const auto unplayed =
        std::ranges::stable_partition(games, &GameResult::finished, &FinishedGame::result);
    under_way_ -= static_cast<int>(games.size());
    // The workers get their next games first, so that they play while these are stored.
    if (!stopping && unplayed.empty()) submit_jobs(workers);
    store_games({games.begin(), unplayed.begin()});
    for (const FinishedGame& game : unplayed) to_retry_.push_back(game.id);
    // A scheduler that ends a job signals the workers too, which is no failure to report.
    if (stopping || (!unplayed.empty() && !keep_going_())) return;
    for (const FinishedGame& game : unplayed) note_failure(game);
  }
}

// A file of openings may have a long run of equal ones, so all of it is played first.
bool Batch::wants_games() const {
  const MatchSettings& settings = context_.settings;
  return !standings_.decided() &&
         !(settings.sprt && standings_.only_repeats(std::ssize(settings.openings.book)));
}

std::optional<GameId> Batch::first_unplayed() {
  while (const std::optional<GameId> id = standings_.schedule().first_from(next_)) {
    if (!store_->record_of(*id)) return id;
    next_ = *id + 1;
  }
  return std::nullopt;
}

void Batch::submit_jobs(Workers& workers) {
  for (; under_way_ < workers.capacity() && wants_games(); ++under_way_) {
    const std::optional<GameId> id = to_retry_.empty() ? first_unplayed() : to_retry_.back();
    const std::optional<SpsaRun>& tuning = standings_.tuning();
    if (!id || (tuning && !tuning->is_ready(*id / 2))) return;
    if (to_retry_.empty()) {
      next_ = *id + 1;
    } else {
      to_retry_.pop_back();
    }
    Job job{*id, standings_.info().seed, standings_.schedule().fixture(*id)};
    for (const Side side : both_sides)
      job.names[side] = standings_.info().players[job.fixture.players[side]];
    if (tuning) job.values = tuning->values_for(*id);
    workers.submit(job);
  }
}

void Batch::store_games(std::span<const FinishedGame> games) {
  if (games.empty()) return;
  const Schedule& schedule = standings_.schedule();
  store_->add(games, schedule);
  for (const FinishedGame& game : games) {
    standings_.add(game.id, game.result, game.hashes);
    if (!game.result.at_fault) continue;
    const int culprit = schedule.fixture(game.id).players[*game.result.at_fault];
    context_.log.warn(fmt::format("game {}, {}: {}", game.id + 1,
                                  standings_.info().players[culprit], game.result.reason));
  }
  records_.catch_up();
  if (final_positions_) final_positions_->catch_up();
}

void Batch::finish_files() {
  records_.finish();
  if (final_positions_) final_positions_->finish();
}

void Batch::note_failure(const FinishedGame& unplayed) {
  constexpr int most_attempts = 3;
  const std::string what =
      fmt::format("game {} could not be played: {}", unplayed.id + 1, unplayed.result.reason);
  if (++failures_[unplayed.id] < most_attempts) return context_.log.warn(what + "; trying again");
  finish_files();
  throw std::runtime_error(what +
                           ". Nobody lost it, and the finished games are kept; the same command "
                           "resumes, if need be with a lower 'concurrency'");
}

}  // namespace ply
