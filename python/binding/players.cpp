// Players that are Python objects, and single games between any players.

#include <plyboard/base/text.hpp>

#include "binding/bindings.hpp"
#include "binding/records.hpp"
#include "binding/values.hpp"
#include "config/players.hpp"
#include "play/game_loop.hpp"
#include "play/recorder.hpp"

namespace ply::python {

namespace {

class ScriptedPlayer final : public Player {
 public:
  explicit ScriptedPlayer(py::object player) : player_(std::move(player)) {}
  ScriptedPlayer(const ScriptedPlayer&) = delete;
  ScriptedPlayer& operator=(const ScriptedPlayer&) = delete;
  ~ScriptedPlayer() override {
    const GilHeld gil;
    player_ = {};
  }

  void begin_game(const State& state, Side side, std::uint64_t seed) override {
    in_python_on(Caller::current(), [&] {
      player_.attr("begin_game")(StateObject{Place::at_end_of(state.clone())},
                                 static_cast<int>(side), seed);
    });
  }

  Action take_turn(const Turn& turn) override {
    const StopScope scope(turn.stop);
    Action action;
    in_python_on(Caller::current(), [&] { action = ask(turn); });
    return action;
  }

 private:
  Action ask(const Turn& turn) const {
    const std::optional<ClockReading>& clock = turn.clocks[turn.state.to_move()];
    const Place place = Place::at_end_of(turn.state.clone());
    const py::object method = player_.attr("take_turn");
    const py::object answer =
        method(StateObject{place}, clock ? std::optional(seconds(clock->remaining)) : std::nullopt);
    if (answer.is(py::module_::import("plyboard").attr("RESIGN"))) return Resign{};
    if (!py::isinstance<py::str>(answer) && NativeClass<MoveObject>::value_in(answer) == nullptr)
      refuse_result(method, answer, "a Move, a str or plyboard.RESIGN");
    try {
      return Play{legal_move(place, answer)};
    } catch (const InputError&) {
      throw PlayerFault(Fault::illegal_move,
                        "played the illegal move " + quote(std::string(py::str(answer))));
    }
  }

  py::object player_;
};

struct PlayerClass {
  PlayerType type{};
  py::handle python_class{};  // kept until the process ends
};

constexpr std::size_t most_player_classes = 256;

std::array<PlayerClass, most_player_classes>& player_classes() {
  static auto* const classes = new std::array<PlayerClass, most_player_classes>;
  return *classes;
}

std::unique_ptr<Player> create_of_class(const PlayerClass& known, const Options& options) {
  return in_python(
      [&] {
        return std::make_unique<ScriptedPlayer>(
            known.python_class(**options_dict(options, known.type.options)));
      },
      Blame::input);
}

// A PlayerType is created through a plain function, so each class needs one of its own.
template <std::size_t... Index>
constexpr auto creators(std::index_sequence<Index...> /*indexes*/) {
  return std::array{+[](const Options& options, const Context& /*context*/) {
    return create_of_class(player_classes()[Index], options);
  }...};
}

PluginObject define_player(const py::type& python_class) {
  static std::size_t defined = 0;
  PlayerType type{.name = python_class.attr("name").cast<std::string>(),
                  .help = python_class.attr("help").cast<std::string>(),
                  .options = option_specs_from(python_class.attr("options"))};
  if (defined == most_player_classes)
    throw InputError("one process can load at most 256 classes of players");
  type.create = creators(std::make_index_sequence<most_player_classes>())[defined];
  player_classes()[defined] = {std::move(type), python_class.inc_ref()};
  return {{.player = &player_classes()[defined++].type}};
}

/// Either a Python object, or the settings of a plugin.
struct Entrant {
  std::unique_ptr<Player> player{};
  PlayerSetup setup{};
};

Entrant entrant_from(const py::object& given, const Registry& plugins,
                     const std::optional<TimeControl>& clock) {
  static const PlayerType scripted{.name = "python"};
  if (py::isinstance<py::str>(given) || py::isinstance<py::dict>(given))
    return {nullptr, read_player(setting_from(given), plugins, clock)};
  return {std::make_unique<ScriptedPlayer>(given),
          {.name = py::str(given), .type = &scripted, .clock = clock}};
}

RecordObject play_game(const StateObject& from, const py::object& first, const py::object& second,
                       std::uint64_t seed, const py::object& clock) {
  std::unique_ptr<State> state = from.place.clone_in_turns();
  const std::shared_ptr<const Registry> plugins = registry();
  const std::optional<TimeControl> control =
      clock.is_none() ? std::nullopt : read_clock(setting_from(clock));
  PerSide<Entrant> given{entrant_from(first, *plugins, control),
                         entrant_from(second, *plugins, control)};
  Recorder recorder(record_so_far(*state));
  recorder.set_tag("Seed", std::to_string(seed));
  run_long([&](const std::stop_token& stop) {
    PerSide<Entrant> entrants =
        std::move(given);  // they end here, as that may wait for their threads
    LoopSetup loop{.observers = {&recorder}, .dice_seed = mix(seed), .stop = stop};
    for (const Side side : both_sides) {
      auto& [player, setup] = entrants[side];
      if (!player) player = setup.create({state->game(), state->options(), *plugins, python_log()});
      loop.seats[side] = setup.seat(*player, mix(seed, static_cast<std::uint64_t>(side)));
    }
    GameLoop(*state, std::move(loop)).run();
  });
  return {recorder.record(), Place::at_end_of(std::move(state))};
}

}  // namespace

void bind_players(py::module_& module) {
  module.def("define_player", define_player, py::arg("python_class"));
  module.def("play", play_game, py::arg("state"), py::arg("first"), py::arg("second"),
             py::arg("seed"), py::arg("clock"));
}

}  // namespace ply::python
