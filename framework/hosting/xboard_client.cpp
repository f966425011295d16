#include "hosting/xboard_client.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "game/result.hpp"
#include "hosting/xboard_lines.hpp"

namespace ply::hosting {

namespace {

using namespace std::chrono_literals;

std::int64_t centiseconds(Duration time) { return std::max<std::int64_t>(time / 10ms, 1); }

/// The result that a line claims, also in the words of old engines; empty if it claims none.
std::string_view claimed_result(std::string_view line) {
  for (const std::string_view result : {"1-0", "0-1", "1/2-1/2"}) {
    if (line.starts_with(result)) return result;
  }
  if (line.starts_with("White mates") || line.starts_with("Black resigns")) return "1-0";
  if (line.starts_with("Black mates") || line.starts_with("White resigns")) return "0-1";
  return line.starts_with("game is a draw") ? "1/2-1/2" : "";
}

}  // namespace

XboardClient::XboardClient(const ClientSettings& settings, Logger& log)
    : Client(settings, log), features_(settings.dialect.declared().write_san != nullptr) {}

void XboardClient::greet() {
  pipes().send(init_text() + "xboard\nprotover 2\n", prompt_limit("read its input"));
  await_features();
}

// An engine of version 1 says nothing. The protocol gives it two seconds, which here begin when it
// has read the greeting, so that a slow start is not taken for that silence.
void XboardClient::await_features() {
  const WaitLimit to_start = prompt_limit("read its input");
  const WaitLimit to_finish = prompt_limit("say 'feature done=1'");
  WaitLimit silence;
  while (!features_.is_on("done")) {
    if (!silence.deadline && pipes().has_read_all()) silence = WaitLimit::within(2s);
    const bool wants_time = features_.value("done").has_value();
    if (!wants_time && silence.is_over()) return;
    const WaitLimit& limit = wants_time ? to_finish : to_start;
    if (limit.is_over() && (wants_time || !silence.deadline))
      throw PlayerFault(Fault::stall, limit.complaint);

    const std::string_view line = trim(pipes().try_read_line(WaitLimit::within(20ms)).value_or(""));
    if (line.starts_with("Unknown command") && line.find("xboard") != std::string_view::npos)
      throw PlayerFault(Fault::abandoned,
                        "does not speak XBoard's protocol: it said " + quote(line));
    if (const std::size_t start = line.find("feature "); start != line.npos && line[0] != '#')
      pipes().send(features_.take(line.substr(start + 8)), to_start);
  }
}

void XboardClient::configure() {
  const std::string variant = dialect().variant(settings().game.options);
  if (const std::optional<std::string> listed = features_.value("variants");
      listed && !variant.empty() && std::ranges::count(split(*listed, ','), variant, trim) == 0)
    throw InputError(fmt::format("it does not play the variant '{}'", variant));
  std::string lines;
  for (const auto& [name, value] : settings().options)
    lines += features_.write_setting(name, value);
  // An engine that asks for these counts on getting them.
  const auto add_unless_set = [&](std::string_view feature, std::string_view command, int value) {
    if (features_.is_on(feature) &&
        ('\n' + lines).find(fmt::format("\n{} ", command)) == lines.npos)
      lines += fmt::format("{} {}\n", command, value);
  };
  add_unless_set("memory", "memory", 16);
  add_unless_set("smp", "cores", 1);
  synchronise(lines);
}

void XboardClient::check_limits(const SearchLimits& limits) const {
  if (limits.nodes && !features_.is_on("nps"))
    throw InputError("its nodes cannot be limited, as it lacks the feature 'nps'");
}

void XboardClient::synchronise(const std::string& lines) {
  if (!features_.is_on("ping")) {
    pipes().send(lines, prompt_limit("read its input"));
    const WaitLimit moment = WaitLimit::within(50ms);
    while (const std::optional<std::string_view> line = pipes().try_read_line(moment)) hear(*line);
    return;
  }
  const std::string pong = fmt::format("pong {}", ++pings_);
  const WaitLimit limit = prompt_limit(fmt::format("say '{}'", pong));
  pipes().send(fmt::format("{}ping {}\n", lines, pings_), limit);
  for (std::string_view line; !line.ends_with(pong); line = trim(pipes().read_line(limit)))
    hear(line);
}

void XboardClient::hear(std::string_view line) {
  // Past any prompt or byte order mark.
  line = {
      std::ranges::find_if(line, [](unsigned char c) { return c == '#' || std::isalnum(c) != 0; }),
      line.end()};
  const std::vector<std::string_view> all = words(line);
  if (all.empty() || read_thinking(line, news_.assessment)) return;
  const std::string first = lower_case(all[0]);
  if (first == "move" && all.size() > 1) {
    news_.move = all[1];
  } else if (all.size() == 3 && all[1] == "..." && std::isdigit(first[0]) != 0) {
    news_.move = all[2];  // as GNU Chess wrote it
  } else if (first == "resign" || line.starts_with("computer resigns")) {
    news_.resigns = true;
  } else if (first == "offer" && all.size() > 1 && all[1] == "draw") {
    news_.offers_draw = true;
  } else if (first == "illegal" || first == "error") {
    // Old engines also call any command that they do not know an illegal move.
    const std::string_view named = all.back().substr(all.back().find_last_of("):") + 1);
    if (std::ranges::count(moves_just_sent_, named) > 0) news_.refused = named;
  } else if (!claimed_result(line).empty() && (has_moved_ || features_.is_on("ping"))) {
    news_.claim = trim(line);  // without `ping`, an early one may be about the game before
  }
}

void XboardClient::new_game(const State& state) {
  known_ = rewound(state);
  has_moved_ = false;
  withheld_.reset();
  moves_just_sent_.clear();
  synchronise(start_over());
  news_ = {};
}

std::string XboardClient::start_over() {
  while (!known_->history().empty()) known_->pop();
  playing_.reset();
  has_limits_ = false;
  const GameSetup& game = settings().game;
  std::string lines = "new\n";
  if (const std::string name = dialect().variant(game.options); !name.empty() && name != "normal")
    lines += fmt::format("variant {}\n", name);
  lines += settings().ponders ? "force\npost\nhard\n" : "force\npost\neasy\n";
  if (is_usual_start(*known_)) return lines;
  const std::string position = dialect().write_position(*known_);
  if (features_.is_on("setboard")) return lines + fmt::format("setboard {}\n", position);
  // `edit` leaves the turn where it is, so any move must first give it to the second side.
  if (const std::unique_ptr<State> usual = game.game->start(game.options);
      usual->to_move() != known_->to_move())
    lines += move_line(*usual, usual->moves().front());
  return lines + edit_commands(position);
}

std::string XboardClient::move_line(const State& state, Move move) const {
  return fmt::format("{}{}\n", features_.is_on("usermove") ? "usermove " : "",
                     features_.is_on("san") ? dialect().declared().write_san(state, move)
                                            : dialect().write_move(state, move));
}

std::string XboardClient::catch_up(const State& state) {
  std::string lines;
  moves_just_sent_.clear();
  for (const Move move : state.history().subspan(known_->history().size())) {
    const std::string line = move_line(*known_, move);
    moves_just_sent_.emplace_back(words(line).back());
    lines += line;
    known_->push(move);
  }
  return lines;
}

std::string XboardClient::tell_time(const Turn& turn, const SearchLimits& limits) {
  const Side mover = turn.state.to_move();
  const std::optional<ClockReading>& clock = turn.clocks[mover];
  const bool is_first = !std::exchange(has_limits_, true);
  std::string lines;
  Duration own{};
  Duration other{};
  if (clock && !limits.movetime && !limits.nodes) {
    const bool is_new_period = clock->moves_to_go > std::exchange(moves_to_go_, clock->moves_to_go);
    if (is_first || is_new_period) lines = level_command(*clock);
    own = clock->remaining;
    other = turn.clocks[opponent(mover)].value_or(*clock).remaining;
  } else {
    // `nps` makes its second last for so many nodes. A depth alone needs a time that is no limit.
    own = other = limits.nodes ? 1s : limits.movetime.value_or(1h);
    // `st` takes only whole seconds, so other times are a period of one move.
    if (is_first && own >= 1s && own % 1s == 0s) {
      lines = fmt::format("st {}\n", own / 1s);
    } else if (is_first) {
      lines = level_command({.remaining = own, .moves_to_go = 1});
    }
    if (is_first && limits.nodes) lines += fmt::format("nps {}\n", *limits.nodes);
    if (clock && !limits.nodes) own = std::min(own, clock->remaining);
  }
  if (is_first && limits.depth) lines += fmt::format("sd {}\n", *limits.depth);
  if (features_.is_on("time", true))
    lines += fmt::format("time {}\notim {}\n", centiseconds(own), centiseconds(other));
  return lines;
}

Action XboardClient::think(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) {
  const State& state = turn.state;
  const Side mover = state.to_move();
  const auto moves_to_tell = [&] {
    return std::ssize(state.history()) - std::ssize(known_->history());
  };
  if (const std::optional<Play> play = std::exchange(withheld_, std::nullopt);
      play && moves_to_tell() == -1 && continues(*known_, state))
    return *play;
  // A take-back replays the game, as engines differ in how well they undo.
  if (!continues(state, *known_)) {
    synchronise("force\n" + start_over());
    news_ = {};
  }

  if (playing_ == mover && moves_to_tell() == 1) {
    const std::string times = tell_time(turn, limits);
    pipes().send(times + catch_up(state), wait);
  } else {
    const std::string moves = catch_up(state);
    pipes().send(fmt::format("force\n{}{}go\n", moves, tell_time(turn, limits)), wait);
    playing_ = mover;
  }
  for (; news_.move.empty(); hear(pipes().read_line(wait))) {
    if (gives_up(mover)) return Resign{};
    if (!news_.refused.empty())
      throw PlayerFault(Fault::illegal_move, "refused the legal move " + quote(news_.refused));
  }

  const News news = std::exchange(news_, {});
  Play play{legal_move(state, news.move), news.assessment};
  known_->push(play.move);
  has_moved_ = true;
  // An offer is also how an engine claims the draw that its move brings about.
  if (!news.offers_draw || known_->outcome()) return play;
  withheld_ = play;
  return OfferDraw{};
}

// The loop ends a game as soon as the rules do, so any claim that comes during a turn is false.
bool XboardClient::gives_up(Side side) const {
  if (news_.resigns || news_.claim.empty()) return news_.resigns;
  if (claimed_result(news_.claim) == (side == Side::first ? "0-1" : "1-0")) return true;
  throw PlayerFault(Fault::illegal_move,
                    fmt::format("claimed {} in a game that was not over", quote(news_.claim)));
}

bool XboardClient::accepts_draw() {
  if (!features_.is_on("draw", true)) return false;
  synchronise("draw\n");
  return std::exchange(news_.offers_draw, false);
}

void XboardClient::hear_outcome(const State& state, Side /*side*/, const Outcome& outcome) {
  playing_.reset();
  pipes().send(
      fmt::format("force\n{}result {} {{{}}}\n", continues(state, *known_) ? catch_up(state) : "",
                  GameResult::of(outcome).marker(), printable(outcome.reason)),
      prompt_limit("read its input"));
}

void XboardClient::end_game() {
  if (std::exchange(playing_, std::nullopt))
    pipes().send("force\n", prompt_limit("read its input"));
}

}  // namespace ply::hosting
