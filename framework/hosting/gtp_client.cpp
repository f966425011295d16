#include "hosting/gtp_client.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"
#include "base/unicode.hpp"

namespace ply::hosting {

namespace {

/// GTP knows no fractions, and takes 0 to mean that there is no limit.
std::int64_t whole_seconds(Duration time) {
  return std::max<std::int64_t>(std::chrono::floor<std::chrono::seconds>(time).count(), 1);
}

}  // namespace

GtpClient::Response GtpClient::ask(const std::string& command) {
  return ask(command, prompt_limit("answer " + quote(command)));
}

GtpClient::Response GtpClient::ask(const std::string& command, const WaitLimit& wait) {
  pipes().send(command + '\n', wait);
  std::string_view line;
  while (!line.starts_with('=') && !line.starts_with('?')) line = trim(pipes().read_line(wait));
  const std::size_t id_end = std::min(line.find_first_not_of("0123456789", 1), line.size());
  Response response{line.front() == '=', std::string(line.substr(1, id_end - 1)),
                    std::string(line.substr(id_end))};
  while (!(line = trim(pipes().read_line(wait))).empty()) response.text.append(" ").append(line);
  response.text = trim(response.text);
  return response;
}

std::string GtpClient::order(const std::string& command, const WaitLimit& wait) {
  Response response = ask(command, wait);
  if (response.succeeded) return std::move(response.text);
  throw PlayerFault(command.starts_with("play ") ? Fault::illegal_move : Fault::abandoned,
                    fmt::format("refused {}: {}", quote(command), quote(response.text)));
}

void GtpClient::set(const std::string& command) {
  const Response response = ask(command);
  if (!response.succeeded)
    throw InputError(fmt::format("it refuses {}, saying {}", quote(command), quote(response.text)));
}

void GtpClient::greet() {
  constexpr std::size_t most_commands = 10'000;
  for (const std::string& line : settings().init) {
    if (!line.starts_with('#')) set(line);  // a comment gets no response
  }
  WaitLimit limit = prompt_limit("answer 'list_commands'");
  if (settings().command.arguments.empty())
    limit.complaint += "; it may need 'args', such as --mode gtp";
  const Response listed = ask("list_commands", limit);
  for (const std::string_view command : words(listed.text)) {
    if (listed.succeeded && commands_.size() < most_commands) commands_.emplace(command);
  }
}

void GtpClient::configure() {
  if (settings().ponders)
    throw InputError("GTP cannot switch pondering on; use the engine's own arguments");
  const GameSetup& game = settings().game;
  if (const std::string name = dialect().variant(game.options); !name.empty() && knows("set_game"))
    set("set_game " + name);
  set(fmt::format("boardsize {}", protocol::Dialect::board_size(*game.start())));
  // GTP has no options, but engines have commands of their own that serve as such.
  for (const auto& [name, value] : settings().options) {
    if (!knows(name)) {
      const std::vector<std::string> known(commands_.begin(), commands_.end());
      throw InputError(unknown_name("command", name, known));
    }
    set(std::string(trim(printable(fmt::format("{} {}", name, value)))));
  }
}

void GtpClient::check_limits(const SearchLimits& limits) const {
  if (limits.depth || limits.nodes) {
    throw InputError(fmt::format("GTP cannot limit its {}; use its own arguments or options",
                                 limits.depth ? "depth" : "nodes"));
  }
}

// With no limit, an engine plays at the strength that it was started with.
void GtpClient::complete_limits(SearchLimits& limits, bool /*has_clock*/) const {
  if (limits.movetime) limits.movetime = std::chrono::seconds(whole_seconds(*limits.movetime));
}

void GtpClient::new_game(const State& state) {
  known_ = rewound(state);
  set_up_ = set_up_commands(*known_);
  has_time_settings_ = false;
  order("clear_board", prompt_limit("answer 'clear_board'"));
  for (const std::string& command : set_up_) set(command);
}

std::vector<std::string> GtpClient::set_up_commands(const State& start) const {
  const GameSetup& game = settings().game;
  std::vector<std::string> commands;
  if (const OptionSpec* komi = dialect().komi_option())
    commands.push_back("komi " + game.options.text(komi->name));
  if (start.text() == game.game->start(game.options)->text()) return commands;

  const ProtocolDialect& declared = dialect().declared();
  if (declared.sets_up_by_playing) {
    for (const Cell& cell : start.view().cells) {
      if (!cell.piece || !cell.piece->owner) continue;
      commands.push_back(fmt::format("play {} {}", dialect().colour_of(*cell.piece->owner),
                                     dialect().write_cell(cell.name)));
    }
  } else if (knows(declared.set_up_command)) {
    commands.push_back(declared.set_up_command + " " + dialect().write_position(start));
  } else {
    throw InputError(
        fmt::format("GTP cannot give this engine a position of {}; start the games with moves",
                    game.info().name));
  }
  return commands;
}

void GtpClient::start_over(const WaitLimit& wait) {
  while (!known_->history().empty()) known_->pop();
  order("clear_board", wait);
  for (const std::string& command : set_up_) order(command, wait);
}

// A take-back replays the game, as `undo` is optional and need not reach far.
void GtpClient::catch_up(const State& state, const WaitLimit& wait) {
  if (!continues(state, *known_)) start_over(wait);
  for (const Move move : state.history().subspan(known_->history().size())) {
    if (!dialect().omitted_pass(*known_)) {
      order(fmt::format("play {} {}", dialect().colour_of(known_->to_move()),
                        dialect().write_move(*known_, move)),
            wait);
    }
    known_->push(move);
  }
}

// Moves in a period are Canadian byo-yomi. An increment has no name, and shows in `time_left`.
void GtpClient::tell_time(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) {
  const Side mover = turn.state.to_move();
  std::optional<ClockReading> clock = turn.clocks[mover];
  if (limits.movetime && (!clock || *limits.movetime < clock->remaining))
    clock = {.remaining = *limits.movetime, .moves_to_go = 1};
  if (!clock) return;
  const std::int64_t time = whole_seconds(clock->remaining);
  if (!std::exchange(has_time_settings_, true) && knows("time_settings")) {
    ask(clock->moves_to_go > 0 ? fmt::format("time_settings 0 {} {}", time, clock->moves_to_go)
                               : fmt::format("time_settings {} 0 0", time),
        wait);
  }
  if (knows("time_left"))
    ask(fmt::format("time_left {} {} {}", dialect().colour_of(mover), time, clock->moves_to_go),
        wait);
}

// Go engines pass with dead stones on the board, which would count here. So one that can is asked
// again, to capture them first.
std::string GtpClient::generate_move(std::string_view colour, const WaitLimit& wait) {
  std::string move = order(fmt::format("genmove {}", colour), wait);
  if (lower_case(move) == "pass" && knows("kgs-genmove_cleanup") && knows("undo") &&
      ask("undo", wait).succeeded)
    return order(fmt::format("kgs-genmove_cleanup {}", colour), wait);
  return move;
}

Action GtpClient::think(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) {
  if (const std::optional<Move> pass = dialect().omitted_pass(turn.state)) return Play{*pass};
  catch_up(turn.state, wait);
  tell_time(turn, limits, wait);
  const std::string text = generate_move(dialect().colour_of(turn.state.to_move()), wait);
  if (lower_case(text) == "resign") return Resign{};
  const Move move = legal_move(turn.state, text);
  known_->push(move);
  return Play{move, Assessment{}};
}

}  // namespace ply::hosting
