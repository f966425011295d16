#include <cstdlib>

#include <plyboard/base/text.hpp>

#include "mpi/cluster.hpp"

namespace ply {

std::int64_t launched_ranks() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* value = std::getenv(name)) return parse_integer(value).value_or(1);
  }
  return 1;
}

std::unique_ptr<Workers> start_workers(Cluster* cluster, const BatchContext& batch,
                                       const std::string& packed_batch) {
  if (cluster != nullptr) return cluster->lead(batch, packed_batch);
  batch.settings.affinity.check_room_for(batch.settings.concurrency);
  return std::make_unique<LocalWorkers>(batch, batch.settings.concurrency);
}

}  // namespace ply
