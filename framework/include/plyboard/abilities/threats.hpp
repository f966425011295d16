#pragma once

#include <plyboard/game/rules.hpp>

namespace ply::ability {

/// A quiet move is good or bad by what the opponent attacks, so alpha-beta keeps a history score
/// for each way in which the move can be exposed. The rules type has:
///
///     std::uint64_t threats() const;                   // such as the cells that are attacked
///     int exposure(ply::Move, std::uint64_t threats) const;  // from 0 to 3
///
/// The first is asked once for a position, and the second for each of its quiet moves.
class Threats {
 public:
  static constexpr std::string_view name = "threats";
  static constexpr int exposures = 4;

  virtual ~Threats() = default;

  virtual int exposure(const State& state, Move move) const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS("ability::Threats", rules.threats(), std::uint64_t,
                   "std::uint64_t threats() const");
    PLYBOARD_NEEDS("ability::Threats", rules.exposure(Move{}, std::uint64_t{}), int,
                   "int exposure(ply::Move, std::uint64_t threats) const");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct Threats::For final : Threats {
  int exposure(const State& state, Move move) const override {
    const R& position = position_of<R>(state);
    return position.exposure(move, position.threats());
  }
};

}  // namespace ply::ability

namespace ply::detail {

template <class R>
concept HasThreats = HasAbility<R, ability::Threats>;

}  // namespace ply::detail
