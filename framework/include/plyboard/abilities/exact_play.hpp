#pragma once

// What a game knows for certain: endgame tables, and bounds that speed up the solver.

#include <plyboard/abilities/endings.hpp>

namespace ply::detail {

PLYBOARD_DETAIL_MEMBER(HasPerfectMoves, perfect_moves, void, rules.perfect_moves(a<MoveList>()),
                       "void perfect_moves(ply::MoveList&) const");
PLYBOARD_DETAIL_MEMBER(HasSoonestWin, soonest_win, std::optional<int>,
                       rules.soonest_win(Side::first),
                       "std::optional<int> soonest_win(ply::Side) const");
PLYBOARD_DETAIL_MEMBER(HasCandidateMoves, candidate_moves, void,
                       rules.candidate_moves(a<MoveList>()),
                       "void candidate_moves(ply::MoveList&) const");

template <class R>
concept HasTablebases =
    (std::constructible_from<typename R::Tablebases, const std::string&> ||
     std::constructible_from<typename R::Tablebases, const std::string&, Warnings&>) &&
    requires(const typename R::Tablebases& tables) {
      { tables.probe(a<const R>()) } -> Is<std::optional<Prospect>>;
      { tables.judge(a<const R>()) } -> Is<std::optional<TableVerdict>>;
    };

struct HasTablebasesMember {
  template <class R>
  static constexpr Capability in() {
    static_assert(
        HasTablebases<R> || !requires { typename R::Tablebases; },
        "Tablebases needs a constructor from const std::string&, std::optional<ply::Prospect> "
        "probe(const Rules&) const and std::optional<ply::TableVerdict> judge(const Rules&) const");
    return {"Tablebases", HasTablebases<R>};
  }
};

struct ExactPlayAbility : FoundByName<HasTablebasesMember, HasPerfectMovesMember,
                                      HasSoonestWinMember, HasCandidateMovesMember> {};

/// Legal moves among which is a best one, by value and then by distance.
template <class R>
void candidate_moves(const R& rules, MoveList& list) {
  if constexpr (HasCandidateMoves<R>) {
    rules.candidate_moves(list);
  } else {
    rules.moves(list);
  }
}

}  // namespace ply::detail
