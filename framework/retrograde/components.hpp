#pragma once

#include <span>
#include <vector>

namespace ply {

/// The strongly connected components that `roots` lead to, each after all that it leads to, and
/// otherwise in the order of the roots.
std::vector<std::vector<std::size_t>> strong_components(
    std::span<const std::vector<std::size_t>> edges, std::span<const std::size_t> roots);

}  // namespace ply
