#pragma once

#include <array>

#include <plyboard/base/random.hpp>

#include "move.hpp"

namespace chess {

/// The random numbers whose XOR is a position's hash.
struct ZobristKeys {
  using BySquare = std::array<std::uint64_t, 64>;

  std::array<std::array<BySquare, 6>, 2> piece{};
  BySquare castling_rook{};
  BySquare en_passant{};
  std::uint64_t black_to_move = 0;
};

inline constexpr ZobristKeys zobrist = [] {
  ply::Random random(1);
  ZobristKeys keys;
  for (Square square = 0; square < 64; ++square) {
    for (auto& side : keys.piece) {
      for (auto& type : side) type[square] = random.next();
    }
    keys.castling_rook[square] = random.next();
    keys.en_passant[square] = random.next();
  }
  keys.black_to_move = random.next();
  return keys;
}();

}  // namespace chess
