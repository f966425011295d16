#pragma once

#include <plyboard/detail/rules_state.hpp>

namespace ply::detail {

/// A game's endgame tables, for code that does not know its rules type. Safe from any thread.
class Tablebases {
 public:
  virtual ~Tablebases() = default;

  virtual std::optional<TableVerdict> judge(const State& state) const = 0;
};

template <class R>
class RulesTablebases final : public Tablebases {
 public:
  explicit RulesTablebases(const std::string& folders) : tables(folders) {}

  std::optional<TableVerdict> judge(const State& state) const override {
    return tables.judge(dynamic_cast<const RulesState<R>&>(state).positions().back());
  }

  typename R::Tablebases tables;
};

}  // namespace ply::detail
