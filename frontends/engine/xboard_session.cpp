#include "engine/xboard_session.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "engine/xboard_features.hpp"
#include "record/limits.hpp"

namespace ply::engine {

namespace {

std::pair<std::string_view, std::string_view> first_word_and_rest(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
  return {text.substr(0, end), trim(text.substr(end))};
}

bool needs_no_action(std::string_view command) {
  static constexpr std::array<std::string_view, 12> commands{
      "",     "xboard", "accepted", "rejected", "random", "computer",
      "name", "rating", "ics",      "otim",     "white",  "black"};
  return std::ranges::count(commands, command) > 0;
}

bool looks_like_move(std::string_view text) {
  return text.find(' ') == std::string_view::npos &&
         (text.find_first_of("0123456789@") != std::string_view::npos || text.starts_with("O-O"));
}

/// A host's own text, to be sent back in an error.
std::string echoed(std::string_view text) {
  constexpr std::size_t longest = 200;
  return printable(text.substr(0, longest));
}

}  // namespace

XboardSession::XboardSession(Core& core, protocol::Dialect dialect)
    : core_(core), dialect_(std::move(dialect)), state_(core.game().start()) {
  core_.wire().set_remarks({"telluser ", "tellusererror "});
}

XboardSession::~XboardSession() {
  const std::scoped_lock lock(mutex_);
  abandon_search();
}

XboardSession::Handler XboardSession::handler_of(std::string_view name) {
  using Self = XboardSession&;
  using Text = std::string_view;
  static const std::map<std::string_view, Handler> handlers{
      {"protover",
       [](Self self, Text) {
         for (const std::string& line : xboard_features(self.core_.settings(), self.dialect_))
           self.core_.wire().send(line);
       }},
      {"new", [](Self self, Text) { self.new_game(); }},
      {"variant", [](Self self, Text text) { self.set_variant(text); }},
      {"setboard", [](Self self, Text text) { self.set_board(text); }},
      {"force", [](Self self, Text) { self.play_side(std::nullopt); }},
      {"result", [](Self self, Text) { self.play_side(std::nullopt); }},
      {"playother", [](Self self, Text) { self.play_side(opponent(self.state().to_move())); }},
      {"go", [](Self self, Text) { self.go(); }},
      {"usermove", [](Self self, Text text) { self.take_move(text); }},
      {"undo", [](Self self, Text) { self.take_back(1); }},
      {"remove", [](Self self, Text) { self.take_back(2); }},
      {"level", [](Self self, Text text) { self.clock_.set_level(words(text), self.plies()); }},
      {"st", [](Self self, Text text) { self.clock_.set_time_for_a_move(text); }},
      {"sd", [](Self self, Text text) { self.clock_.set_depth(text); }},
      {"nps", [](Self self, Text text) { self.clock_.set_node_rate(text); }},
      {"time", [](Self self, Text text) { self.clock_.set_remaining(text); }},
      {"?", [](Self self, Text) { self.move_now(); }},
      {"ping", [](Self self, Text text) { self.ping(text); }},
      {"draw", [](Self self, Text) { self.consider_draw(); }},
      {"hint", [](Self self, Text) { self.hint(); }},
      {"bk", [](Self self, Text) { self.show_book(); }},
      {"post", [](Self self, Text) { self.posts_ = true; }},
      {"nopost", [](Self self, Text) { self.posts_ = false; }},
      {"hard", [](Self self, Text) { self.ponders_ = true; }},
      {"easy",
       [](Self self, Text) {
         self.ponders_ = false;
         if (self.activity_ == Activity::pondering) self.abandon_search();
       }},
      {"analyze", [](Self self, Text) { self.set_analysis(true); }},
      {"exit", [](Self self, Text) { self.set_analysis(false); }},
      {".", [](Self self, Text) { self.show_status(); }},
      {"exclude", [](Self self, Text text) { self.set_excluded(text, true); }},
      {"include", [](Self self, Text text) { self.set_excluded(text, false); }},
      {"memory", [](Self self, Text text) { self.change_option("Hash", text); }},
      {"cores", [](Self self, Text text) { self.change_option("Threads", text); }},
      {"egtpath", [](Self self, Text text) { self.set_table_path(text); }},
      {"option", [](Self self, Text text) { self.set_option(text); }}};
  const auto found = handlers.find(name);
  return found != handlers.end() ? found->second : nullptr;
}

bool XboardSession::obey(const HostLine& line) {
  const std::scoped_lock lock(mutex_);
  const std::string_view text = trim(line.text);
  if (text == "quit") {
    abandon_search();
    return false;
  }
  try {
    line.require_whole();
    carry_out(text);
  } catch (const InputError& error) {
    core_.wire().send(fmt::format("Error ({}): {}", printable(error.what()), echoed(text)));
  }
  carry_on();
  return true;
}

void XboardSession::carry_out(std::string_view text) {
  const auto [name, rest] = first_word_and_rest(text);
  if (needs_no_action(name)) return;
  if (const Handler handler = handler_of(name)) return handler(*this, rest);
  if (!looks_like_move(text)) throw InputError("unknown command");
  take_move(text);
}

void XboardSession::finish() {
  const std::scoped_lock lock(mutex_);
  ponders_ = false;
  search_ended_.wait(mutex_, [this] { return activity_ != Activity::thinking; });
  abandon_search();
}

State& XboardSession::state() {
  if (!state_) throw InputError("there is no legal position");
  return *state_;
}

void XboardSession::set_state(std::unique_ptr<State> state) {
  abandon_search();
  state_ = std::move(state);
  clock_.restart_count();
  excluded_.clear();
  expected_.reset();
  own_score_.reset();
}

void XboardSession::new_game() {
  set_variant(dialect_.declared().variant);
  core_.new_game();
  clock_.new_game();
  own_side_ = analyses_ ? std::nullopt : std::optional(Side::second);
}

void XboardSession::set_variant(std::string_view name) {
  const KeyValues variants = dialect_.variants();
  if (name == xboard_usual_variant && variants.front().first.empty()) name = "";
  const auto found = std::ranges::find(variants, name, &KeyValues::value_type::first);
  if (found == variants.end()) throw InputError("unsupported variant");
  abandon_search();
  if (variants.size() > 1) core_.set_variant(found->second);
  set_state(core_.game().start());
}

// The engine then waits for a move or for `go`, whichever side is to move.
void XboardSession::set_board(std::string_view position) {
  set_state(nullptr);
  try {
    GameSetup game = core_.game();
    Warnings ignored;
    game.set_position(dialect_.read_position(position), ignored);
    state_ = game.start();
    if (own_side_) own_side_ = opponent(state_->to_move());
  } catch (const InputError& error) {
    core_.wire().report(InputError("Illegal position", error.what()));
  }
}

void XboardSession::play_side(std::optional<Side> side) {
  if (analyses_) return;
  abandon_search();
  own_side_ = side;
}

// Even after a draw by rule, a host that says `go` wants a move.
void XboardSession::go() {
  if (activity_ == Activity::thinking) return;
  if (plies() >= RecordLimits::plies) throw InputError("the game is too long");
  analyses_ = false;
  play_side(state().to_move());
  if (state_->moves().empty()) return claim_result();
  think();
}

void XboardSession::take_move(std::string_view text) {
  const auto refuse = [&](std::string_view reason) {
    core_.wire().send(fmt::format("Illegal move{}: {}", reason, echoed(text)));
  };
  if (!state_) return refuse(" (there is no legal position)");
  if (activity_ == Activity::thinking) return refuse(" (it is not your turn)");
  if (plies() >= RecordLimits::plies) return refuse(" (the game is too long)");
  abandon_search();
  if (const std::optional<Move> move = dialect_.read_move(*state_, text)) {
    state_->push(*move);
  } else if (text != "@@@@" || !state_->push_null()) {
    return refuse("");
  }
  excluded_.clear();
  expected_.reset();
  if (own_side_) claim_result();
}

void XboardSession::take_back(std::size_t plies) {
  if (state().history().size() < plies) throw InputError("command not legal now");
  abandon_search();
  for (std::size_t ply = 0; ply < plies; ++ply) state_->pop();
  excluded_.clear();
  expected_.reset();
  own_score_.reset();
  if (own_side_) own_side_ = opponent(state_->to_move());
}

void XboardSession::set_analysis(bool is_on) {
  if (is_on == analyses_) return;
  abandon_search();
  analyses_ = is_on;
  own_side_.reset();
}

void XboardSession::set_excluded(std::string_view text, bool is_excluded) {
  const MoveSpan legal = state().moves();
  std::vector<Move> named(legal.begin(), legal.end());
  if (text != "all") {
    const std::optional<Move> move = dialect_.read_move(*state_, text);
    if (!move) throw InputError("no such move");
    named = {*move};
  }
  if (activity_ == Activity::analysing) abandon_search();
  for (const Move move : named) {
    std::erase(excluded_, move);
    if (is_excluded) excluded_.push_back(move);
  }
}

void XboardSession::set_option(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const protocol::EngineOption& option = core_.settings().find(assignment.substr(0, equals));
  std::string_view value = equals == std::string_view::npos ? "" : assignment.substr(equals + 1);
  if (option.type == "check" && (value == "0" || value == "1"))
    value = value == "1" ? "true" : "false";
  change_option(option.name, value);
}

// Hosts send `memory` and `cores` before every game, and a new searcher takes time to make.
void XboardSession::change_option(const std::string& name, std::string_view value) {
  if (!value.empty() && core_.settings().text(name) == value) return;
  if (activity_ != Activity::thinking) abandon_search();
  core_.set_option(name, value);
}

void XboardSession::set_table_path(std::string_view text) {
  const auto [format, path] = first_word_and_rest(text);
  const GameInfo& game = core_.game().info();
  if (format.empty() || format != xboard_table_format(game))
    throw InputError("unsupported kind of tables");
  // Out of the box, XBoard names a folder that is not there. An error would be a dialog each game.
  const auto exists = [](std::string_view folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder, ignored);
  };
  if (!path.empty() && std::ranges::none_of(split(path, ':'), exists))
    return core_.wire().send("# there is no folder " + quote(path));
  change_option(game.engines.tablebase_option, path);
}

void XboardSession::ping(std::string_view number) {
  std::string pong = "pong " + echoed(number);
  if (activity_ == Activity::thinking) return pongs_.push_back(std::move(pong));
  core_.get_ready();
  core_.wire().send(pong);
}

// As the computer player does, it accepts if it has seen a draw to its end, or is clearly worse.
void XboardSession::consider_draw() {
  if (!own_score_) return;
  const int lead = own_score_->hundredths + core_.settings().number("Contempt");
  if (lead == 0 || lead <= -core_.game().info().winning_lead / 6) core_.wire().send("offer draw");
}

void XboardSession::hint() {
  if (!state_ || state_->moves().empty() || activity_ == Activity::thinking) return;
  if (!expected_ && activity_ == Activity::idle)
    expected_ = core_.best_move(
        *state_, core_.adjusted({.movetime = std::chrono::milliseconds(250)}, *state_));
  if (expected_) core_.wire().send("Hint: " + dialect_.write_move(*state_, *expected_));
}

void XboardSession::show_book() {
  const std::vector<BookMove> moves = core_.book().moves(state());
  std::string text = moves.empty() ? " No book moves\n" : "";
  for (const BookMove& entry : moves)
    text += fmt::format(" {} (weight {})\n", state_->notate(entry.move), entry.weight);
  core_.wire().send(text);
}

void XboardSession::show_status() {
  if (!analyses_) return;
  if (activity_ != Activity::analysing) return core_.wire().send("stat01: 0 0 0 0 0");
  const auto moves = std::ssize(state_->moves()) - std::ssize(excluded_);
  core_.wire().send(
      fmt::format("stat01: {} {} {} {} {}{}", since(status_.start).count() / 10'000, status_.nodes,
                  status_.depth, moves - status_.move_number, moves,
                  status_.move ? ' ' + dialect_.write_move(*state_, *status_.move) : ""));
}

}  // namespace ply::engine
