#include "game/resignation.hpp"

#include <fmt/format.h>
#include <plyboard/abilities/matches.hpp>
#include <plyboard/abilities/stakes.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"

namespace ply {

Resignation Resignation::offered(const State& state, Side loser, int wanted) {
  const auto* stakes = state.ability<ability::Stakes>();
  if (stakes == nullptr) return {loser};
  return {loser, std::max(std::min(wanted, stakes->worst_loss(state, loser)),
                          stakes->least_loss(state, loser))};
}

std::optional<Resignation> Resignation::conceded_by(const State& state, Move move) {
  if (!match_score(state)) return std::nullopt;
  const int grades = state.ability<ability::Stakes>() != nullptr ? Odds::grades : 1;
  for (const Side loser : both_sides) {
    for (int grade = 1; grade <= grades; ++grade) {
      if (state.ability<ability::Matches>()->concession(loser, grade) == move)
        return Resignation{loser, grade};
    }
  }
  return std::nullopt;
}

int Resignation::points(const State& state) const {
  const auto* stakes = state.ability<ability::Stakes>();
  return stakes != nullptr ? stakes->points_for(state, grade) : 1;
}

bool Resignation::may_be_refused(const State& state) const {
  const auto* stakes = state.ability<ability::Stakes>();
  return stakes != nullptr &&
         stakes->worth_of_win(state, opponent(loser), stakes->worst_loss(state, loser)) !=
             stakes->worth_of_win(state, opponent(loser), grade);
}

std::string Resignation::text(const State& state) const {
  return fmt::format("a {}, for {}", state.ability<ability::Stakes>()->terms().grades.at(grade - 1),
                     counted(points(state), "point"));
}

int grade_named(std::string_view name, const Game& game) {
  const auto* stakes = game.ability<ability::Stakes>();
  if (stakes == nullptr) throw InputError("every loss counts the same in " + game.info().name);
  const auto& grades = stakes->terms().grades;
  for (int grade = 1; grade <= Odds::grades; ++grade) {
    if (lower_case(name) == grades.at(grade - 1) || parse_integer(name) == grade) return grade;
  }
  throw InputError(fmt::format("a resignation is of a {}, not {}",
                               one_of(std::vector<std::string>(grades.begin(), grades.end())),
                               quote(name)));
}

}  // namespace ply
