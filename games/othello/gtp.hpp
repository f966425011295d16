#pragma once

// Othello over GTP, as GRhino speaks it: rows count from the top, and nobody says `pass`.

#include <plyboard/abilities/protocols.hpp>

/// The 64 squares from a1 to h8, and the mover.
inline std::string write_gtp_board(const ply::State& state) {
  std::string board;
  for (const char letter : state.text()) {
    if (letter != '/')
      board += letter == 'x' ? 'X' : letter == 'o' ? 'O' : letter == '.' ? '-' : ' ';
  }
  return board;
}

inline ply::ProtocolDialect othello_gtp() {
  return {.protocol = ply::Protocol::gtp,
          .variant = "Othello",
          .omits_forced_passes = true,
          .set_up_command = "grhino-setup_board",
          .write_position = write_gtp_board};
}
