#include "match/affinity.hpp"

#include <sched.h>

#include <algorithm>
#include <fstream>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/descriptor.hpp"
#include "base/phrases.hpp"

namespace ply {

namespace {

/// The lowest CPU of the same core.
int core_of(int cpu) {
  std::ifstream siblings(
      fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu));
  int first = 0;
  return siblings >> first ? first : cpu;
}

}  // namespace

std::vector<int> Affinity::cpus_of(int worker) const {
  std::vector<int> own;
  for (int nth = 0; nth < cpus_per_game && !cpus.empty(); ++nth)
    own.push_back(cpus[(worker * cpus_per_game + nth) % cpus.size()]);
  return own;
}

void Affinity::check_room_for(int workers) const {
  const int needed = workers * cpus_per_game;
  if (cpus.empty() || needed <= std::ssize(cpus)) return;
  throw InputError(
      fmt::format("match.affinity has {} ({}), and 'concurrency' times "
                  "'cpus_per_game' is {}",
                  counted(std::ssize(cpus), "CPU"), fmt::join(cpus, ","), needed));
}

std::vector<int> allowed_cpus() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0)
    throw_system_error("cannot tell which CPUs may be used");
  std::vector<int> cpus;
  std::map<int, int> seen_by_core;
  std::map<int, int> place_in_core;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    cpus.push_back(cpu);
    place_in_core[cpu] = seen_by_core[core_of(cpu)]++;
  }
  std::ranges::stable_sort(cpus, {}, [&](int cpu) { return place_in_core[cpu]; });
  return cpus;
}

std::vector<int> listed_cpus(std::string_view list) {
  const std::vector<int> allowed = allowed_cpus();
  std::vector<int> cpus;
  for (const std::string_view item : split(list, ',')) {
    const std::vector<std::string_view> ends = split(item, '-');
    const auto first = parse_integer(trim(ends.front()));
    const auto last = parse_integer(trim(ends.back()));
    if (ends.size() > 2 || !first || last < first)
      throw InputError("'affinity' must be true, false or CPUs such as 3,5,7-11, not " +
                       quote(list));
    for (std::int64_t cpu = *first; cpu <= last; ++cpu) {
      if (std::ranges::count(allowed, cpu) == 0) {
        throw InputError(fmt::format("this process may not use CPU {}; it may use {}", cpu,
                                     fmt::join(allowed, ",")));
      }
      if (std::ranges::count(cpus, cpu) == 0) cpus.push_back(static_cast<int>(cpu));
    }
  }
  return cpus;
}

void pin_to(std::span<const int> cpus) {
  if (cpus.empty()) return;
  cpu_set_t wanted;
  CPU_ZERO(&wanted);
  for (const int cpu : cpus) CPU_SET(cpu, &wanted);
  if (::sched_setaffinity(0, sizeof wanted, &wanted) != 0)
    throw_system_error(fmt::format("cannot pin a worker to CPU {}", fmt::join(cpus, ",")));
}

}  // namespace ply
