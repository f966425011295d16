#pragma once

#include <plyboard/detail/tablebases.hpp>

namespace ply::ability {

/// The game's endgame tables can also judge a position as if no rule limited the moves that a win
/// may take, such as the fifty-move rule. Its `Tablebases` has one more member:
///
///     std::optional<ply::Prospect> judge_without_move_limit(const Rules&) const;
class UnlimitedTables {
 public:
  static constexpr std::string_view name = "unlimited tables";

  virtual ~UnlimitedTables() = default;

  /// For the mover. `tables` are the game's own.
  virtual std::optional<Prospect> judge(const detail::Tablebases& tables,
                                        const State& state) const = 0;

  template <class R>
  static consteval bool check() {
    PLYBOARD_NEEDS(
        "ability::UnlimitedTables",
        detail::a<const typename R::Tablebases>().judge_without_move_limit(rules),
        std::optional<Prospect>,
        "std::optional<ply::Prospect> Tablebases::judge_without_move_limit(const Rules&) const");
    return true;
  }
  template <class R>
  struct For;
};

template <class R>
struct UnlimitedTables::For final : UnlimitedTables {
  std::optional<Prospect> judge(const detail::Tablebases& tables,
                                const State& state) const override {
    const auto* own = tables.own_tables<R>();
    const std::optional<Prospect> known =
        own != nullptr ? own->judge_without_move_limit(position_of<R>(state)) : std::nullopt;
    return known ? known : tables.judge_with_fresh_clock(state);
  }
};

}  // namespace ply::ability
