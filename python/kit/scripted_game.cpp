// Game, for a Python class. The searches are compiled here once for each way that a game can go.

#include <plyboard/game.hpp>

#include "binding/bindings.hpp"
#include "binding/calls.hpp"
#include "binding/games.hpp"
#include "kit/scripted_rules.hpp"

namespace ply::python {

namespace {

/// `Rules` derives from this. Its abilities are those named here, and not those of the kit's base,
/// which has steps whatever the game.
template <class Rules, class... Abilities>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): it is an aggregate
struct Scripted : ScriptedRules {
  Rules image(int symmetry) const { return {{ScriptedRules::image(symmetry)}}; }
};

// Argument-dependent lookup finds this for detail::AbilitiesOf, and it fits better than the usual
// one.
template <class Rules, class... Abilities>
WithAbilities<ability::Images, ability::Margin, Abilities...> abilities_in(
    const Scripted<Rules, Abilities...>* rules);

struct PlainRules : Scripted<PlainRules> {};

struct RulesInSteps : Scripted<RulesInSteps, ability::Steps> {};

struct RulesWithDice : Scripted<RulesWithDice> {
  bool chance_to_move() const { return rolls_next(); }
  int chance_weight(Move move) const { return weight_of_roll(move); }
};

struct RulesWithSuperko : Scripted<RulesWithSuperko, ability::Superko> {
  std::uint64_t superko_key() const { return key_for_superko(); }
  static bool may_repeat(Move move) { return move != pass_move; }
};

static_assert(!detail::HasSteps<PlainRules> && detail::HasSteps<RulesInSteps>);

/// All that does not depend on the rules type.
class DeclaredGame : public Game {
 public:
  explicit DeclaredGame(const Declaration& declared) : declared_(declared) {
    if (!declared.network.empty())
      network_ = detail::built_in_network(declared.network, declared.info);
  }

  const GameInfo& info() const override { return declared_.info; }
  bool has_evaluation() const override { return static_cast<bool>(declared_.hooks.evaluate); }
  const Terms& terms() const override { return terms_; }
  const Weights& default_weights() const override { return weights_; }
  std::shared_ptr<const detail::Network> default_network() const override { return network_; }

  std::unique_ptr<State> random_start(const Options& options, Random& /*random*/) const override {
    return start(options);
  }
  std::optional<std::string> text_of(const View& view, Side mover) const override {
    return detail::BoardLayout::text_of(view, mover, declared_.equipment);
  }
  std::unique_ptr<detail::Tablebases> tablebases(const std::string& folders) const override {
    return std::make_unique<detail::Tablebases>(*this, folders, nullptr);
  }

 protected:
  const Rulebook& rulebook_for(const Options& options) const {
    KeyValues values;
    for (const auto& [name, value] : options.values()) values.emplace_back(name, value.text);
    return *in_python([&] {
      const auto known = rulebooks_.find(values);
      return known != rulebooks_.end()
                 ? known->second
                 : rulebooks_.emplace(values, &Rulebook::make(declared_, options)).first->second;
    });
  }

  /// Whether the rules type has that member only in case a class has written it.
  bool is_unwritten(std::string_view capability) const {
    const Hooks& hooks = declared_.hooks;
    return (capability == "evaluate" && !hooks.evaluate) ||
           (capability == "no_moves" && !hooks.no_moves) ||
           (capability == "repetition" && !hooks.repetition) ||
           (capability == ability::Margin::name && !hooks.scores);
  }

 private:
  const Declaration& declared_;
  Terms terms_;
  Weights weights_;
  std::shared_ptr<const detail::Network> network_;
  mutable std::map<KeyValues, const Rulebook*> rulebooks_;  // guarded by the GIL
};

template <class R>
class ScriptedGame final : public DeclaredGame {
 public:
  using DeclaredGame::DeclaredGame;

  bool has_chance() const override { return detail::HasChance<R>; }

  std::vector<Capability> capabilities() const override {
    std::vector<Capability> all = detail::AbilitySet<R>::list();
    for (Capability& one : all) one.present = one.present && !is_unwritten(one.name);
    return all;
  }

  const void* find_ability(std::string_view name) const override {
    static constexpr detail::DefaultConstants constants{detail::params_of<R>};
    if (name == detail::DefaultConstants::name) return &constants;
    return is_unwritten(name) ? nullptr : detail::AbilitySet<R>::find(name);
  }

  std::unique_ptr<State> start(const Options& options) const override {
    return state_with(*rulebook_for(options).start, options);
  }

  std::unique_ptr<State> parse(std::string_view text, const Options& options,
                               Warnings& /*warnings*/) const override {
    return state_with(ScriptedRules::parse(text, rulebook_for(options).key), options);
  }

  std::unique_ptr<Searcher> alpha_beta(const Options& options) const override {
    return detail::make_deepening_searcher(
        *this, options, detail::params_of<R>,
        [](detail::SharedSearch& shared) -> std::unique_ptr<detail::TreeSearch> {
          return std::make_unique<detail::RootSearch<R>>(shared);
        });
  }

  std::unique_ptr<detail::Solver> solver(detail::SharedSolving& shared) const override {
    return detail::make_solver<R>(shared);
  }

 private:
  std::unique_ptr<State> state_with(const ScriptedRules& position, const Options& options) const {
    return std::make_unique<detail::RulesState<R>>(*this, std::make_shared<const Options>(options),
                                                   detail::Timeline<R>(R{{position}}));
  }
};

// Like any plugin, the game and its declaration live until the process ends.
PluginObject define_game(const py::type& python_class, const py::bytes& network) {
  if (PyObject_IsSubclass(python_class.ptr(), NativeClass<PositionObject>::type.ptr()) != 1)
    throw py::type_error("a game must derive from BoardGame");
  auto declared = std::make_unique<Declaration>(python_class);
  declared->network = network;
  const bool has_steps = declared->equipment.steps.size() > 1;
  const bool has_dice = static_cast<bool>(declared->hooks.chance_to_move);
  const bool has_superko = static_cast<bool>(declared->hooks.superko_key);
  if (int{has_steps} + int{has_dice} + int{has_superko} > 1)
    throw InputError(
        "a game in Python can have only one of steps, chance_to_move() and superko_key()");
  const Declaration& kept = *declared.release();
  if (has_steps) return {{.game = new ScriptedGame<RulesInSteps>(kept)}};
  if (has_dice) return {{.game = new ScriptedGame<RulesWithDice>(kept)}};
  if (has_superko) return {{.game = new ScriptedGame<RulesWithSuperko>(kept)}};
  return {{.game = new ScriptedGame<PlainRules>(kept)}};
}

}  // namespace

void bind_scripted_games(py::module_& module) {
  module.def("define_game", define_game, py::arg("python_class"), py::arg("network"));
}

}  // namespace ply::python
