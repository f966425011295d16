#pragma once

#include <plyboard/abilities/threats.hpp>

#include "control.hpp"
#include "exchange.hpp"

namespace chess {

/// The squares on which the mover's pieces could be won: those that a cheaper piece attacks, and
/// those that are attacked and not defended. It is a quick guess at each quiet move's exchange.
class Dangers {
 public:
  Dangers() = default;
  explicit Dangers(const Position& position);

  ply::Exposure exposure(const Position& position, Move move) const {
    const PieceType type = position.type_on(from_square(move));
    const int worth = exchange_values[type];
    return {contains(standing_[type], from_square(move)) ? worth : 0,
            contains(arriving_[type], to_square(move)) ? worth : 0};
  }

 private:
  std::array<Bitboard, 6> standing_{};  // by PieceType
  std::array<Bitboard, 6> arriving_{};
};

}  // namespace chess
