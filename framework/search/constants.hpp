#pragma once

// The members of SearchParams as options.

#include <span>
#include <variant>

#include <plyboard/base/options.hpp>
#include <plyboard/game/game.hpp>
#include <plyboard/search/params.hpp>

namespace ply {

struct SearchSettings;

struct SearchConstant {
  std::string_view name;
  std::variant<int SearchParams::*, bool SearchParams::*> member;
  int min;  ///< any values within these are safe together, if not all wise
  int max;
  std::string_view help;

  /// A whole number without a fallback, as each game has its own. A switch is 0 or 1.
  OptionSpec spec() const;
  int value_in(const SearchParams& params) const;
  void set(SearchParams& params, int value) const;
};

std::span<const SearchConstant> search_constants();

/// The game's own.
SearchParams search_params_of(const Game& game);

/// `params`, with those replaced that a network brings. Throws InputError for a name or a value
/// that this Plyboard does not have.
SearchParams with_settings(const SearchParams& params, const SearchSettings& settings);

/// `params`, with those replaced that `options` has.
SearchParams with_constants(SearchParams params, const Options& options);

}  // namespace ply
