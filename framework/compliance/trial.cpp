#include "compliance/trial.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

namespace ply::compliance {

namespace {

bool starts_with_word(std::string_view line, std::string_view word) {
  const std::vector<std::string_view> all = words(line);
  return !all.empty() && all.front() == word;
}

}  // namespace

hosting::Client& Trial::launch() {
  constexpr std::size_t most_lines = 100'000;
  forget();
  client_ = hosting::Client::launch(settings_, log_);
  client_->pipes().overhear([this](std::string_view line) {
    if (heard_.size() < most_lines) heard_.emplace_back(line);
  });
  return *client_;
}

hosting::Client& Trial::running() {
  if (!client_) {
    launch().greet();
    client_->configure();
  }
  return *client_;
}

bool Trial::has_heard(std::string_view first_word) const {
  return std::ranges::any_of(
      heard_, [first_word](const std::string& line) { return starts_with_word(line, first_word); });
}

void Trial::send(const std::string& lines) {
  client().pipes().send(lines, client().prompt_limit("read its input"));
}

std::string Trial::await(std::initializer_list<std::string_view> first_words,
                         std::string_view what) {
  const hosting::WaitLimit limit = client().prompt_limit(what);
  while (true) {
    const std::string_view line = client().pipes().read_line(limit);
    for (const std::string_view word : first_words) {
      if (starts_with_word(line, word)) return std::string(trim(line));
    }
  }
}

void Trial::listen_briefly() {
  const auto moment = hosting::WaitLimit::within(std::chrono::milliseconds(300));
  while (client().pipes().try_read_line(moment)) {
  }
}

std::unique_ptr<State> Trial::sample_game(int plies) const {
  Random random(1);
  std::unique_ptr<State> state = settings_.game.start(1);
  while (!state->outcome() && (std::ssize(state->history()) < plies || state->chance_to_move()))
    state->push(state->random_move(random));
  while (!state->history().empty() && (state->outcome() || state->chance_to_move())) state->pop();
  return state;
}

std::unique_ptr<State> Trial::new_game(int plies) {
  std::unique_ptr<State> state = sample_game(plies);
  client().new_game(*state);
  forget();
  return state;
}

std::optional<Move> Trial::ask(const Turn& turn, const SearchLimits& limits) {
  Action action = client().take_turn(turn, limits);
  if (std::holds_alternative<OfferDraw>(action)) action = client().take_turn(turn, limits);
  const auto* play = std::get_if<Play>(&action);
  return play != nullptr ? std::optional(play->move) : std::nullopt;
}

std::optional<Move> Trial::ask_patiently(const State& state, const SearchLimits& limits) {
  const hosting::WaitLimit limit = client().prompt_limit("give a move");
  try {
    return ask({.state = state, .deadline = limit.deadline}, limits);
  } catch (const PlayerFault& fault) {
    if (fault.kind() == Fault::stall) throw Failure(limit.complaint);
    throw;
  }
}

}  // namespace ply::compliance
