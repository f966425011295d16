#include "web/page_seats.hpp"

#include "game/last_decision.hpp"

namespace ply::web {

PageSeats::PageSeats(Channel& server, std::string game, const PerSide<BoardPlayer>& players,
                     const State& state)
    : server_(server),
      game_(std::move(game)),
      is_person_{players.first.person, players.second.person},
      state_(state.clone()) {}

void PageSeats::post(const BoardCommand& command) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const State> state = state_;
  lock.unlock();
  try {
    PostedAction posted = action_for(command, *state);
    actions_.post(posted.side, std::move(posted.action));
  } catch (const InputError& error) {
    send_to_server(server_, BadMove{error.what()});
  }
}

// Two people may share one page, so a command need not say whose it is.
PostedAction PageSeats::action_for(const BoardCommand& command, const State& state) const {
  using Kind = BoardCommand::Kind;
  const Side mover = state.to_move();
  const Side person = is_person_[mover] ? mover : opponent(mover);
  switch (command.kind) {
    case Kind::move: return {mover, Play{state.parse_move(command.move)}};
    case Kind::resign: return {command.side.value_or(person), Resign{command.grade}};
    case Kind::accept_resignation: return {command.side.value(), AnswerResignation{true}};
    case Kind::refuse_resignation: return {command.side.value(), AnswerResignation{false}};
    case Kind::agree_draw: return {person, AgreeDraw{}};
    case Kind::offer_draw: return {person, OfferDraw{}};
    case Kind::accept_draw: return {opponent(mover), AnswerDraw{true}};
    case Kind::decline_draw: return {opponent(mover), AnswerDraw{false}};
    case Kind::pause: return {person, Pause{}};
    case Kind::resume: return {person, Resume{}};
    case Kind::undo: break;
  }
  const std::optional<Decision> last = last_decision(state, is_person_);
  return {last ? last->before->to_move() : person, TakeBack{}};
}

void PageSeats::listen() {
  try {
    while (std::optional<std::string> bytes = server_.receive())
      handle(read_from_server(std::move(*bytes)));
  } catch (...) {
    send_to_server(server_, current_failure(game_));
  }
  std::_Exit(0);
}

void PageSeats::handle(const ToHelper& message) {
  if (const auto* command = std::get_if<BoardCommand>(&message)) return post(*command);
  const std::lock_guard lock(mutex_);
  if (const auto* allowed = std::get_if<SearchAllowed>(&message)) search_allowed_ = allowed->number;
  if (std::holds_alternative<Saved>(message)) saved_ = true;
  replied_.notify_all();
}

void PageSeats::follow(const State& state) {
  std::shared_ptr<const State> copy = state.clone();
  const std::lock_guard lock(mutex_);
  state_ = std::move(copy);
}

void PageSeats::wait_until_saved() {
  std::unique_lock lock(mutex_);
  replied_.wait(lock, [this] { return std::exchange(saved_, false); });
}

void PageSeats::wait_to_search(Duration expected) {
  const int number = ++searches_wanted_;
  send_to_server(server_, WantSearch{number, expected});
  std::unique_lock lock(mutex_);
  replied_.wait(lock, actions_.interruption(), [&] { return search_allowed_ == number; });
}

}  // namespace ply::web
