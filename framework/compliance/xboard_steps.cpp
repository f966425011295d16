#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "compliance/trial.hpp"
#include "hosting/xboard_client.hpp"
#include "hosting/xboard_lines.hpp"

namespace ply::compliance {

namespace {

using hosting::XboardClient;

void names_its_features(Trial& trial) {
  const hosting::XboardFeatures& features = trial.client<XboardClient>().features();
  if (features.empty()) throw NotApplicable("it speaks version 1 of the protocol");
  if (!features.bad_options().empty())
    throw Failure(
        fmt::format("the option {} cannot be read", quote(features.bad_options().front())));
}

/// Sends `lines`, and gives the engine time for all that it has to say to them.
void send_and_listen(Trial& trial, const std::string& lines) {
  trial.client<XboardClient>().synchronise(lines);
  trial.listen_briefly();
}

/// Null if there was none.
const std::string* complaint_in(const Trial& trial) {
  for (const std::string& line : trial.heard()) {
    const std::string lower = lower_case(trim(line));
    if (lower.starts_with("illegal move") || lower.starts_with("error")) return &line;
  }
  return nullptr;
}

void reports_an_unknown_command(Trial& trial) {
  trial.new_game();
  send_and_listen(trial, "no_such_command\n");
  if (complaint_in(trial) == nullptr) throw Failure("did not answer it with 'Error'");
}

/// Starts a game, and gives the line for its first move.
std::string first_move_line(Trial& trial) {
  const std::unique_ptr<State> state = trial.new_game();
  return trial.client<XboardClient>().move_line(*state, state->moves().front());
}

void waits_in_force_mode(Trial& trial) {
  send_and_listen(trial, "sd 1\n" + first_move_line(trial));
  if (trial.has_heard("move")) throw Failure("moved in force mode");
}

void refuses_an_illegal_move(Trial& trial) {
  const std::unique_ptr<State> state = trial.sample_game(0);
  const std::string line = first_move_line(trial);
  state->push(state->moves().front());
  if (trial.dialect().read_move(*state, words(line).back()))
    throw NotApplicable("both sides can make the first move");
  send_and_listen(trial, line + line);
  const std::string* complaint = complaint_in(trial);
  if (complaint == nullptr)
    throw Failure(fmt::format("took the move {} twice", words(line).back()));
  if (!lower_case(trim(*complaint)).starts_with("illegal move"))
    throw Failure(
        fmt::format("answered an illegal move with {}, not 'Illegal move'", quote(*complaint)));
}

void undoes_a_move(Trial& trial) {
  const std::string line = first_move_line(trial);
  send_and_listen(trial, line + "undo\n" + line);
  if (const std::string* complaint = complaint_in(trial))
    throw Failure("did not take the move back: it said " + quote(*complaint));
}

void shows_its_thinking(Trial& trial) {
  trial.ask_patiently(*trial.new_game(4));
  Assessment assessment;
  for (const std::string& line : trial.heard()) {
    if (hosting::read_thinking(line, assessment)) return;
  }
  throw NotApplicable("it shows no thinking");
}

}  // namespace

ProtocolSteps xboard_steps() {
  return {{{"features", names_its_features}},
          {{"unknown command", reports_an_unknown_command},
           {"force", waits_in_force_mode},
           {"illegal move", refuses_an_illegal_move},
           {"undo", undoes_a_move},
           {"thinking", shows_its_thinking}}};
}

}  // namespace ply::compliance
