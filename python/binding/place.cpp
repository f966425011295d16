#include "binding/place.hpp"

#include <plyboard/abilities/steps.hpp>

namespace ply::python {

struct Place::Link {
  Link(std::shared_ptr<const Link> earlier, Move played)
      : before(std::move(earlier)), move(played), plies(before ? before->plies + 1 : 1) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  // In a loop, as a long game would otherwise overflow the stack.
  ~Link() {
    while (before && before.use_count() == 1) before = std::exchange(before->before, nullptr);
  }

  mutable std::shared_ptr<const Link> before;
  Move move;
  std::size_t plies;
};

struct Place::Cursor {
  ChosenGame* game;
  bool goes_by_steps;
  std::shared_ptr<const State> start;
  /// Null after an exception, as rules that throw may leave it with half a move made.
  std::unique_ptr<State> state{};
  std::vector<std::shared_ptr<const Link>> played{};  // in `state`
  bool is_in_use = false;

  void wind_to(const std::shared_ptr<const Link>& line) {
    if (!state) state = start->clone(), played.clear();
    std::vector<const std::shared_ptr<const Link>*> missing;
    const std::shared_ptr<const Link>* shared = &line;
    for (; *shared && ((*shared)->plies > played.size() || played[(*shared)->plies - 1] != *shared);
         shared = &(*shared)->before)
      missing.push_back(shared);
    for (; played.size() > (*shared ? (*shared)->plies : 0); played.pop_back()) state->pop();
    for (; !missing.empty(); missing.pop_back()) {
      state->push((*missing.back())->move);
      played.push_back(*missing.back());
    }
  }
};

Place Place::at_end_of(std::unique_ptr<State> state, Pace pace) {
  const bool goes_by_steps = pace == Pace::steps && state->ability<ability::Steps>() != nullptr;
  Place place;
  place.cursor_ =
      std::make_shared<Cursor>(Cursor{&ChosenGame::of(*state), goes_by_steps, rewound(*state)});
  for (const Move move : state->history()) {
    place.line_ = std::make_shared<const Link>(std::move(place.line_), move);
    place.cursor_->played.push_back(place.line_);
  }
  place.cursor_->state = std::move(state);
  return place;
}

ChosenGame& Place::game() const { return *cursor_->game; }

bool Place::goes_by_steps() const { return cursor_->goes_by_steps; }

std::size_t Place::plies() const { return line_ ? line_->plies : 0; }

Place Place::after(Move move) const {
  Place next = *this;
  next.line_ = std::make_shared<const Link>(line_, move);
  return next;
}

Place Place::before() const {
  Place earlier = *this;
  earlier.line_ = line_->before;
  return earlier;
}

Move Place::last_move() const { return line_->move; }

Place Place::independent() const {
  const Visit state(*this);
  Place copy = *this;
  copy.cursor_ = std::make_shared<Cursor>(Cursor{cursor_->game, cursor_->goes_by_steps,
                                                 cursor_->start, state->clone(), cursor_->played});
  return copy;
}

std::unique_ptr<State> Place::clone_state() const { return Visit(*this)->clone(); }

std::unique_ptr<State> Place::clone_in_turns() const {
  std::unique_ptr<State> state = clone_state();
  if (!goes_by_steps()) return state;
  if (is_mid_turn(*state))
    throw InputError("this state is in the middle of a turn; finish that first");
  GameSetup setup = game().setup();
  setup.position = cursor_->start->standard_text();
  std::unique_ptr<State> turns = setup.start();
  for (const Move turn : state->ability<ability::Steps>()->join(*turns, state->history()))
    turns->push(turn);
  return turns;
}

Visit::Visit(const Place& place)
    : cursor_(place.cursor_), in_use_(cursor_->is_in_use, "this State") {
  try {
    cursor_->wind_to(Place(place).line_);
  } catch (...) {
    cursor_->state.reset();
    throw;
  }
}

Visit::~Visit() {
  if (std::uncaught_exceptions() > exceptions_) cursor_->state.reset();
}

State& Visit::operator*() const { return *cursor_->state; }

bool is_mid_turn(const State& state) {
  const auto* steps = state.ability<ability::Steps>();
  return steps != nullptr && steps->is_mid_turn(state);
}

}  // namespace ply::python
