#pragma once

// All the abilities of one rules type: those found by name, and those that it has opted into.

#include <plyboard/abilities/chance.hpp>
#include <plyboard/abilities/earlier_features.hpp>
#include <plyboard/abilities/endings.hpp>
#include <plyboard/abilities/evaluation.hpp>
#include <plyboard/abilities/exact_play.hpp>
#include <plyboard/abilities/features.hpp>
#include <plyboard/abilities/history.hpp>
#include <plyboard/abilities/images.hpp>
#include <plyboard/abilities/joint_features.hpp>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/abilities/margin_hints.hpp>
#include <plyboard/abilities/matches.hpp>
#include <plyboard/abilities/notation.hpp>
#include <plyboard/abilities/playouts.hpp>
#include <plyboard/abilities/search_hints.hpp>
#include <plyboard/abilities/stakes.hpp>
#include <plyboard/abilities/steps.hpp>
#include <plyboard/abilities/threats.hpp>
#include <plyboard/detail/board_map.hpp>
#include <plyboard/detail/cell_reader.hpp>
#include <plyboard/detail/table_rules.hpp>

namespace ply::detail {

/// Closed: a new ability is opted into, and is listed nowhere.
using AbilitiesFoundByName =
    WithAbilities<EvaluationAbility, FeaturesAbility, EndingsAbility, ChanceAbility,
                  NotationAbility, SearchHintsAbility, ExactPlayAbility>;

template <class R, class ByName = AbilitiesFoundByName, class OptedInto = AbilitiesOf<R>>
struct AbilitySet;

template <class R, class... ByName, class... OptedInto>
struct AbilitySet<R, WithAbilities<ByName...>, WithAbilities<OptedInto...>> {
  static consteval bool check() {
    return ((ByName::template check_signatures<R>() && ByName::template check<R>()) && ...) &&
           (OptedInto::template check<R>() && ...);
  }

  static std::vector<Capability> list() {
    std::vector<Capability> all{{OptedInto::name, true}...};
    (ByName::template list<R>(all), ...);
    return all;
  }

  static const void* find(std::string_view name) {
    if (name == ability::Playouts::name) return implementation<ability::Playouts>();
    if constexpr (HasPlainBytes<R>) {
      if (name == ReadableCells::name) return implementation<ReadableCells>();
    }
    if constexpr (IsOnBoardKit<R>) {
      if (name == KitFeatures::name) return implementation<KitFeatures>();
      if (name == ability::Tables::name) return implementation<ability::Tables>();
    }
    const void* found = nullptr;
    ((found = OptedInto::name == name ? implementation<OptedInto>() : found), ...);
    return found;
  }

 private:
  template <class Ability>
  static const Ability* implementation() {
    static const typename Ability::template For<R> instance;
    return &instance;
  }
};

}  // namespace ply::detail
