#pragma once

namespace chess {

/// A value in centipawns for the middlegame, and another for the endgame.
struct Tapered {
  int middle = 0;
  int end = 0;

  constexpr Tapered& operator+=(Tapered other) { return *this = *this + other; }
  constexpr Tapered operator+(Tapered other) const {
    return {middle + other.middle, end + other.end};
  }
  constexpr Tapered operator-(Tapered other) const {
    return {middle - other.middle, end - other.end};
  }
  constexpr Tapered operator*(int times) const { return {middle * times, end * times}; }

  static constexpr int full_phase = 24;
  /// `phase` runs from `full_phase`, with all pieces on the board, down to 0.
  constexpr int blend(int phase) const {
    return (middle * phase + end * (full_phase - phase)) / full_phase;
  }
};

}  // namespace chess
