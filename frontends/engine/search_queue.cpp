#include "engine/search_queue.hpp"

namespace ply::engine {

SearchQueue::SearchQueue(ManagedSearcher& searcher, Wire& wire)
    : searcher_(searcher),
      wire_(wire),
      thread_([this](const std::stop_token& closing) { work(closing); }) {}

void SearchQueue::add(std::unique_ptr<Job> job, SearcherChanges changes) {
  stop_unlimited();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return has_room(); });
  jobs_.push_back({std::move(job), std::move(changes)});
  changed_.notify_all();
}

// Without a bound, a long script would be read into memory whole.
bool SearchQueue::has_room() const {
  constexpr std::size_t most_searches = 1000;
  constexpr std::size_t most_plies = 200'000;
  std::size_t plies = 0;
  for (const Entry& entry : jobs_) plies += entry.job->plies();
  return jobs_.size() < most_searches && plies < most_plies;
}

void SearchQueue::ponder_hit() {
  const std::scoped_lock lock(mutex_);
  if (!jobs_.empty()) jobs_.back().job->ponder_hit();
}

// Only the last can be one, as adding a search stops those before it.
void SearchQueue::stop_unlimited() {
  const std::scoped_lock lock(mutex_);
  if (!jobs_.empty() && jobs_.back().job->waits_for_host()) jobs_.back().stop.request_stop();
}

void SearchQueue::hurry() {
  const std::scoped_lock lock(mutex_);
  for (Entry& entry : jobs_) entry.stop.request_stop();
}

void SearchQueue::stop() {
  hurry();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return jobs_.empty(); });
}

void SearchQueue::finish() {
  stop_unlimited();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return jobs_.empty(); });
}

bool SearchQueue::is_idle() {
  const std::scoped_lock lock(mutex_);
  return jobs_.empty();
}

std::string SearchQueue::run(const Entry& entry) {
  try {
    searcher_.apply(entry.changes);
  } catch (const std::exception& error) {
    wire_.report(error);
  }
  return entry.job->run(searcher_.get(), wire_, entry.stop.get_token());
}

void SearchQueue::work(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [this] { return !jobs_.empty(); })) {
    const Entry& entry = jobs_.front();
    lock.unlock();
    const std::string answer = run(entry);
    // Under the lock, so that a host that has read the move finds the queue without this search.
    lock.lock();
    if (!answer.empty()) wire_.send(answer);
    jobs_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace ply::engine
