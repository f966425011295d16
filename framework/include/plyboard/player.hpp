#pragma once

// All that a player plugin needs.

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/manifest.hpp>
#include <plyboard/play/player.hpp>

/// Makes the library a plugin for `Class`, a ply::Player constructed from a ply::Options and a
/// ply::Context. The other arguments are designated initialisers of ply::PlayerType.
#define PLYBOARD_PLAYER(Class, ...)                                                     \
  PLYBOARD_DETAIL_MANIFEST(                                                             \
      player, ply::PlayerType, ply::PlayerType, __VA_ARGS__,                            \
      .create = [](const ply::Options& options, const ply::Context& context) {          \
        return std::unique_ptr<ply::Player>(std::make_unique<Class>(options, context)); \
      })
