#pragma once

#include <plyboard/search/searcher.hpp>

namespace ply {

/// `searcher`, except that the solver gets a share of the limits once the end of the game seems to
/// be within reach. `options` are those of the searcher; the solver keeps to its hash and threads.
std::unique_ptr<Searcher> with_solver(std::unique_ptr<Searcher> searcher, const KeyValues& options);

}  // namespace ply
