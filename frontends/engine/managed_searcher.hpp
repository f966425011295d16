#pragma once

#include <plyboard/search/searcher.hpp>

#include "engine/wire.hpp"

namespace ply::engine {

/// What an option and a new game ask of the searcher. It can be done only between searches.
struct SearcherChanges {
  std::optional<KeyValues> options{};   ///< for a new searcher
  std::optional<std::uint64_t> seed{};  ///< for a reset
};

/// The engine's searcher, which is made anew when its options change. For one thread at a time.
class ManagedSearcher {
 public:
  /// An empty `name` is the game's default. Throws InputError for an unknown name or option.
  ManagedSearcher(const Searchers& searchers, std::string name, const Game& game,
                  const KeyValues& options, Wire& wire);

  /// An option that cannot be had is reported and keeps its last value. The others take effect.
  void apply(const SearcherChanges& changes);
  Searcher& get() { return *searcher_; }

 private:
  void remake(const KeyValues& options);
  void remake_option_by_option(const KeyValues& wanted);

  const Searchers& searchers_;
  std::string name_;
  const Game& game_;
  Wire& wire_;
  KeyValues options_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace ply::engine
