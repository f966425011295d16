#pragma once

#include <plyboard/game/rules.hpp>

namespace ply {

/// What a move's piece stands to lose, in the evaluation's terms. Each is 0 where it is safe.
struct Exposure {
  static constexpr int most = 30'000;

  int before = 0;  ///< where it stands
  int after = 0;   ///< where it goes
};

}  // namespace ply

namespace ply::ability {

/// A quiet move is good or bad by what the opponent attacks. Alpha-beta keeps a history score for
/// each way in which the move can be exposed, and can try escapes first. The rules type has:
///
///     T threats() const;  // any value type, such as the cells that are attacked
///     ply::Exposure exposure(ply::Move, const T& threats) const;
///
/// The first is asked once for a position, and the second for each of its quiet moves.
class Threats {
 public:
  static constexpr std::string_view name = "threats";

  virtual ~Threats() = default;

  virtual Exposure exposure(const State& state, Move move) const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS("ability::Threats", rules.exposure(Move{}, rules.threats()), Exposure,
                   "T threats() const, and ply::Exposure exposure(ply::Move, const T&) const");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct Threats::For final : Threats {
  Exposure exposure(const State& state, Move move) const override {
    const R& position = position_of<R>(state);
    return position.exposure(move, position.threats());
  }
};

}  // namespace ply::ability

namespace ply::detail {

template <class R>
concept HasThreats = HasAbility<R, ability::Threats>;

template <class R>
auto threats_in([[maybe_unused]] const R& position) {
  if constexpr (HasThreats<R>) {
    return position.threats();
  } else {
    return nullptr;
  }
}

}  // namespace ply::detail
