// Many games at once, for `plyboard.States`.

#include <fmt/format.h>
#include <plyboard/toolkit/evaluator.hpp>

#include "binding/arrays.hpp"
#include "binding/bindings.hpp"

namespace ply::python {

namespace {

/// Each goes step by step, and never waits for a roll.
class ManyStates {
 public:
  static constexpr auto python_name = py::detail::const_name("ManyStates");

  ManyStates(const std::vector<StateObject>& given, std::uint64_t seed) : random_(seed) {
    if (given.empty()) throw InputError("there must be at least one state");
    game_ = &given.front().place.game();
    for (const StateObject& state : given) {
      if (&state.place.game() != game_)
        throw InputError("the states must be of one game, with the same options");
      starts_.push_back(step_by_step(*Visit(state.place)));
      states_.push_back(starts_.back()->clone());
      roll(*states_.back());
    }
  }

  std::size_t size() const { return states_.size(); }

  StateObject copy_of(std::size_t index) {
    const InUse in_use(is_in_use_, "this States");
    return {Place::at_end_of(states_.at(index)->clone(), Place::Pace::steps)};
  }

  py::array_t<float> features() {
    const Inputs& inputs = game_->inputs();
    return by_row<float>(inputs.features.size, [&](const State& state, float* row) {
      write_features(state, state.to_move(), inputs, row);
    });
  }

  py::array_t<bool> legal_masks() {
    const StepNumbering& numbering = game_->numbering();
    return by_row<bool>(numbering.size(), [&](const State& state, bool* row) {
      write_legal_mask(state, numbering, row);
    });
  }

  py::array_t<std::int8_t> to_move() {
    return by_row<std::int8_t>(0, [](const State& state, std::int8_t* row) {
      *row = static_cast<std::int8_t>(state.to_move());
    });
  }

  py::array_t<bool> finished() {
    return by_row<bool>(0,
                        [](const State& state, bool* row) { *row = state.outcome().has_value(); });
  }

  py::array_t<std::int32_t> points() {
    return by_row<std::int32_t>(0, [](const State& state, std::int32_t* row) {
      if (const std::optional<Outcome> outcome = state.outcome(); outcome && outcome->winner)
        *row = outcome->winner == Side::first ? outcome->points : -outcome->points;
    });
  }

  py::array_t<float> values(const std::string& weights) {
    std::optional<toolkit::Evaluator> evaluator;
    return by_row<float>(0, [&](const State& state, float* row) {
      if (!evaluator) evaluator.emplace(state.game(), weights).begin(state);
      const std::optional<double> value = evaluator->value(state);
      if (!value)
        throw InputError(state.game().info().name +
                         " has no evaluation and no network; train one, and give its weights");
      *row = static_cast<float>(*value);
    });
  }

  /// If one is illegal, none is played.
  void push(const std::vector<std::int64_t>& numbers) {
    if (numbers.size() != size())
      throw InputError(
          fmt::format("there are {} states, so {} numbers will not do", size(), numbers.size()));
    const StepNumbering& numbering = game_->numbering();
    const InUse in_use(is_in_use_, "this States");
    run_long([&](const std::stop_token& stop) {
      std::vector<std::pair<State*, Move>> steps;
      for (std::size_t at = 0; at < size(); ++at) {
        if (stop.stop_requested()) return;
        if (states_[at]->outcome()) continue;
        try {
          steps.emplace_back(states_[at].get(),
                             step_numbered(*states_[at], numbering, numbers[at]));
        } catch (const InputError& error) {
          throw InputError(fmt::format("state {}", at), error.what());
        }
      }
      for (const auto& [state, step] : steps) {
        state->push(step);
        roll(*state);
      }
    });
  }

  void restart_finished() {
    for_each([this](std::size_t at) {
      if (!states_[at]->outcome()) return;
      states_[at] = starts_[at]->clone();
      roll(*states_[at]);
    });
  }

 private:
  void roll(State& state) {
    while (state.chance_to_move() && !state.outcome()) state.push(state.random_move(random_));
  }

  void for_each(const std::function<void(std::size_t)>& visit) {
    const InUse in_use(is_in_use_, "this States");
    run_long([&](const std::stop_token& stop) {
      for (std::size_t at = 0; at < size() && !stop.stop_requested(); ++at) visit(at);
    });
  }

  template <class T, class Write>
  py::array_t<T> by_row(std::size_t width, const Write& write) {
    const Rows<T> rows(size(), width);
    for_each([&](std::size_t at) { write(*states_[at], rows[at]); });
    return rows.array();
  }

  ChosenGame* game_;
  std::vector<std::unique_ptr<State>> starts_;
  std::vector<std::unique_ptr<State>> states_;
  Random random_;
  bool is_in_use_ = false;
};

}  // namespace

void bind_many_states(py::module_& module) {
  NativeClass<ManyStates>(module, "The inside of `plyboard.States`.")
      .static_method(
          "of",
          [](const std::vector<StateObject>& states, std::uint64_t seed) {
            return ManyStates(states, seed);
          },
          py::arg("states"), py::arg("seed"))
      .method("__len__", [](const ManyStates& self) { return self.size(); })
      .method(
          "copy_of", [](ManyStates& self, std::size_t index) { return self.copy_of(index); },
          py::arg("index"))
      .method("features", [](ManyStates& self) { return self.features(); })
      .method("legal_masks", [](ManyStates& self) { return self.legal_masks(); })
      .method("to_move", [](ManyStates& self) { return self.to_move(); })
      .method("finished", [](ManyStates& self) { return self.finished(); })
      .method("points", [](ManyStates& self) { return self.points(); })
      .method(
          "values",
          [](ManyStates& self, const std::string& weights) { return self.values(weights); },
          py::arg("weights"))
      .method(
          "push",
          [](ManyStates& self, const std::vector<std::int64_t>& numbers) { self.push(numbers); },
          py::arg("numbers"))
      .method("restart_finished", [](ManyStates& self) { self.restart_finished(); });
}

}  // namespace ply::python
