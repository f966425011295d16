#pragma once

// A network as text. docs/formats.md describes it.

#include "base/line_reader.hpp"
#include "network/network.hpp"

namespace ply {

/// Whether the text says that it is a network, however damaged the rest may be.
bool names_a_network(LineReader text);

/// Throws InputError with file and line, also if the network is for a game other than `game`.
detail::Network read_network(LineReader text, const std::string& game);

std::string write_network(const detail::Network& network);

}  // namespace ply
