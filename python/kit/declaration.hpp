#pragma once

#include <deque>

#include <plyboard/game/game.hpp>

#include "binding/native_class.hpp"
#include "kit/geometry.hpp"

namespace ply::python {

/// The methods of `plyboard.BoardGame` that a game has written. The others are null.
struct Hooks {
  py::object set_up{}, moves{}, play{}, outcome{}, no_moves{}, repetition{}, validate{};
  py::object evaluate{}, scores{}, is_noisy{}, notate{}, highlights{};
  py::object chance_to_move{}, chance_weight{}, dice{}, superko_key{};
};

/// All that a game's class says. It is never destroyed, and so needs no GIL for that.
class Declaration {
 public:
  /// With the GIL. Throws InputError.
  explicit Declaration(py::type game_class);
  Declaration(const Declaration&) = delete;
  Declaration& operator=(const Declaration&) = delete;

  /// The board at the size that the options ask for. Throws InputError.
  detail::BoardPlan plan_for(const Options& options) const;

  py::type python_class;
  Hooks hooks;
  GameInfo info;
  Equipment equipment;
  std::string network;  ///< the bytes of its default one, if it has any

 private:
  std::string_view kept(py::handle text);
  void read_info();
  void read_equipment(py::handle given);
  void read_hooks();

  std::deque<std::string> texts_;  // that the equipment and the plan point into
  detail::BoardPlan largest_;
  bool is_resizable_ = false;
};

}  // namespace ply::python
