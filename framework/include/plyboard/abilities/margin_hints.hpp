#pragma once

#include <plyboard/abilities/margin.hpp>

namespace ply {

/// The mover's final margin under best play is within these.
struct MarginBounds {
  int at_least = -1'000'000;
  int at_most = 1'000'000;
};

}  // namespace ply

namespace ply::ability {

/// Speeds up the solver in a game that fills up as it goes, and that the higher score always wins.
/// Besides those of Margin, the rules type has:
///
///     int moves_left() const;                  // about how many, such as the empty cells
///     void ordered_moves(ply::MoveList&) const;  // likeliest first; none once the game is over
///     int promise() const;                     // a quick guess for the mover, in hundredths
///     ply::MarginBounds margin_bounds(int wanted) const;
///
/// The solver asks whether the mover can get `wanted`, so a bound that could not settle that need
/// not be worked out.
class MarginHints {
 public:
  static constexpr std::string_view name = "margin hints";

  virtual ~MarginHints() = default;

  virtual int moves_left(const State& state) const = 0;

  template <class R>
  static consteval bool check() {
    static_assert(detail::HasMargin<R>, "ability::MarginHints needs ability::Margin");
    PLYBOARD_NEEDS("ability::MarginHints", rules.moves_left(), int, "int moves_left() const");
    PLYBOARD_NEEDS("ability::MarginHints", rules.ordered_moves(detail::a<MoveList>()), void,
                   "void ordered_moves(ply::MoveList&) const");
    PLYBOARD_NEEDS("ability::MarginHints", rules.promise(), int, "int promise() const");
    PLYBOARD_NEEDS("ability::MarginHints", rules.margin_bounds(0), MarginBounds,
                   "ply::MarginBounds margin_bounds(int wanted) const");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct MarginHints::For final : MarginHints {
  int moves_left(const State& state) const override { return position_of<R>(state).moves_left(); }
};

}  // namespace ply::ability

namespace ply::detail {

template <class R>
concept HasMarginHints = HasAbility<R, ability::MarginHints>;

}  // namespace ply::detail
