#pragma once

#include <plyboard/game/placement.hpp>
#include <plyboard/game/rules.hpp>

namespace ply::detail {
class TableRules;
}

namespace ply::ability {

/// `plyboard tables make` can go through the game's positions. The board kit gives this. Another
/// rules type has:
///
///     ply::TablePieces table_pieces() const;
///     bool list_pieces(ply::Placement&) const;
///     bool set_pieces(const ply::Placement&);
///
/// list_pieces() adds the pieces, and sets the clock if the game has one. It then returns false if
/// the position holds more than that, such as a right to castle. set_pieces() is called on a copy
/// of the start, and returns false for a placement that is no position.
class Tables {
 public:
  static constexpr std::string_view name = "tables";

  virtual ~Tables() = default;

  /// For the host only. Null for a game with dice or superko.
  virtual std::unique_ptr<detail::TableRules> rules(const State& start) const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS("ability::Tables", rules.table_pieces(), TablePieces,
                   "ply::TablePieces table_pieces() const");
    PLYBOARD_NEEDS("ability::Tables", rules.list_pieces(detail::a<Placement>()), bool,
                   "bool list_pieces(ply::Placement&) const");
    PLYBOARD_NEEDS("ability::Tables", detail::a<R>().set_pieces(detail::a<const Placement>()), bool,
                   "bool set_pieces(const ply::Placement&)");
    return true;
  }
  template <class R>
  struct For;
};

}  // namespace ply::ability
