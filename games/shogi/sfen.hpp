#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "position.hpp"

namespace shogi {

inline constexpr std::string_view start_sfen =
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

/// A position that need not be legal, as a file or the editor describes it.
struct Diagram {
  struct Piece {
    Side owner;
    Kind kind;

    bool operator==(const Piece&) const = default;
  };

  std::array<std::optional<Piece>, squares> board{};
  ply::PerSide<std::array<int, hand_kinds>> hands{};
  Side mover = sente;
  int move_number = 1;

  static Diagram of(const Position& position);
  /// On the board and in the hands, promoted or not.
  int count(Kind kind) const;
  std::string sfen() const;
  bool operator==(const Diagram&) const = default;
};

/// Throws ply::InputError. A side may lack its king, as in a mating problem.
Position read_sfen(std::string_view text);

}  // namespace shogi
