#pragma once

// XBoard's engines know Breakthrough as a variant of chess, so a position is a FEN of pawns.

#include <algorithm>

#include <plyboard/abilities/protocols.hpp>
#include <plyboard/base/text.hpp>

inline std::string write_pawn_fen(const ply::State& state) {
  const std::string text = state.text();
  const std::size_t mover = text.find(' ');
  std::string fen;
  for (const char cell : text.substr(0, mover)) {
    if (cell != '.') {
      fen += cell == 'w' ? 'P' : cell == 'b' ? 'p' : cell;
    } else if (!fen.empty() && fen.back() >= '1' && fen.back() <= '7') {
      ++fen.back();
    } else {
      fen += '1';
    }
  }
  return fen + text.substr(mover) + " - - 0 1";
}

inline std::string read_pawn_fen(std::string_view fen) {
  const std::vector<std::string_view> fields = ply::words(fen);
  if (fields.size() < 2) return std::string(fen);
  std::string rows(fields[0]);
  std::ranges::replace(rows, 'P', 'w');
  std::ranges::replace(rows, 'p', 'b');
  return rows.append(" ").append(fields[1]);
}

inline ply::ProtocolDialect breakthrough_xboard() {
  return {.protocol = ply::Protocol::xboard,
          .variant = "breakthrough",
          .write_position = write_pawn_fen,
          .read_position = read_pawn_fen};
}
