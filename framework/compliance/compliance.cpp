#include "compliance/compliance.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "compliance/trial.hpp"

namespace ply::compliance {

namespace {

using namespace std::chrono_literals;

void moves_from_the_start(Trial& trial) { trial.ask_patiently(*trial.new_game()); }

void moves_after_an_opening(Trial& trial) { trial.ask_patiently(*trial.new_game(5)); }

void plays_on(Trial& trial) {
  Random random(1);
  const std::unique_ptr<State> state = trial.new_game();
  const Side side = state->to_move();
  for (int turns = 0; turns < 2 && !state->outcome();) {
    std::optional<Move> move = state->random_move(random);
    if (state->to_move() == side && !state->chance_to_move()) {
      move = trial.ask_patiently(*state);
      ++turns;
    }
    if (!move) return;
    state->push(*move);
  }
}

void takes_a_position(Trial& trial) {
  GameSetup game = trial.settings().game;
  game.position = trial.sample_game(7)->standard_text();
  const std::unique_ptr<State> state = game.start();
  try {
    trial.client().new_game(*state);
  } catch (const InputError&) {
    if (trial.dialect().declared().sets_up_by_playing) throw;
    throw NotApplicable("the protocol cannot give it a position of this game");
  }
  trial.ask_patiently(*state);
}

void moves_late_in_a_game(Trial& trial) { trial.ask_patiently(*trial.new_game(100)); }

void keeps_to_a_clock(Trial& trial) {
  const std::unique_ptr<State> state = trial.new_game(4);
  const ClockReading clock{.remaining = 3s};
  const Duration allowed = clock.remaining + trial.settings().time_margin;
  try {
    trial.ask({*state, {clock, clock}, std::chrono::steady_clock::now() + allowed}, {});
  } catch (const PlayerFault& fault) {
    if (fault.kind() == Fault::stall) throw Failure("ran out of time with 3 s on its clock");
    throw;
  }
}

void keeps_to_a_movetime(Trial& trial) { trial.ask({*trial.new_game(4)}, Trial::brief()); }

void keeps_to(Trial& trial, const SearchLimits& limits) {
  try {
    trial.client().check_limits(limits);
  } catch (const InputError&) {
    throw NotApplicable("it cannot be given such a limit");
  }
  trial.ask_patiently(*trial.new_game(4), limits);
}

void plays_again_after_a_result(Trial& trial) {
  const std::unique_ptr<State> state = trial.new_game(2);
  trial.client().hear_outcome(*state, Side::first, Outcome::draw("agreement"));
  trial.client().end_game();
  if (!trial.client().can_play_again())
    throw NotApplicable("it asks to be restarted for each game");
  moves_from_the_start(trial);
}

void quits(Trial& trial) {
  const auto time = std::chrono::ceil<std::chrono::milliseconds>(trial.settings().start_timeout);
  if (!trial.client().pipes().quits_within(time))
    throw Failure(trial.client().prompt_limit("end after 'quit'").complaint);
}

Steps steps_of(Protocol protocol) {
  const ProtocolSteps own = protocol == Protocol::xboard ? xboard_steps()
                            : protocol == Protocol::gtp  ? gtp_steps()
                                                         : uci_steps(protocol);
  Steps steps{{"greeting", [](Trial& trial) { trial.launch().greet(); }, true}};
  steps.insert(steps.end(), own.on_greeting.begin(), own.on_greeting.end());
  steps.insert(steps.end(), {{"ready", [](Trial& trial) { trial.client().configure(); }, true},
                             {"new game", [](Trial& trial) { trial.new_game(); }, true},
                             {"first move", moves_from_the_start, true},
                             {"opening", moves_after_an_opening},
                             {"reply", plays_on},
                             {"position", takes_a_position},
                             {"long game", moves_late_in_a_game},
                             {"clock", keeps_to_a_clock},
                             {"movetime", keeps_to_a_movetime},
                             {"depth", [](Trial& trial) { keeps_to(trial, {.depth = 2}); }},
                             {"nodes", [](Trial& trial) { keeps_to(trial, {.nodes = 1000}); }},
                             {"next game", plays_again_after_a_result}});
  steps.insert(steps.end(), own.in_play.begin(), own.in_play.end());
  steps.push_back({"quit", quits});
  return steps;
}

StepResult run_step(const Step& step, Trial& trial) {
  const std::string name(step.name);
  try {
    step.run(trial);
    return {name};
  } catch (const NotApplicable& reason) {
    return {name, StepVerdict::skipped, reason.what()};
  } catch (const std::runtime_error& failure) {
    trial.discard();
    return {name, StepVerdict::failed, failure.what()};
  }
}

}  // namespace

void check_engine(const hosting::ClientSettings& settings, Logger& log,
                  const std::function<void(const StepResult&)>& report) {
  Trial trial(settings, log);
  std::string obstacle;
  for (const Step& step : steps_of(settings.dialect.protocol())) {
    const StepResult result =
        obstacle.empty() ? run_step(step, trial)
                         : StepResult{std::string(step.name), StepVerdict::skipped, obstacle};
    if (step.is_vital && result.verdict == StepVerdict::failed)
      obstacle = fmt::format("it needs the step '{}'", step.name);
    report(result);
  }
}

}  // namespace ply::compliance
