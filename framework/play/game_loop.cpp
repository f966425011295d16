#include "play/game_loop.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <plyboard/abilities/matches.hpp>

#include "base/either_stop.hpp"
#include "game/last_decision.hpp"

namespace ply {

namespace {

Ending ending_for(Fault fault) {
  switch (fault) {
    case Fault::crash: return Ending::crash;
    case Fault::stall: return Ending::stall;
    case Fault::flood: return Ending::flood;
    case Fault::illegal_move: return Ending::illegal_move;
    default: return Ending::abandoned;
  }
}

/// How many plies back `side` last chose a move.
std::optional<int> plies_to_previous_turn(const State& state, Side side) {
  const std::optional<Decision> last =
      last_decision(state, {side == Side::first, side == Side::second});
  if (!last) return std::nullopt;
  return static_cast<int>(state.history().size() - last->before->history().size());
}

std::uint64_t rolls_so_far(const State& state) {
  if (!state.game().has_chance()) return 0;
  std::uint64_t rolls = 0;
  for (const std::unique_ptr<State> past = state.clone(); !past->history().empty();) {
    past->pop();
    if (past->chance_to_move()) ++rolls;
  }
  return rolls;
}

}  // namespace

GameResult flag_fall(const GameInfo& game, Side flagged, bool opponent_can_win) {
  GameResult result = GameResult::loss(game, flagged, Ending::time, "ran out of time");
  if (!opponent_can_win) {
    result.winner.reset();
    result.points = 0;
    result.reason +=
        fmt::format(", but {} has too little material to win", game.sides[opponent(flagged)].name);
  }
  return result;
}

GameLoop::GameLoop(State& state, LoopSetup setup)
    : state_(state),
      setup_(std::move(setup)),
      clocks_{setup_.seats.first.clock, setup_.seats.second.clock},
      rolls_(rolls_so_far(state)) {}

GameResult GameLoop::run() {
  open_game();
  seat_players();
  while (!result_ && carry_out_posted()) {
  }
  show_board();
  while (!finished()) {
    take_turn();
    show_board();
  }
  return announce_result();
}

void GameLoop::open_game() { notify(&Observer::game_opened, state_, setup_.seats); }

void GameLoop::seat_players() {
  for (const Side side : both_sides) {
    guarded(side,
            [&](Player& player) { player.begin_game(state_, side, setup_.seats[side].seed); });
  }
}

void GameLoop::show_board() {
  if (!result_) notify(&Observer::board_changed, state_, clocks_);
}

bool GameLoop::finished() {
  if (result_) return true;
  if (state_.outcome() && !is_between_games(state_)) {
    result_ = GameResult::of_match(state_);
  } else if (setup_.stop.stop_requested()) {
    result_ = {.reason = "interrupted"};
  } else if (setup_.adjudicate) {
    result_ = setup_.adjudicate(state_);
  }
  return result_.has_value();
}

void GameLoop::take_turn() {
  if (state_.outcome()) return begin_next_game();
  const bool by_chance = state_.chance_to_move();
  if (!by_chance) {
    guarded(opponent(state_.to_move()),
            [&](Player& player) { player.opponent_thinking(current_turn()); });
  }
  for (turn_.begun = true; turn_.begun && !result_;) {
    if (carry_out_posted()) continue;
    if (is_held()) {
      wait_while_held();
    } else if (by_chance) {
      roll_dice();
    } else if (draw_offered_by_ == state_.to_move()) {
      ask_about_draw();
    } else {
      ask_mover();
    }
  }
}

void GameLoop::begin_next_game() {
  const MatchScore score = *match_score(state_);
  notify(&Observer::remark, fmt::format("{}. The score is {}-{} in a match to {}.",
                                        GameResult::of(state_).sentence(state_.game().info()),
                                        score.points.first, score.points.second, score.length));
  clocks_before_.push_back(clocks_);
  make_move({.move = state_.ability<ability::Matches>()->next_game(), .by_chance = true});
}

GameResult GameLoop::announce_result() {
  // Whoever loses before the end loses what is at stake. In a match, that is the match.
  if (result_->winner && result_->ending != Ending::rules && !match_score(state_)) {
    const Resignation least = Resignation::offered(state_, opponent(*result_->winner), 1);
    result_->points = std::max(result_->points, least.points(state_));
  }
  notify(&Observer::game_ended, state_, *result_);
  const std::optional<Outcome> outcome =
      result_->ending == Ending::rules
          ? state_.outcome()
          : Outcome{result_->winner, result_->points, name_of(result_->ending)};
  for (const Side side : both_sides) {
    guarded(side, [&](Player& player) {
      if (result_->finished() && outcome) player.hear_final_outcome(state_, *outcome);
      player.end_game();
    });
  }
  return *result_;
}

bool GameLoop::carry_out_posted() {
  const std::optional<PostedAction> posted =
      setup_.actions != nullptr ? setup_.actions->take() : std::nullopt;
  if (!posted) return false;
  if (!state_.outcome() || std::holds_alternative<TakeBack>(posted->action))
    std::visit([&](const auto& action) { carry_out(posted->side, action); }, posted->action);
  return true;
}

bool GameLoop::is_held() const {
  return paused_ ||
         (draw_offered_by_ && setup_.seats[opponent(*draw_offered_by_)].player == nullptr);
}

void GameLoop::wait_while_held() {
  notify(&Observer::game_held, Hold{paused_, draw_offered_by_.has_value()}, clocks_);
  setup_.actions->wait(std::nullopt, setup_.stop);
  if (setup_.stop.stop_requested()) result_ = {.reason = "interrupted"};
}

// The nth roll depends only on the seed: a take-back cannot change it, and paired games share it.
void GameLoop::roll_dice() {
  Random dice(mix(setup_.dice_seed, rolls_));
  clocks_before_.push_back(clocks_);
  make_move({.move = state_.random_move(dice), .by_chance = true});
}

// Player::accepts_draw() is asked on the offerer's turn, so an offer made at another time waits.
void GameLoop::ask_about_draw() {
  const Side offerer = state_.to_move();
  notify(&Observer::draw_offered, offerer);
  AnswerDraw answer;
  guarded(opponent(offerer),
          [&](Player& player) { answer.accept = player.accepts_draw(current_turn()); });
  carry_out(opponent(offerer), answer);
}

void GameLoop::ask_mover() {
  const Side mover = state_.to_move();
  Turn turn = current_turn();
  turn.thinking = [this](const SearchReport& report) {
    notify(&Observer::thinking, state_, report);
  };
  notify(&Observer::turn_started, turn);

  // What the observers took is not the player's time.
  const Instant start = std::chrono::steady_clock::now();
  const Duration margin = setup_.seats[mover].time_margin;
  if (clocks_[mover]) turn.deadline = start + clocks_[mover]->reading().remaining + margin;
  std::optional<Action> action;
  if (Player* player = setup_.seats[mover].player) {
    action = ask_player(*player, std::move(turn));
  } else {
    setup_.actions->wait(turn.deadline ? std::optional(just_past(*turn.deadline)) : std::nullopt,
                         setup_.stop);
  }
  const Duration spent = since(start);
  turn_.spent += spent;
  if (clocks_[mover]) clocks_[mover]->spend(spent, margin);

  if (setup_.stop.stop_requested()) {
    result_ = {.reason = "interrupted"};
  } else if (clocks_[mover] && clocks_[mover]->has_flagged()) {
    result_ = flag_fall(state_.game().info(), mover, state_.can_win(opponent(mover)));
  } else if (action) {
    std::visit([&](const auto& chosen) { carry_out(mover, chosen); }, *action);
  }
}

std::optional<Action> GameLoop::ask_player(Player& player, Turn turn) {
  std::optional<EitherStop> stop;
  if (setup_.actions != nullptr)
    turn.stop = stop.emplace(setup_.stop, setup_.actions->interruption()).token();
  try {
    if (turn.stop.stop_requested()) return std::nullopt;
    Action action = player.take_turn(turn);
    if (!turn.stop.stop_requested()) return action;
  } catch (const PlayerFault& fault) {
    if (!turn.stop.stop_requested())
      forfeit(state_.to_move(), ending_for(fault.kind()), fault.what());
  }
  return std::nullopt;
}

void GameLoop::carry_out(Side side, const Play& play) {
  if (side != state_.to_move() || state_.chance_to_move() || is_held())
    return notify(&Observer::remark, fmt::format("{} cannot move now.", name_of_side(side)));
  if (std::ranges::find(state_.moves(), play.move) == state_.moves().end()) {
    const std::optional<Resignation> typed = Resignation::conceded_by(state_, play.move);
    if (typed && typed->loser == side) return carry_out(side, Resign{typed->grade});
    if (typed && setup_.seats[side].person)
      return notify(&Observer::remark, "You can resign only for your own side.");
    return forfeit(side, Ending::illegal_move, "played an illegal move");
  }
  PlayedMove played{.move = play.move, .assessment = play.assessment, .spent = turn_.spent};
  clocks_before_.push_back(clocks_);
  if (std::optional<Clock>& clock = clocks_[side]) {
    clock->complete_move();
    played.remaining = clock->reading().remaining;
  }
  make_move(played);
}

void GameLoop::carry_out(Side side, Resign resign) {
  Resignation offer = Resignation::offered(state_, side, resign.grade);
  if (resign.grade == 0 || !setup_.seats[side].person) {
    while (!is_accepted(offer)) ++offer.grade;
  } else if (setup_.seats[opponent(side)].player == nullptr && offer.may_be_refused(state_)) {
    return notify(&Observer::resignation_offered, turn_.resignation = offer);
  } else if (!is_accepted(offer)) {
    return remark_on_refusal(offer);
  }
  accept(offer);
}

void GameLoop::carry_out(Side side, AnswerResignation answer) {
  if (!turn_.resignation || turn_.resignation->loser == side)
    return notify(&Observer::remark, "No resignation is on offer.");
  const Resignation offer = *std::exchange(turn_.resignation, std::nullopt);
  notify(&Observer::resignation_offered, turn_.resignation);
  answer.accept ? accept(offer) : remark_on_refusal(offer);
}

bool GameLoop::is_accepted(Resignation offer) {
  bool accepts = true;
  if (offer.may_be_refused(state_)) {
    guarded(opponent(offer.loser), [&](Player& player) {
      accepts = player.accepts_resignation(current_turn(), offer.loser, offer.grade);
    });
  }
  return accepts;
}

void GameLoop::accept(Resignation offer) {
  if (result_) return;
  if (match_score(state_)) {
    clocks_before_.push_back(clocks_);
    return make_move({state_.ability<ability::Matches>()->concession(offer.loser, offer.grade)});
  }
  forfeit(offer.loser, Ending::resignation, "resigned");
  result_->points = offer.points(state_);
}

void GameLoop::remark_on_refusal(Resignation offer) {
  notify(&Observer::remark, fmt::format("{} refuses {}. Offer more, or play on.",
                                        name_of_side(opponent(offer.loser)), offer.text(state_)));
}

void GameLoop::carry_out(Side side, OfferDraw /*offer*/) {
  if (draw_offered_by_ == opponent(side)) return carry_out(side, AnswerDraw{true});
  if (std::exchange(turn_.has_offered_draw[side], true))
    return notify(&Observer::remark, "A draw can be offered only once a turn.");
  draw_offered_by_ = side;
  if (setup_.seats[opponent(side)].player == nullptr) notify(&Observer::draw_offered, side);
}

void GameLoop::carry_out(Side side, AnswerDraw answer) {
  if (draw_offered_by_ != opponent(side)) return notify(&Observer::remark, "No draw is on offer.");
  draw_offered_by_.reset();
  if (!answer.accept)
    return notify(&Observer::remark, fmt::format("{} declines the draw.", name_of_side(side)));
  carry_out(side, AgreeDraw{});
}

void GameLoop::carry_out(Side /*side*/, AgreeDraw /*agreement*/) {
  result_ = {.ending = Ending::agreement, .reason = "by agreement"};
}

void GameLoop::carry_out(Side side, TakeBack /*request*/) {
  const std::optional<int> plies = plies_to_previous_turn(state_, side);
  if (!plies || !setup_.allow_take_backs)
    return notify(&Observer::remark, "There is no move to take back.");
  const MoveSpan last = state_.history().last(*plies);
  taken_back_.push_back({{last.begin(), last.end()}, clocks_, clocks_before_, rolls_});
  for (int undone = 0; undone < *plies; ++undone) {
    state_.pop();
    if (state_.chance_to_move()) --rolls_;
    if (clocks_before_.empty()) continue;
    clocks_ = clocks_before_.back();
    clocks_before_.pop_back();
  }
  turn_ = {};
  draw_offered_by_.reset();
  notify(&Observer::taken_back, state_, *plies);
  if (setup_.earlier_clocks) clocks_ = setup_.earlier_clocks();
}

void GameLoop::carry_out(Side /*side*/, Redo /*request*/) {
  if (taken_back_.empty()) return notify(&Observer::remark, "There is no move to play again.");
  TakenBack last = std::move(taken_back_.back());
  taken_back_.pop_back();
  for (const Move move : last.moves) state_.push(move);
  clocks_ = last.clocks;
  clocks_before_ = std::move(last.clocks_before);
  rolls_ = last.rolls;
  turn_ = {};
  draw_offered_by_.reset();
  notify(&Observer::redone, state_, static_cast<int>(last.moves.size()));
}

void GameLoop::carry_out(Side side, const Leave& leave) {
  result_ = {.reason = leave.reason, .at_fault = side};
}

void GameLoop::make_move(const PlayedMove& played) {
  notify(&Observer::move_played, state_, played);
  if (state_.chance_to_move()) ++rolls_;
  state_.push(played.move);
  taken_back_.clear();
  turn_ = {};
}

Turn GameLoop::current_turn() const {
  Turn turn{.state = state_, .stop = setup_.stop};
  for (const Side side : both_sides) {
    if (clocks_[side]) turn.clocks[side] = clocks_[side]->reading();
  }
  if (const std::optional<ClockReading>& clock = turn.clocks[state_.to_move()]) {
    turn.deadline = std::chrono::steady_clock::now() + clock->remaining +
                    setup_.seats[state_.to_move()].time_margin;
  }
  return turn;
}

void GameLoop::guarded(Side side, const std::function<void(Player&)>& call) {
  if (setup_.seats[side].player == nullptr) return;
  notify(&Observer::player_called, side);
  try {
    call(*setup_.seats[side].player);
  } catch (const PlayerFault& fault) {
    forfeit(side, ending_for(fault.kind()), fault.what());
  }
}

void GameLoop::forfeit(Side side, Ending ending, std::string_view cause) {
  if (!result_) result_ = GameResult::loss(state_.game().info(), side, ending, cause);
}

}  // namespace ply
