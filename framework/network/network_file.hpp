#pragma once

// A network as a file: lines of text, and then its weights, as text in format 1 and as bytes in
// format 2. docs/formats.md describes both.

#include "game/weights_lines.hpp"
#include "network/network.hpp"

namespace ply {

inline constexpr std::string_view binary_network_title = "plyboard-network: 2\n";

/// In either format. Throws as the next does.
detail::Network read_network(const std::string& name, std::string_view bytes,
                             const std::string& game);

/// In format 1. Throws InputError with file and line, also if the network is for a game other than
/// `game`.
detail::Network read_network(WeightsLines lines, const std::string& game);

/// In format 2.
std::string write_network(const detail::Network& network);

}  // namespace ply
