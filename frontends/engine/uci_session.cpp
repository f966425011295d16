#include "engine/uci_session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "engine/bench.hpp"
#include "engine/perft_job.hpp"
#include "engine/thinking.hpp"
#include "play/clock.hpp"
#include "record/limits.hpp"

namespace ply::engine {

namespace {

// Any sooner, and these lines would only flood the host.
constexpr Duration time_before_current_moves = std::chrono::seconds(1);

std::optional<std::string> response_to(std::string_view question, const State& state) {
  const std::optional<Outcome> outcome = state.outcome();
  if (question == "p1turn") return fmt::to_string(state.to_move() == Side::first);
  if (question == "gameover") return fmt::to_string(outcome.has_value());
  if (question == "chance") return fmt::to_string(!outcome && state.chance_to_move());
  if (question != "result") return std::nullopt;
  if (!outcome) return "none";
  return !outcome->winner ? "draw" : outcome->winner == Side::first ? "p1win" : "p2win";
}

}  // namespace

UciSession::UciSession(Core& core, protocol::Dialect dialect)
    : core_(core),
      dialect_(std::move(dialect)),
      names_reply_(dialect_.protocol() == Protocol::usi ||
                   core.game().info().engines.protocol == Protocol::uci),
      state_(core.game().start()) {}

UciSession::Handler UciSession::handler_of(std::string_view name) {
  static const std::map<std::string_view, Handler> handlers{{"uci", &UciSession::greet},
                                                            {"ugi", &UciSession::greet},
                                                            {"isready", &UciSession::get_ready},
                                                            {"setoption", &UciSession::read_option},
                                                            {"ucinewgame", &UciSession::new_game},
                                                            {"uginewgame", &UciSession::new_game},
                                                            {"position", &UciSession::set_position},
                                                            {"go", &UciSession::go},
                                                            {"stop", &UciSession::stop},
                                                            {"ponderhit", &UciSession::ponder_hit},
                                                            {"query", &UciSession::answer_query},
                                                            {"bench", &UciSession::bench},
                                                            {"debug", &UciSession::ignore},
                                                            {"register", &UciSession::ignore}};
  const auto found = handlers.find(name);
  return found != handlers.end() ? found->second : nullptr;
}

bool UciSession::is_command(std::string_view word) { return handler_of(word) != nullptr; }

// Words before the first known one are skipped, as the protocol asks.
bool UciSession::obey(const HostLine& line) {
  const std::vector<std::string_view> all = words(line.text);
  try {
    for (auto word = all.begin(); word != all.end(); ++word) {
      if (*word == "quit") {
        core_.searches().stop();
        return false;
      }
      if (carry_out({line, *word, {word + 1, all.end()}})) return true;
    }
    line.require_whole();
    if (!all.empty()) core_.wire().remark("unknown command " + quote(all.front()));
  } catch (const InputError& error) {
    core_.wire().report(error);
  }
  return true;
}

bool UciSession::carry_out(const Command& command) {
  const Handler handler = handler_of(command.name);
  if (handler != nullptr) (this->*handler)(command);
  return handler != nullptr;
}

void UciSession::identify() {
  core_.wire().send(fmt::format("id name {} {}", engine_name, PLYBOARD_VERSION));
  core_.wire().send("id author the Plyboard developers");
}

void UciSession::greet(const Command& command) {
  names_reply_ = command.name == "uci";
  identify();
  for (const protocol::EngineOption& option : core_.settings().offered())
    core_.wire().send(option.write());
  core_.wire().send(fmt::format("{}ok", command.name));
}

// During a search the answer is due at once, and changes are left for the next one.
void UciSession::get_ready(const Command& /*command*/) {
  core_.get_ready();
  core_.wire().send("readyok");
}

void UciSession::read_option(const Command& command) {
  command.line.require_whole();
  const protocol::NamedValue wanted = protocol::read_setoption(command.line.text);
  set_option(wanted.name, wanted.value);
}

void UciSession::set_option(std::string_view name, std::string_view value) {
  const std::string start = core_.game().start()->text();
  core_.set_option(name, value);
  if (!state_ || state_->text() == start) state_ = core_.game().start();
}

void UciSession::new_game(const Command& /*command*/) {
  core_.new_game();
  state_ = core_.game().start();
}

// The moves before a bad one stand.
void UciSession::set_position(const Command& command) {
  const protocol::Words all = command.arguments;
  const std::string_view keyword = dialect_.protocol() == Protocol::usi ? "sfen" : "fen";
  const auto moves = std::ranges::find(all, "moves");
  const auto fen = std::find(all.begin(), moves, keyword);
  GameSetup game = core_.game();
  state_.reset();
  command.line.require_whole();
  if (std::cmp_greater(all.end() - moves - 1, RecordLimits::plies))
    throw InputError(fmt::format("'position' has more than {} moves", RecordLimits::plies));
  if (fen != moves) {
    Warnings warnings;
    game.set_position(dialect_.read_position(fmt::format("{}", fmt::join(fen + 1, moves, " "))),
                      warnings);
    for (const std::string& warning : warnings) core_.wire().remark(warning);
  } else if (std::find(all.begin(), moves, "startpos") == moves) {
    throw InputError(fmt::format("'position' needs 'startpos' or '{}'", keyword));
  }
  state_ = game.start();
  if (moves == all.end()) return;
  for (const std::string_view text : protocol::Words(moves + 1, all.end())) {
    if (text == "0000" && state_->push_null()) continue;
    const std::optional<Move> move = dialect_.read_move(*state_, text);
    state_->push(move ? *move : state_->parse_move(text));
  }
}

void UciSession::go(const Command& command) {
  const auto word = std::ranges::find(command.arguments, "perft");
  if (word != command.arguments.end()) return perft({word + 1, command.arguments.end()});
  search(protocol::Go::read(command.arguments));
}

void UciSession::perft(protocol::Words depth) {
  constexpr int deepest = 100;
  const std::int64_t plies = depth.empty() ? 0 : parse_integer(depth.front()).value_or(0);
  if (plies < 1 || plies > deepest)
    throw InputError(fmt::format("'go perft' needs a depth from 1 to {}", deepest));
  if (!state_) throw InputError("'go perft' needs a position");
  core_.start(std::make_unique<PerftJob>(state_->clone(), static_cast<int>(plies)));
}

void UciSession::bench(const Command& command) {
  const SearchLimits asked = protocol::Go::read(command.arguments).limits;
  const bool asks = asked.depth || asked.nodes || asked.movetime;
  core_.start(std::make_unique<BenchJob>(core_.game(), asks ? asked : core_.most()));
}

void UciSession::search(const protocol::Go& go) {
  SearchJob::Request request{.infinite = go.infinite, .ponder = go.ponder};
  if (state_) {
    request.state = state_->clone();
    const SearchLimits& limits = request.limits = limits_for(go);
    if (!limits.depth && !limits.nodes && !limits.movetime && !limits.clock)
      request.infinite = true;
    if (!request.infinite && !request.ponder && limits.only.empty())
      request.book_move = core_.book_move(*state_);
  }
  report_to_host(request);
  core_.start(std::move(request));
}

SearchLimits UciSession::limits_for(const protocol::Go& go) {
  SearchLimits limits = go.limits;
  const Side mover = state_->to_move();
  // Given only the opponent's clock, thinking for ever would be the worst guess.
  limits.clock = go.clocks[mover] ? go.clocks[mover] : go.clocks[opponent(mover)];
  if (go.byoyomi)
    core_.limit_to_byoyomi(limits, limits.clock.value_or(ClockReading{}).remaining, *go.byoyomi);
  if (go.infinite) limits.clock.reset(), limits.movetime.reset();
  if (go.mate) limits.depth = std::min(limits.depth.value_or(2 * *go.mate), 2 * *go.mate);
  for (const std::string& text : go.search_moves) {
    if (const std::optional<Move> move = dialect_.read_move(*state_, text))
      limits.only.push_back(*move);
  }
  return core_.adjusted(std::move(limits), *state_);
}

// These run on the queue's thread, so each keeps its own copy of what a later command may change.
void UciSession::report_to_host(SearchJob::Request& request) {
  Wire& wire = core_.wire();
  request.on_game_over = [&wire](const State& state) {
    const bool is_lost = state.outcome()->winner == opponent(state.to_move());
    wire.send(is_lost ? "info depth 0 score mate 0" : "info depth 0 score cp 0");
  };
  request.on_report = [this, &wire, shows_chances = core_.settings().text("UCI_ShowWDL") == "true"](
                          const State& state, const SearchReport& report) {
    for (const Line& line : report.lines)
      wire.send(info_line(dialect_, state, report, line, shows_chances));
  };
  request.limits.on_root_move = [this, &wire, state = request.state.get(),
                                 start = std::optional<Instant>()](Move move, int number,
                                                                   int depth) mutable {
    if (!start) start = std::chrono::steady_clock::now();
    if (since(*start) < time_before_current_moves) return;
    wire.send(fmt::format("info depth {} currmove {} currmovenumber {}", depth,
                          dialect_.write_move(*state, move), number));
  };
  request.conclude = [this, names_reply = names_reply_](State* state, MoveSpan line) {
    return best_move_line(state, line, names_reply);
  };
}

std::string UciSession::best_move_line(State* state, MoveSpan line, bool names_reply) const {
  if (line.empty())
    return dialect_.protocol() == Protocol::usi ? "bestmove resign" : "bestmove (none)";
  std::string text = "bestmove " + dialect_.write_move(*state, line.front());
  state->push(line.front());
  if (names_reply && line.size() > 1 && !state->outcome())
    text += " ponder " + dialect_.write_move(*state, line[1]);
  return text;
}

void UciSession::stop(const Command& /*command*/) { core_.searches().stop(); }

void UciSession::ponder_hit(const Command& /*command*/) { core_.searches().ponder_hit(); }

// A host waits for the response, so even a question that is not understood gets one.
void UciSession::answer_query(const Command& command) {
  const std::string_view question = command.arguments.empty() ? "" : command.arguments.front();
  const std::optional<std::string> response =
      state_ ? response_to(question, *state_) : response_to(question, *core_.game().start());
  if (!response)
    core_.wire().report(InputError("the queries are p1turn, gameover, result and chance"));
  core_.wire().send("response " + response.value_or("unknown"));
}

}  // namespace ply::engine
