#pragma once

#include <plyboard/detail/margin_search.hpp>

namespace ply::detail {

/// Null for a game with chance.
template <class R>
std::unique_ptr<Solver> make_solver([[maybe_unused]] SharedSolving& shared) {
  if constexpr (HasChance<R>) {
    return nullptr;
  } else if constexpr (HasMargin<R>) {
    return std::make_unique<MarginSearch<R>>(shared);
  } else {
    return std::make_unique<WinSearch<R>>(shared);
  }
}

}  // namespace ply::detail
