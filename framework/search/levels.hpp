#pragma once

#include <plyboard/toolkit/levels.hpp>

namespace ply {

using toolkit::ensure_limited;
using toolkit::full_strength;
using toolkit::limit_options;
using toolkit::limit_to_level;
using toolkit::limit_to_strength;
using toolkit::limits_from;

}  // namespace ply
