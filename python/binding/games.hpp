#pragma once

// The plugins that Python can use, and games with their options chosen.

#include "binding/native_class.hpp"
#include "binding/step_numbering.hpp"
#include "network/inputs.hpp"
#include "plugin/registry.hpp"

namespace ply::python {

/// One game with one set of options. It lives until the process ends. Use it with the GIL.
class ChosenGame {
 public:
  static ChosenGame& of(const Game& game, const Options& options);
  static ChosenGame& of(const State& state) { return of(state.game(), state.options()); }

  const GameSetup& setup() const { return setup_; }
  // Each is worked out when it is first needed, and is then safe from any thread.
  const Inputs& inputs();
  const StepNumbering& numbering();

 private:
  explicit ChosenGame(GameSetup setup) : setup_(std::move(setup)) {}

  GameSetup setup_;
  std::optional<Inputs> inputs_;
  std::optional<StepNumbering> numbering_;
};

struct GameObject {
  static constexpr auto python_name = py::detail::const_name("Game");
  ChosenGame* chosen;

  const GameSetup& setup() const { return chosen->setup(); }
};

/// A game or a player that a Python class defines.
struct PluginObject {
  static constexpr auto python_name = py::detail::const_name("Plugin");
  Plugin plugin;
};

/// With the GIL. Loading a plugin makes a new one, so threads can go on using theirs.
std::shared_ptr<const Registry> registry();

void bind_games(py::module_& module);

}  // namespace ply::python
