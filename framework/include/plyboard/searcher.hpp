#pragma once

// All that a searcher plugin needs.

#include <plyboard/base/error.hpp>
#include <plyboard/detail/manifest.hpp>
#include <plyboard/search/searcher.hpp>

/// Makes the library a plugin for `Class`, a ply::Searcher constructed from a ply::Game and a
/// ply::Options. The other arguments are designated initialisers of ply::SearcherType.
#define PLYBOARD_SEARCHER(Class, ...)                                                  \
  PLYBOARD_DETAIL_MANIFEST(                                                            \
      searcher, ply::SearcherType, ply::SearcherType, __VA_ARGS__,                     \
      .create = [](const ply::Game& game, const ply::Options& options) {               \
        return std::unique_ptr<ply::Searcher>(std::make_unique<Class>(game, options)); \
      })
