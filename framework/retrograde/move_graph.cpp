#include "retrograde/move_graph.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include <plyboard/base/error.hpp>

namespace ply {

namespace {
constexpr auto relaxed = std::memory_order_relaxed;
}

MoveGraph::MoveGraph(std::uint64_t nodes)
    : values_(nodes), open_edges_(nodes), edges_((nodes + chunk_size - 1) / chunk_size) {}

// A counting sort. Each node's count becomes the end of its run, and falls to the start as it
// fills.
void MoveGraph::reverse_edges(const TableWork& work) {
  const auto for_each_edge = [&](const auto& visit) {
    work.share(values_.size(), chunk_size, [&](std::uint64_t begin, std::uint64_t end) {
      const Edge* edge = edges_[begin / chunk_size].data();
      for (std::uint32_t node = begin; node < end; ++node) {
        for (std::uint32_t left = open_edges_[node]; left > 0; --left, ++edge)
          visit(node, *edge, std::atomic_ref(first_predecessor_[*edge / 2]));
      }
    });
  };
  const std::uint64_t total = std::accumulate(open_edges_.begin(), open_edges_.end(), 0ULL);
  if (total > UINT32_MAX) throw InputError("a table has more moves than can be kept at once");
  first_predecessor_.resize(values_.size() + 1);
  for_each_edge([](std::uint32_t, Edge, auto count) { count.fetch_add(1, relaxed); });
  std::partial_sum(first_predecessor_.begin(), first_predecessor_.end(),
                   first_predecessor_.begin());
  predecessors_.resize(total);
  for_each_edge([this](std::uint32_t node, Edge edge, auto place) {
    predecessors_[place.fetch_sub(1, relaxed) - 1] = edge_to(node, edge % 2 == 1);
  });
  edges_.clear();
}

void MoveGraph::tell_predecessors(std::uint32_t node, std::vector<std::uint32_t>& decided) {
  const TableValue value = std::atomic_ref(values_[node]).load(relaxed);
  for (std::uint32_t at = first_predecessor_[node]; at < first_predecessor_[node + 1]; ++at) {
    const std::uint32_t before = predecessors_[at] / 2;
    const TableValue move = value_of_move(value, predecessors_[at] % 2 == 1, false, no_move_limit);
    const std::atomic_ref best(values_[before]);
    const TableValue known = best.load(relaxed);
    if (move > 0) {
      if (known < move && best.exchange(move, relaxed) < move) decided.push_back(before);
    } else if (known < 0 && std::atomic_ref(open_edges_[before]).fetch_sub(1, relaxed) == 1) {
      best.store(std::max(known, move), relaxed);
      decided.push_back(before);
    }
  }
}

// Nodes are settled in order of distance, so each win is the quickest and each loss the slowest.
std::vector<TableValue> MoveGraph::solve(int move_limit, const TableWork& work) && {
  reverse_edges(work);
  if (predecessors_.empty()) return std::move(values_);
  std::vector<std::vector<std::uint32_t>> by_distance;
  const auto queue = [&](std::uint32_t node) {
    const std::size_t distance = distance_of(std::atomic_ref(values_[node]).load(relaxed));
    if (by_distance.size() <= distance) by_distance.resize(distance + 1);
    by_distance[distance].push_back(node);
  };
  for (std::uint32_t node = 0; node < values_.size(); ++node) {
    const TableValue value = values_[node];
    if (value > 0 || (value < 0 && value != no_position && open_edges_[node] == 0)) queue(node);
  }
  std::mutex mutex;
  for (int distance = 0; distance < std::min<int>(std::ssize(by_distance), move_limit);
       ++distance) {
    const std::vector<std::uint32_t> nodes = std::move(by_distance[distance]);
    work.share(nodes.size(), chunk_size, [&](std::uint64_t begin, std::uint64_t end) {
      std::vector<std::uint32_t> decided;
      for (const std::uint32_t node : std::span(nodes).subspan(begin, end - begin)) {
        // A quicker win may have been found since it was queued.
        if (distance_of(std::atomic_ref(values_[node]).load(relaxed)) == distance)
          tell_predecessors(node, decided);
      }
      const std::scoped_lock lock(mutex);
      std::ranges::for_each(decided, queue);
    });
  }
  for (std::size_t node = 0; node < values_.size(); ++node) {
    if (values_[node] < 0 && open_edges_[node] > 0) values_[node] = table_draw;
  }
  return std::move(values_);
}

}  // namespace ply
