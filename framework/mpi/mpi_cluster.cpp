#include <dlfcn.h>

#include <algorithm>

#include <fmt/format.h>

#include "base/own_program.hpp"
#include "base/unicode.hpp"
#include "mpi/cluster.hpp"
#include "mpi/link.hpp"
#include "process/serialization.hpp"

namespace ply {

namespace {

using namespace std::chrono_literals;

/// A follower answers `packed_batch` with `ready`, each `job` with a `game`, and `close` with
/// `close`, which ends a batch with nothing of it still on its way. After `finish` it leaves.
enum Kind : int { packed_batch, ready, job, game, close, finish };

using Message = MpiLink::Message;

std::unique_ptr<MpiLink> join_job() {
  const std::filesystem::path file = install_prefix() / PLYBOARD_MPI_LIBRARY;
  std::error_code error;
  if (!exists(file, error)) {
    throw InputError(
        "this build has no MPI; install Open MPI and build again, or use 'concurrency' on one "
        "machine");
  }
  // MPI's own components look for its symbols among the global ones.
  void* const library = ::dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const join = library != nullptr ? ::dlsym(library, "plyboard_join_mpi") : nullptr;
  if (join == nullptr) throw InputError(fmt::format("cannot load MPI: {}", ::dlerror()));
  return std::unique_ptr<MpiLink>(reinterpret_cast<decltype(&plyboard_join_mpi)>(join)());
}

Message receive(MpiLink& link) {
  for (const Backoff backoff;; backoff.sleep()) {
    if (std::optional<Message> message = link.try_receive()) return std::move(*message);
  }
}

/// What is wrong with another rank's files; empty if nothing is.
std::string difference_in_files(const MatchSettings& own, const Fingerprints& other) {
  for (const InputFile& file : own.files) {
    const bool must_match = file.role != InputFile::Role::launcher && !own.accept_changes &&
                            !file.fingerprint.empty() && other.contains(file.key);
    if (must_match && other.at(file.key) != file.fingerprint) {
      return printable(
          fmt::format("its {} ({}) differs from rank 0's; --accept-changes allows that",
                      file.path.string(), file.key));
    }
  }
  return "";
}

class RankWorkers final : public Workers {
 public:
  RankWorkers(const BatchContext& batch, MpiLink& link) : own_(batch, 1), link_(&link) {
    for (int rank = 0; rank < link_->ranks; ++rank) idle_.push_back(rank);
  }
  RankWorkers(const RankWorkers&) = delete;
  RankWorkers& operator=(const RankWorkers&) = delete;

  ~RankWorkers() override {
    for (int rank = 1; rank < link_->ranks; ++rank) link_->send(rank, close, {});
    for (int left = link_->ranks - 1; left > 0;) left -= receive(*link_).kind == close ? 1 : 0;
  }

  int capacity() const override { return link_->ranks; }

  void submit(const Job& next) override {
    const int rank = idle_.back();
    idle_.pop_back();
    if (rank == 0) return own_.submit(next);
    link_->send(rank, job, pack(next));
  }

  std::vector<FinishedGame> collect(Duration longest_wait) override {
    const Instant start = std::chrono::steady_clock::now();
    std::vector<FinishedGame> games;
    do {
      while (const std::optional<Message> message = link_->try_receive()) {
        games.push_back(unpacked<FinishedGame>(message->bytes));
        idle_.push_back(message->rank);
      }
      for (FinishedGame& own :
           own_.collect(games.empty() ? std::min(backoff_.next(), longest_wait) : Duration{})) {
        games.push_back(std::move(own));
        idle_.push_back(0);
      }
    } while (games.empty() && since(start) < longest_wait);
    if (!games.empty()) backoff_ = {};
    return games;
  }

 private:
  LocalWorkers own_;
  MpiLink* link_;
  std::vector<int> idle_;
  Backoff backoff_;
};

class MpiCluster final : public Cluster {
 public:
  explicit MpiCluster(std::unique_ptr<MpiLink> link) : link_(std::move(link)) {}
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  ~MpiCluster() override {
    if (leads()) {
      for (int rank = 1; rank < link_->ranks; ++rank) link_->send(rank, finish, {});
    } else if (!told_to_finish_) {
      link_->abort();  // rank 0 would wait for this rank's game for ever
    }
  }

  bool leads() const override { return link_->rank == 0; }

  std::unique_ptr<Workers> lead(const BatchContext& batch, const std::string& text) override {
    auto workers = std::make_unique<RankWorkers>(batch, *link_);
    for (int rank = 1; rank < link_->ranks; ++rank) link_->send(rank, packed_batch, text);
    for (int left = link_->ranks - 1; left > 0; --left) {
      const Message message = receive(*link_);
      std::string error;
      Identity identity;
      Fingerprints files;
      unpack(message.bytes, error, identity, files);
      if (error.empty() && identity != batch.settings.identity)
        error = "its config or openings differ from rank 0's";
      if (error.empty()) error = difference_in_files(batch.settings, files);
      if (!error.empty()) throw InputError(fmt::format("rank {}", message.rank), error);
    }
    return workers;
  }

  void follow(const BatchUnpacker& unpack_settings, const Registry& registry,
              Logger& log) override {
    for (Message message = receive(*link_); message.kind == packed_batch;
         message = receive(*link_)) {
      MatchSettings settings;
      std::string error;
      try {
        settings = unpack_settings(message.bytes);
      } catch (const std::exception& failure) {
        error = failure.what();
      }
      link_->send(0, ready, pack(error, settings.identity, fingerprints_of(settings.files)));
      play_until_closed({settings, registry, log});
      link_->send(0, close, {});
    }
    told_to_finish_ = true;
  }

 private:
  void play_until_closed(const BatchContext& batch) const {
    LocalWorkers worker(batch, 1, link_->rank_on_machine);
    for (Message message = receive(*link_); message.kind == job; message = receive(*link_)) {
      worker.submit(unpacked<Job>(message.bytes));
      std::vector<FinishedGame> games;
      while (games.empty()) {
        games = worker.collect(100ms);
        if (link_->try_receive()) return;
      }
      link_->send(0, game, pack(games.front()));
    }
  }

  std::unique_ptr<MpiLink> link_;
  bool told_to_finish_ = false;
};

}  // namespace

std::unique_ptr<Cluster> Cluster::join() {
  return launched_ranks() > 1 ? std::make_unique<MpiCluster>(join_job()) : nullptr;
}

}  // namespace ply
