#pragma once

#include <plyboard/search/searcher.hpp>

namespace ply {

/// The searcher for a user who names none. That is alpha-beta, unless the game has no evaluation:
/// then it is `sampler`, which needs none, for every search that is not limited by depth.
/// Options that only one of the two can take choose that one. `sampler` may be null.
std::unique_ptr<Searcher> make_default_searcher(const Game& game, const KeyValues& options,
                                                const SearcherType* sampler);

/// Throws InputError for an option that the type lacks or refuses.
std::unique_ptr<Searcher> make_searcher(const SearcherType& type, const Game& game,
                                        const KeyValues& options);

}  // namespace ply
