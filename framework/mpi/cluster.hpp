#pragma once

#include "match/workers.hpp"

namespace ply {

/// This process's part in an MPI job. Every rank plays one game at a time in a worker process of
/// its own; rank 0 also hands out the games and keeps the store.
class Cluster {
 public:
  /// Null unless a launcher such as mpirun or srun started this process as one of several.
  /// Throws InputError if one did and this build has no MPI.
  static std::unique_ptr<Cluster> join();

  /// On rank 0, tells the others to finish.
  virtual ~Cluster() = default;

  virtual bool leads() const = 0;
  /// For rank 0. Waits until every rank is ready; throws InputError if one cannot be.
  virtual std::unique_ptr<Workers> lead(const BatchContext& batch) = 0;
  /// For the others. Plays games until rank 0 is done.
  virtual void follow(const BatchContext& batch) = 0;
  /// For the others, in place of follow(): passes an error on for rank 0 to report.
  virtual void decline(const std::string& reason) = 0;
};

/// How many processes a launcher says that it started; 1 without one.
std::int64_t launched_ranks();

}  // namespace ply
