#include "hosting/client.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>
#include <plyboard/toolkit/levels.hpp>

#include "hosting/gtp_client.hpp"
#include "hosting/usi_client.hpp"
#include "hosting/xboard_client.hpp"

namespace ply::hosting {

using namespace std::chrono_literals;

std::unique_ptr<Client> Client::launch(const ClientSettings& settings, Logger& log) {
  switch (settings.dialect.protocol()) {
    case Protocol::xboard: return std::make_unique<XboardClient>(settings, log);
    case Protocol::gtp: return std::make_unique<GtpClient>(settings, log);
    case Protocol::usi: return std::make_unique<UsiClient>(settings, log);
    default: return std::make_unique<UciClient>(settings, log);
  }
}

std::unique_ptr<Client> Client::start(const ClientSettings& settings, Logger& log) {
  std::unique_ptr<Client> client = launch(settings, log);
  client->greet();
  client->configure();
  return client;
}

Action Client::take_turn(const Turn& turn, SearchLimits limits) {
  // Engines overshoot a fixed time by a little, and a busy machine adds to that.
  constexpr Duration movetime_margin = 1s;
  complete_limits(limits, turn.clocks[turn.state.to_move()].has_value());
  // Where the flag has fallen or the game was stopped, the loop gives that as the reason instead.
  WaitLimit wait{.stop = turn.stop, .complaint = "stalled: it gave no move within its movetime"};
  if (turn.deadline) {
    wait.deadline = *turn.deadline + 1ms;
  } else if (limits.movetime) {
    wait.deadline = std::chrono::steady_clock::now() + *limits.movetime + movetime_margin +
                    settings_.time_margin;
  }
  return think(turn, limits, wait);
}

void Client::complete_limits(SearchLimits& limits, bool has_clock) const {
  if (!has_clock) toolkit::ensure_limited(limits);
}

WaitLimit Client::prompt_limit(std::string_view what) const {
  return WaitLimit::within(
      settings_.start_timeout,
      fmt::format("did not {} within its start_timeout of {} s", what,
                  std::chrono::duration<double>(settings_.start_timeout).count()));
}

std::string Client::init_text() const {
  std::string text;
  for (const std::string& line : settings_.init) text += line + '\n';
  return text;
}

// An option may change the start in a way that the engine knows nothing of.
bool Client::is_usual_start(const State& start) const {
  const GameSetup& game = settings_.game;
  const auto is_given = [](const auto& option) { return option.second.given; };
  return std::ranges::none_of(game.options.values(), is_given) &&
         start.text() == game.game->start(game.options)->text();
}

Move Client::legal_move(const State& state, std::string_view text) const {
  if (const std::optional<Move> move = dialect().read_move(state, text)) return *move;
  throw PlayerFault(Fault::illegal_move, "played the illegal move " + quote(text));
}

bool continues(const State& later, const State& earlier) {
  return std::ranges::mismatch(earlier.history(), later.history()).in1 == earlier.history().end();
}

}  // namespace ply::hosting
