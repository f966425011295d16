#ifdef PLYBOARD_HAS_MPI

#include <mpi.h>

#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "mpi/cluster.hpp"
#include "process/serialization.hpp"

namespace ply {

namespace {

using namespace std::chrono_literals;

/// A follower answers `packed_batch` with `ready`, each `job` with a `game`, and `close` with
/// `close`, which ends a batch with nothing of it still on its way. After `finish` it leaves.
enum Kind : int { packed_batch, ready, job, game, close, finish };

struct Message {
  int rank = 0;
  int kind = 0;
  std::string bytes;
};

/// MPI's own waits spin, so this one sleeps: briefly at first, and longer the longer it has waited.
class Backoff {
 public:
  Duration next() const { return std::clamp<Duration>(since(start_) / 8, 50us, 10ms); }
  void sleep() const { std::this_thread::sleep_for(next()); }

 private:
  Instant start_ = std::chrono::steady_clock::now();
};

void send(int rank, Kind kind, const std::string& bytes = {}) {
  MPI_Request request = nullptr;
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, kind, MPI_COMM_WORLD,
            &request);
  int sent = 0;
  for (const Backoff backoff; MPI_Test(&request, &sent, MPI_STATUS_IGNORE), sent == 0;)
    backoff.sleep();
}

std::optional<Message> try_receive() {
  int found = 0;
  MPI_Status status;
  // A probe that finds nothing drives the library on, so a second may find what has just come.
  for (int attempt = 0; attempt < 2 && found == 0; ++attempt)
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
  if (found == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, status.MPI_TAG, std::string(size, '\0')};
  MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.rank, message.kind, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return message;
}

Message receive() {
  for (const Backoff backoff;; backoff.sleep()) {
    if (std::optional<Message> message = try_receive()) return std::move(*message);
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
  RankWorkers(const BatchContext& batch, int ranks) : own_(batch, 1), ranks_(ranks) {
    for (int rank = 0; rank < ranks; ++rank) idle_.push_back(rank);
  }
  RankWorkers(const RankWorkers&) = delete;
  RankWorkers& operator=(const RankWorkers&) = delete;

  ~RankWorkers() override {
    for (int rank = 1; rank < ranks_; ++rank) send(rank, close);
    for (int left = ranks_ - 1; left > 0;) left -= receive().kind == close ? 1 : 0;
  }

  int capacity() const override { return ranks_; }

  void submit(const Job& next) override {
    const int rank = idle_.back();
    idle_.pop_back();
    if (rank == 0) return own_.submit(next);
    send(rank, job, pack(next));
  }

  std::vector<FinishedGame> collect(Duration longest_wait) override {
    const Instant start = std::chrono::steady_clock::now();
    std::vector<FinishedGame> games;
    do {
      while (const std::optional<Message> message = try_receive()) {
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
  int ranks_;
  std::vector<int> idle_;
  Backoff backoff_;
};

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    MPI_Comm machine = nullptr;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank_on_machine_);
    MPI_Comm_free(&machine);
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  ~MpiCluster() override {
    if (leads()) {
      for (int rank = 1; rank < ranks_; ++rank) send(rank, finish);
    } else if (!told_to_finish_) {
      MPI_Abort(MPI_COMM_WORLD, 1);  // rank 0 would wait for this rank's game for ever
    }
    MPI_Finalize();
  }

  bool leads() const override { return rank_ == 0; }

  std::unique_ptr<Workers> lead(const BatchContext& batch, const std::string& text) override {
    auto workers = std::make_unique<RankWorkers>(batch, ranks_);
    for (int rank = 1; rank < ranks_; ++rank) send(rank, packed_batch, text);
    for (int left = ranks_ - 1; left > 0; --left) {
      const Message message = receive();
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
    for (Message message = receive(); message.kind == packed_batch; message = receive()) {
      MatchSettings settings;
      std::string error;
      try {
        settings = unpack_settings(message.bytes);
      } catch (const std::exception& failure) {
        error = failure.what();
      }
      send(0, ready, pack(error, settings.identity, fingerprints_of(settings.files)));
      play_until_closed({settings, registry, log});
      send(0, close);
    }
    told_to_finish_ = true;
  }

 private:
  void play_until_closed(const BatchContext& batch) const {
    LocalWorkers worker(batch, 1, rank_on_machine_);
    for (Message message = receive(); message.kind == job; message = receive()) {
      worker.submit(unpacked<Job>(message.bytes));
      std::vector<FinishedGame> games;
      while (games.empty()) {
        games = worker.collect(100ms);
        if (try_receive()) return;
      }
      send(0, game, pack(games.front()));
    }
  }

  int rank_ = 0;
  int ranks_ = 1;
  int rank_on_machine_ = 0;
  bool told_to_finish_ = false;
};

}  // namespace

std::unique_ptr<Cluster> Cluster::join() {
  return launched_ranks() > 1 ? std::make_unique<MpiCluster>() : nullptr;
}

}  // namespace ply

#endif
