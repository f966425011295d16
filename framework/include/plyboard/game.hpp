#pragma once

// All that a game plugin needs. docs/plugins.md lists the members of a rules type.

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/manifest.hpp>
#include <plyboard/detail/rules_game.hpp>

/// Makes the library a plugin for the game whose rules are the type `Rules`.
/// The other arguments are designated initialisers of ply::GameInfo.
#define PLYBOARD_GAME(Rules, ...)                                          \
  PLYBOARD_DETAIL_MANIFEST(game, ply::Game, ply::detail::RulesGame<Rules>, \
                           ply::GameInfo{__VA_ARGS__})
