#pragma once

#include <plyboard/search/searcher.hpp>

namespace ply {

/// `alphabeta`, the searcher that every game plugin carries for its own rules.
const SearcherType& alpha_beta_type();

}  // namespace ply
