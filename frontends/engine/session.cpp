#include "engine/session.hpp"

#include <algorithm>
#include <istream>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "search/levels.hpp"

namespace ply::engine {

Session::Session(const GameSetup& game, const Searchers& searchers, std::string searcher,
                 std::FILE* out)
    : settings_(game),
      searchers_(searchers),
      searcher_name_(std::move(searcher)),
      wire_(out),
      protocol_(game.info().engines.protocol),
      state_(game.start()) {
  make_searcher();
}

KeyValues Session::searcher_options() const {
  return {{"Hash", "hash"},
          {"Threads", "threads"},
          {"Weights File", "weights"},
          {settings_.game().info().engines.tablebase_option, "tablebases"}};
}

void Session::serve(std::istream& in) {
  for (std::string line; std::getline(in, line);) {
    try {
      if (!obey(line.starts_with("\xef\xbb\xbf") ? line.substr(3) : line)) return job_.reset();
    } catch (const InputError& error) {
      remark(std::string("error: ") + error.what());
    }
  }
  finish_search();
}

// Words before the first known one are skipped, as the protocol asks.
bool Session::obey(std::string_view text) {
  using Handler = void (Session::*)(const Line&);
  static const std::map<std::string_view, Handler> handlers{{"isready", &Session::get_ready},
                                                            {"setoption", &Session::set_option},
                                                            {"ucinewgame", &Session::new_game},
                                                            {"uginewgame", &Session::new_game},
                                                            {"position", &Session::set_position},
                                                            {"go", &Session::go},
                                                            {"stop", &Session::stop},
                                                            {"ponderhit", &Session::ponder_hit},
                                                            {"query", &Session::answer_query}};
  const std::vector<std::string_view> all = words(text);
  for (auto word = all.begin(); word != all.end(); ++word) {
    if (*word == "quit") return false;
    if (*word == "debug" || *word == "register") return true;
    if (*word == "uci" || *word == "ugi") {
      greet(*word == "uci" ? Protocol::uci : Protocol::ugi);
      return true;
    }
    if (const auto handler = handlers.find(*word); handler != handlers.end()) {
      (this->*handler->second)({text, {word + 1, all.end()}});
      return true;
    }
  }
  if (!all.empty()) remark("unknown command " + quote(all.front()));
  return true;
}

void Session::greet(Protocol protocol) {
  protocol_ = protocol;
  wire_.send("id name Plyboard " PLYBOARD_VERSION);
  wire_.send("id author the Plyboard developers");
  for (const protocol::EngineOption& option : settings_.offered()) wire_.send(option.write());
  wire_.send(protocol::Vocabulary::of(protocol).hello_done);
}

// Options are only changed between searches, so this never waits for one.
void Session::get_ready(const Line& /*line*/) {
  if (searcher_outdated_) make_searcher();
  book();
  wire_.send("readyok");
}

void Session::set_option(const Line& line) {
  const protocol::NamedValue wanted = protocol::read_setoption(line.text);
  const std::string start = settings_.game().start()->text();
  const std::string name = settings_.set(wanted.name, wanted.value);
  if (name == "Clear Hash" ||
      std::ranges::count(searcher_options(), name, &KeyValues::value_type::first) > 0) {
    finish_search();
    searcher_outdated_ = true;
  }
  book_.reset();
  if (!state_ || state_->text() == start) state_ = settings_.game().start();
}

void Session::new_game(const Line& /*line*/) {
  finish_search();
  if (!searcher_outdated_) searcher_->reset(settings_.is_changed("Variety") ? random_.next() : 0);
  state_ = settings_.game().start();
}

// The moves before a bad one stand.
void Session::set_position(const Line& line) {
  const auto moves = std::ranges::find(line.arguments, "moves");
  const auto fen = std::find(line.arguments.begin(), moves, "fen");
  GameSetup game = settings_.game();
  state_.reset();
  if (fen != moves) {
    Warnings warnings;
    game.set_position(fmt::format("{}", fmt::join(fen + 1, moves, " ")), warnings);
    for (const std::string& warning : warnings) remark(warning);
  } else if (std::find(line.arguments.begin(), moves, "startpos") == moves) {
    throw InputError("'position' needs 'startpos' or 'fen'");
  }
  state_ = game.start();
  if (moves == line.arguments.end()) return;
  for (const std::string_view move : protocol::Words(moves + 1, line.arguments.end())) {
    if (move != "0000" || !state_->push_null()) state_->push(state_->parse_move(move));
  }
}

void Session::go(const Line& line) {
  finish_search();
  if (searcher_outdated_) make_searcher();
  const protocol::Go request = protocol::Go::read(line.arguments);
  const SearchLimits limits = state_ ? limits_for(request) : SearchLimits{};
  const bool unlimited = !limits.depth && !limits.nodes && !limits.movetime && !limits.clock;
  if (state_ && !unlimited && !request.infinite && !request.ponder && limits.only.empty()) {
    if (const std::optional<Move> move = book().pick(*state_, random_))
      return wire_.send("bestmove " + state_->token(*move));
  }
  job_.emplace(*searcher_, state_ ? state_->clone() : nullptr, limits,
               SearchJob::Manner{request.infinite || (unlimited && state_), request.ponder,
                                 protocol_ == Protocol::uci},
               wire_);
}

SearchLimits Session::limits_for(const protocol::Go& request) {
  SearchLimits limits = request.limits;
  const Side mover = state_->to_move();
  // Given only the opponent's clock, thinking for ever would be the worst guess.
  limits.clock = request.clocks[mover] ? request.clocks[mover] : request.clocks[opponent(mover)];
  if (limits.clock)
    limits.clock->remaining -= std::chrono::milliseconds(settings_.number("Move Overhead"));
  if (request.infinite) limits.clock.reset(), limits.movetime.reset();
  if (request.mate)
    limits.depth = std::min(limits.depth.value_or(2 * *request.mate), 2 * *request.mate);
  limits.contempt = settings_.number("Contempt");
  limits.variety = settings_.number("Variety");
  limits.lines = settings_.number("MultiPV");
  for (const std::string& move : request.search_moves) {
    const std::vector<Move> matches = state_->read_move(move).matches;
    if (matches.size() == 1) limits.only.push_back(matches.front());
  }
  limit_to_level(limits, settings_.number("Skill Level"), *state_, random_);
  return limits;
}

void Session::stop(const Line& /*line*/) { job_.reset(); }

void Session::ponder_hit(const Line& /*line*/) {
  if (job_) job_->ponder_hit();
}

void Session::answer_query(const Line& line) {
  const std::string_view question = line.arguments.empty() ? "" : line.arguments.front();
  const std::unique_ptr<State> start = state_ ? nullptr : settings_.game().start();
  const State& state = state_ ? *state_ : *start;
  const std::optional<Outcome> outcome = state.outcome();
  if (question == "p1turn") {
    wire_.send(fmt::format("response {}", state.to_move() == Side::first));
  } else if (question == "gameover") {
    wire_.send(fmt::format("response {}", outcome.has_value()));
  } else if (question == "result") {
    wire_.send(fmt::format("response {}", !outcome                         ? "none"
                                          : !outcome->winner               ? "draw"
                                          : outcome->winner == Side::first ? "p1win"
                                                                           : "p2win"));
  } else if (question == "chance") {
    wire_.send(fmt::format("response {}", !outcome && state.chance_to_move()));
  } else {
    throw InputError("the queries are p1turn, gameover, result and chance");
  }
}

void Session::finish_search() {
  if (job_) job_->finish();
  job_.reset();
}

// If the new one cannot be had, the old one goes on.
void Session::make_searcher() {
  // Defaults are left out, as not every searcher has these options.
  KeyValues options;
  for (const auto& [name, key] : searcher_options()) {
    if (settings_.is_changed(name)) options.emplace_back(key, settings_.text(name));
  }
  searcher_outdated_ = false;
  try {
    searcher_ = searchers_.create(searcher_name_, *settings_.game().game, options);
  } catch (const InputError& error) {
    if (!searcher_) throw;
    remark(std::string("error: ") + error.what());
  }
  searcher_->reset(settings_.is_changed("Variety") ? random_.next() : 0);
}

// A book that cannot be read is reported once, and play goes on without.
const Book& Session::book() {
  if (book_) return *book_;
  const std::string& file = settings_.text("Book File");
  const bool named = settings_.is_changed("Book File");
  try {
    book_ = open_book(settings_.text("OwnBook") != "true" ? "none"
                      : named                             ? file
                                                          : "default",
                      settings_.game());
  } catch (const InputError& error) {
    remark(std::string("error: ") + error.what());
    book_ = open_book("none", settings_.game());
  }
  return *book_;
}

void Session::remark(std::string_view text) { wire_.send("info string " + printable(text)); }

}  // namespace ply::engine
