#include "match/workers.hpp"

#include <poll.h>

#include <algorithm>

namespace ply {

LocalWorkers::LocalWorkers(const BatchContext& batch, int count, int first_number) {
  for (int i = 0; i < count; ++i) workers_.emplace_back(batch, first_number + i);
}

void LocalWorkers::submit(const Job& job) {
  std::ranges::find(workers_, false, &Worker::busy)->submit(job);
}

std::vector<FinishedGame> LocalWorkers::collect(Duration longest_wait) {
  std::vector<pollfd> watched;
  for (const Worker& worker : workers_) {
    if (worker.busy())
      watched.push_back({.fd = worker.descriptor(), .events = POLLIN, .revents = 0});
  }
  const timespec limit{.tv_sec = longest_wait.count() / 1'000'000,
                       .tv_nsec = longest_wait.count() % 1'000'000 * 1000};
  ::ppoll(watched.data(), watched.size(), &limit, nullptr);

  std::vector<FinishedGame> games;
  for (Worker& worker : workers_) {
    if (!worker.busy()) continue;
    if (std::optional<FinishedGame> game = worker.poll()) games.push_back(std::move(*game));
  }
  return games;
}

std::string start_up_error(LocalWorkers& idle, Job job) {
  job.id = start_up_job;
  idle.submit(job);
  std::vector<FinishedGame> answers;
  while (answers.empty()) answers = idle.collect(std::chrono::milliseconds(100));
  return answers.front().result.reason;
}

void check_start_up(const BatchContext& batch) {
  LocalWorkers worker(batch, 1);
  const std::string error = start_up_error(worker, {.seed = batch.settings.seed.value_or(0)});
  if (!error.empty()) throw InputError(error);
}

}  // namespace ply
