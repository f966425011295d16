#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "compliance/trial.hpp"
#include "hosting/gtp_client.hpp"

namespace ply::compliance {

namespace {

using hosting::GtpClient;

/// `expected` is `=` or `?`, and then the text if that matters.
void expect_response(Trial& trial, const std::string& command, std::string_view expected) {
  const GtpClient::Response response = trial.client<GtpClient>().ask(command);
  const std::string got =
      fmt::format("{}{} {}", response.succeeded ? '=' : '?', response.id, response.text);
  if (expected.size() == 1 ? !got.starts_with(expected) : got != expected) {
    throw Failure(
        fmt::format("answered {} with {}, not '{}'", quote(command), quote(trim(got)), expected));
  }
}

void names_its_version(Trial& trial) {
  expect_response(trial, "protocol_version", "= 2");
  expect_response(trial, "name", "=");
  expect_response(trial, "version", "=");
}

void lists_the_required_commands(Trial& trial) {
  for (const std::string_view command :
       words("protocol_version name version known_command list_commands quit boardsize "
             "clear_board komi play genmove")) {
    const bool is_needed = command != "komi" || trial.dialect().komi_option() != nullptr;
    if (is_needed && !trial.client<GtpClient>().knows(command))
      throw Failure(fmt::format("its list_commands lacks '{}'", command));
  }
  expect_response(trial, "known_command genmove", "= true");
  expect_response(trial, "known_command no_such_command", "= false");
}

void repeats_an_id(Trial& trial) { expect_response(trial, "37 protocol_version", "=37 2"); }

void skips_comments(Trial& trial) {
  expect_response(trial, "# a comment\n\nprotocol_version # and another", "= 2");
}

void refuses_an_unknown_command(Trial& trial) { expect_response(trial, "no_such_command", "?"); }

void refuses_a_board_size(Trial& trial) { expect_response(trial, "boardsize 1000", "?"); }

std::string play_command(const Trial& trial, const State& state, Side side) {
  return fmt::format("play {} {}", trial.dialect().colour_of(side),
                     trial.dialect().write_move(state, state.moves().front()));
}

void refuses_an_occupied_point(Trial& trial) {
  const std::unique_ptr<State> state = trial.new_game();
  const std::string again = play_command(trial, *state, opponent(state->to_move()));
  expect_response(trial, play_command(trial, *state, state->to_move()), "=");
  state->push(state->moves().front());
  if (trial.dialect().read_move(*state, words(again).back()))
    throw NotApplicable("both sides can make the first move");
  expect_response(trial, again, "?");
}

void takes_a_move_back(Trial& trial) {
  if (!trial.client<GtpClient>().knows("undo")) throw NotApplicable("it has no 'undo'");
  const std::unique_ptr<State> state = trial.new_game();
  const std::string play = play_command(trial, *state, state->to_move());
  for (const std::string& command : {play, std::string("undo"), play})
    expect_response(trial, command, "=");
}

}  // namespace

ProtocolSteps gtp_steps() {
  return {{{"version", names_its_version}, {"commands", lists_the_required_commands}},
          {{"id", repeats_an_id},
           {"comments", skips_comments},
           {"unknown command", refuses_an_unknown_command},
           {"board size", refuses_a_board_size},
           {"illegal move", refuses_an_occupied_point},
           {"undo", takes_a_move_back}}};
}

}  // namespace ply::compliance
