#pragma once

#include "game/setup.hpp"
#include "hosting/pipes.hpp"
#include "protocol/dialect.hpp"

namespace ply::hosting {

/// All that it takes to bring an engine up.
struct ClientSettings {
  GameSetup game;
  protocol::Dialect dialect;
  CommandLine command{};
  std::vector<std::string> init{};  ///< lines to send before all else
  KeyValues options{};              ///< the engine's own, in the order in which to send them
  Duration start_timeout{};
  Duration time_margin{};  ///< by which it may overrun a fixed time for a move
  bool ponders = false;
};

/// The keys that read_client_settings() reads.
OptionSpecs client_options();

/// `folder` is that of the config. Throws InputError.
ClientSettings read_client_settings(const Options& options, const GameSetup& game,
                                    const std::filesystem::path& folder);

}  // namespace ply::hosting
