#pragma once

#include <mutex>

#include <plyboard/base/error.hpp>
#include <plyboard/detail/root_search.hpp>
#include <plyboard/detail/rules_solver.hpp>
#include <plyboard/detail/rules_state.hpp>

namespace ply::detail {

/// The plugin's network.bin or network.txt. plyboard_add_plugin() defines this if there is one.
[[gnu::weak, gnu::visibility("hidden")]] std::string_view embedded_network();

/// Game on top of a rules type.
template <class R>
class RulesGame final : public Game {
  static_assert(check_rules<R>() && AbilitySet<R>::check());

 public:
  explicit RulesGame(GameInfo info) : info_(std::move(info)) {
    if constexpr (HasTerms<R>) {
      terms_ = R::terms();
      weights_ = built_in_weights(info_, terms_);
    }
  }

  const GameInfo& info() const override { return info_; }
  bool has_chance() const override { return HasChance<R>; }
  bool has_evaluation() const override { return Evaluation<R>::present; }
  std::vector<Capability> capabilities() const override { return AbilitySet<R>::list(); }
  const void* find_ability(std::string_view name) const override {
    static constexpr DefaultConstants constants{params_of<R>};
    return name == DefaultConstants::name ? &constants : AbilitySet<R>::find(name);
  }

  const Terms& terms() const override { return terms_; }
  const Weights& default_weights() const override { return weights_; }

  // Read when first needed, as every command loads every game.
  std::shared_ptr<const Network> default_network() const override {
    const std::scoped_lock lock(network_mutex_);
    if (!network_ && embedded_network != nullptr)
      network_ = built_in_network(embedded_network(), info_);
    return network_;
  }

  std::unique_ptr<State> start(const Options& options) const override {
    return state_at(R::start(options), options);
  }

  std::unique_ptr<State> random_start(const Options& options, Random& random) const override {
    if constexpr (HasRandomStart<R>) return state_at(R::random_start(options, random), options);
    return start(options);
  }

  std::unique_ptr<State> parse(std::string_view text, const Options& options,
                               Warnings& warnings) const override {
    if constexpr (HasParseWithWarnings<R>) {
      return state_at(R::parse(text, options, warnings), options);
    } else {
      return state_at(R::parse(text, options), options);
    }
  }

  std::optional<std::string> text_of([[maybe_unused]] const View& view,
                                     [[maybe_unused]] Side mover) const override {
    if constexpr (HasTextOf<R>) return R::text_of(view, mover);
    return std::nullopt;
  }

  std::unique_ptr<Searcher> alpha_beta(const Options& options) const override {
    return make_deepening_searcher(*this, options, params_of<R>, [](SharedSearch& shared) {
      return std::unique_ptr<TreeSearch>(std::make_unique<RootSearch<R>>(shared));
    });
  }

  std::unique_ptr<Solver> solver(SharedSolving& shared) const override {
    return make_solver<R>(shared);
  }

  std::unique_ptr<Tablebases> tablebases(const std::string& folders) const override {
    Tablebases::OpenOwn open_own = nullptr;
    if constexpr (HasTablebases<R>) {
      open_own = [](const std::string& own, Warnings& warnings) -> std::unique_ptr<OwnTables> {
        return std::make_unique<RulesOwnTables<R>>(own, warnings);
      };
    }
    return std::make_unique<Tablebases>(*this, folders, open_own);
  }

 private:
  std::unique_ptr<State> state_at(const R& position, const Options& options) const {
    return std::make_unique<RulesState<R>>(*this, std::make_shared<const Options>(options),
                                           Timeline<R>(position));
  }

  GameInfo info_;
  Terms terms_;
  Weights weights_;
  mutable std::mutex network_mutex_;
  mutable std::shared_ptr<const Network> network_;
};

}  // namespace ply::detail
