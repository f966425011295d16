#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ply {

/// `first` is the side that opens a standard game.
enum class Side : std::uint8_t { first, second };

inline constexpr std::array both_sides{Side::first, Side::second};

constexpr Side opponent(Side side) { return side == Side::first ? Side::second : Side::first; }

/// One value for each side, indexed by Side.
template <class T>
struct PerSide {
  T first{};
  T second{};

  constexpr T& operator[](Side side) { return side == Side::first ? first : second; }
  constexpr const T& operator[](Side side) const { return side == Side::first ? first : second; }
  bool operator==(const PerSide&) const = default;
};

/// How the rules ended a game.
struct Outcome {
  std::optional<Side> winner{};  ///< none in a draw
  int points = 0;                ///< what the winner gains
  std::string_view reason{};     ///< a string literal, such as "checkmate"

  static constexpr Outcome win(Side side, std::string_view reason, int points = 1) {
    return {side, points, reason};
  }
  static constexpr Outcome draw(std::string_view reason) { return {std::nullopt, 0, reason}; }
};

/// What it means for the current position to have occurred before.
struct Repetition {
  int window = 0;  ///< an equal position lies at most this many plies back
  int times = 3;   ///< the game ends at this occurrence
  Outcome outcome = Outcome::draw("repetition");
};

/// What perfect play gives the side to move.
enum class Prospect : std::int8_t { loss = -1, draw = 0, win = 1 };

constexpr Prospect prospect_of(const Outcome& outcome, Side side) {
  return !outcome.winner ? Prospect::draw : outcome.winner == side ? Prospect::win : Prospect::loss;
}

}  // namespace ply
