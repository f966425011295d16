#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace ply {

/// The CPUs that a batch's workers are pinned to. The engines that they start inherit them.
struct Affinity {
  std::vector<int> cpus{};  ///< in the order of use; empty for no pinning
  int cpus_per_game = 1;

  /// Those of a machine's worker with that number. They wrap round if there are too few.
  std::vector<int> cpus_of(int worker) const;
  /// Throws InputError if so many workers would have to share CPUs.
  void check_room_for(int workers) const;
};

/// Those that this process may use, with one of each core before any core's second.
std::vector<int> allowed_cpus();

/// Reads a list such as `3,5,7-11`. Throws InputError, also for a CPU that is not allowed.
std::vector<int> listed_cpus(std::string_view list);

/// Pins the calling thread, and all that it starts from now on. Throws std::system_error.
void pin_to(std::span<const int> cpus);

}  // namespace ply
