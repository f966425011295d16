#include "engine/usi_session.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

namespace ply::engine {

namespace {

constexpr std::string_view reserved_prefix = "USI_";

/// USI allows no space in a name, and hosts set three options by names of its own.
std::string usi_name(std::string name) {
  if (name == "Hash" || name == "Ponder" || name == "OwnBook") name.insert(0, reserved_prefix);
  std::ranges::replace(name, ' ', '_');
  return name;
}

}  // namespace

bool UsiSession::carry_out(const Command& command) {
  if (command.name == "usi") {
    identify();
    offer_options();
    core().wire().send("usiok");
  } else if (command.name == "usinewgame") {
    new_game(command);
  } else if (command.name == "setoption") {
    take_option(command);
  } else if (command.name == "go" && std::ranges::count(command.arguments, "perft") == 0) {
    start_search(command.arguments);
  } else if (command.name == "gameover") {
    // A host may send this in place of `stop` while the engine ponders.
    core().searches().stop();
  } else {
    return UciSession::carry_out(command);
  }
  return true;
}

void UsiSession::offer_options() {
  for (protocol::EngineOption option : core().settings().offered()) {
    if (option.name.starts_with("UCI_")) continue;
    if (option.name.ends_with(" File")) option.type = "filename";
    option.name = usi_name(option.name);
    core().wire().send(option.write());
  }
}

// Hosts send the reserved options whether or not they are offered, so an unknown one is no error.
void UsiSession::take_option(const Command& command) {
  command.line.require_whole();
  const protocol::NamedValue wanted = protocol::read_setoption(command.line.text);
  const bool is_reserved = wanted.name.starts_with(reserved_prefix);
  const std::string name = lower_case(wanted.name.substr(is_reserved ? reserved_prefix.size() : 0));
  for (const protocol::EngineOption& option : core().settings().accepted()) {
    if (lower_case(option.name) == name || lower_case(usi_name(option.name)) == name)
      return set_option(option.name, wanted.value);
  }
  if (!is_reserved) set_option(wanted.name, wanted.value);
}

void UsiSession::start_search(protocol::Words arguments) {
  if (std::ranges::count(arguments, "mate") > 0)
    return core().wire().send("checkmate notimplemented");
  search(protocol::Go::read(arguments, Protocol::usi));
}

}  // namespace ply::engine
