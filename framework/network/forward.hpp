#pragma once

#include "network/network.hpp"
#include "network/targets.hpp"

namespace ply::detail {

/// Brings `sums` up to `features`, which are laid out as its own, and returns the output for
/// `mover`, times Network::one squared.
using Forward = std::int32_t (*)(const Network& network, Sums& sums, const std::uint64_t* features,
                                 Side mover);

/// Those with vector instructions that this processor can run, the fastest first.
std::vector<Build<Forward>> forward_passes();

/// One number at a time. Every other pass must give exactly the same.
std::int32_t scalar_forward(const Network& network, Sums& sums, const std::uint64_t* features,
                            Side mover);

}  // namespace ply::detail
