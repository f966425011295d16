#include "retrograde/components.hpp"

#include <algorithm>
#include <cstdint>

namespace ply {

// Tarjan's algorithm. Boost.Graph has it too, but takes longer to compile than this whole layer.
std::vector<std::vector<std::size_t>> strong_components(
    std::span<const std::vector<std::size_t>> edges, std::span<const std::size_t> roots) {
  constexpr std::size_t unseen = 0;
  constexpr std::size_t finished = SIZE_MAX;
  std::vector<std::vector<std::size_t>> components;
  std::vector<std::size_t> stack;
  std::vector<std::size_t> lowest(edges.size(), unseen);  // the height on the stack that it reaches
  const auto visit = [&](const auto& self, std::size_t node) -> std::size_t {
    if (lowest[node] != unseen) return lowest[node];
    stack.push_back(node);
    const std::size_t height = lowest[node] = stack.size();
    for (const std::size_t next : edges[node]) {
      const std::size_t reached = self(self, next);
      lowest[node] = std::min(lowest[node], reached);
    }
    if (lowest[node] < height) return lowest[node];
    const auto members = std::span(stack).subspan(height - 1);
    for (const std::size_t member : components.emplace_back(members.begin(), members.end()))
      lowest[member] = finished;
    stack.resize(height - 1);
    return finished;
  };
  for (const std::size_t root : roots) visit(visit, root);
  return components;
}

}  // namespace ply
