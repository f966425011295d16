#pragma once

// The three variants, and their boards as bits.

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include <plyboard/game/outcome.hpp>

namespace draughts {

using ply::Side;
inline constexpr Side white = Side::first;
inline constexpr Side black = Side::second;

/// A set of dark squares, from square 1 at Black's end. One unused bit after every two rows makes
/// each diagonal step the same shift everywhere, and catches steps that leave the board sideways.
using Squares = std::uint64_t;

constexpr Squares first_of(Squares set) { return set & -set; }

struct Variant {
  enum Name : std::uint8_t { international, brazilian, russian };

  constexpr Variant(Name which, int board_size) : name(which), size(board_size) {
    for (int number = 1; number <= squares(); ++number) {
      const Squares here = square(number);
      all |= here;
      numbers[std::countr_zero(here)] = number;
      if (row_of(number) == 0) crowning[white] |= here;
      if (row_of(number) == size - 1) crowning[black] |= here;
      if (row_of(number) + column_of(number) == size - 1) long_diagonal |= here;
    }
  }

  constexpr int squares() const { return size * size / 2; }
  constexpr int men_each() const { return (size / 2 - 1) * size / 2; }
  constexpr Squares square(int number) const {
    return Squares{1} << (number - 1 + (number - 1) / size);
  }
  /// Of the first square in the set.
  constexpr int number_of(Squares set) const { return numbers[std::countr_zero(set)]; }
  /// Both count from 0 at the top left, as White sees the board.
  constexpr int row_of(int number) const { return (number - 1) / (size / 2); }
  constexpr int column_of(int number) const {
    return 2 * ((number - 1) % (size / 2)) + 1 - row_of(number) % 2;
  }
  constexpr int number_at(int column, int row) const { return row * size / 2 + column / 2 + 1; }

  /// Ways 0 and 1 are White's forward ones.
  constexpr Squares step(Squares set, int way) const {
    const int shift = size / 2 + way % 2;
    return (way < 2 ? set >> shift : set << shift) & all;
  }

  Name name;
  int size;
  Squares all = 0;
  Squares long_diagonal = 0;
  ply::PerSide<Squares> crowning{};
  std::array<std::uint8_t, 65> numbers{};
};

inline constexpr std::array<Variant, 3> variants{
    {{Variant::international, 10}, {Variant::brazilian, 8}, {Variant::russian, 8}}};
inline constexpr std::array<std::string_view, 3> variant_names{"international", "brazilian",
                                                               "russian"};

constexpr std::string_view side_name(Side side) { return side == white ? "White" : "Black"; }

}  // namespace draughts
