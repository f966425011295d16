#include "web/sitting.hpp"

#include "config/players.hpp"
#include "play/game_log.hpp"

namespace ply::web {

namespace {

/// The time of a turn that was cut short stays spent.
void stop_clock(Scene& scene) {
  std::optional<Clock>& clock = scene.clocks[scene.state->to_move()];
  if (clock && scene.turn_start) clock->spend(since(*scene.turn_start));
  scene.turn_start.reset();
  scene.draw_offered = false;
}

}  // namespace

Sitting::Sitting(const Services& services, Stage& stage, RecordKeeper keep)
    : services_(services), stage_(stage), keep_(std::move(keep)), console_(stage) {
  Record record;
  PerSide<Occupant> occupants;
  stage.look([&](const Scene& scene) {
    setup_ = scene.setup;
    state_ = scene.state->clone();
    record = scene.record;
    occupants = scene.occupants;
  });
  const Clocks clocks = board_clocks(record, setup_.info());
  const std::uint64_t seed = seed_of(record);
  PerSide<PlayerSetup> setups;
  for (const Side side : both_sides) {
    setups[side] = read_player(Setting::scalar("", occupants[side].spec()), services.registry, {});
    setups[side].name = occupants[side].name;
    players_[side] = setups[side].create({*setup_.game,
                                          setup_.options,
                                          services.registry,
                                          services.log,
                                          {},
                                          &console_,
                                          occupants[opponent(side)].person});
    table_.seats[side] =
        setups[side].seat(*players_[side], mix(seed, static_cast<std::uint64_t>(side)));
    table_.seats[side].clock = clocks[side];
  }
  table_.dice_seed = mix(seed);
  recorder_.emplace(std::move(record), &openings_.emplace(setup_, setups));
  thread_ = std::jthread([this](const std::stop_token& stop) { play(stop); });
  console_.await_first_rest();
}

void Sitting::offer_draw() {
  offering_draw_ = true;
  type("draw");
}

void Sitting::play(const std::stop_token& stop) {
  // A person's own moves pass through this thread too, and must not wait.
  if (!table_.seats.first.person && !table_.seats.second.person) lower_thread_priority();
  GameLog log(services_.log, stage_.look([](const Scene& scene) { return scene.id; }));
  table_.observers = {&*recorder_, &log, this};
  table_.stop = stop;
  try {
    GameLoop(*state_, table_).run();
  } catch (const std::exception& error) {
    services_.log.warn(error.what());
    stage_.change([&](Scene& scene) {
      stop_clock(scene);
      scene.failure = error.what();
    });
  }
  slot_.reset();
  players_ = {};
  console_.rest();
}

// An instant move could not be followed, and neither could the roll before it.
void Sitting::wait_for_pace() const {
  const bool for_spectators = !table_.seats.first.person && !table_.seats.second.person;
  const std::chrono::milliseconds pace(for_spectators || setup_.game->has_chance() ? 700 : 300);
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, table_.stop, last_change_ + pace,
                                           [] { return false; });
}

void Sitting::player_called(Side side) {
  if (side == state_->to_move() || !offering_draw_.exchange(false)) return;
  if (table_.seats[side].person) {
    stage_.change([](Scene& scene) { scene.draw_offered = true; });
  } else {
    slot_.emplace(services_.searches, table_.stop);
  }
}

void Sitting::board_changed(const State& state, const Clocks& clocks) {
  slot_.reset();
  last_change_ = std::chrono::steady_clock::now();
  keep_(recorder_->record());
  stage_.change([&](Scene& scene) {
    scene.record = recorder_->record();
    scene.state = state.clone();
    scene.clocks = clocks;
    scene.turn_start.reset();
  });
}

// What is waited for here is not on the mover's clock.
void Sitting::turn_started(const Turn& turn) {
  const Side mover = turn.state.to_move();
  if (!table_.seats[mover].person) {
    console_.rest();
    wait_for_pace();
    slot_.emplace(services_.searches, turn.stop);
  }
  if (!turn.clocks[mover]) return;
  stage_.change([&](Scene& scene) {
    Clock& clock = *scene.clocks[mover];
    clock.spend(clock.reading().remaining - turn.clocks[mover]->remaining);
    scene.turn_start = std::chrono::steady_clock::now();
  });
}

void Sitting::remark(std::string_view text) {
  slot_.reset();
  offering_draw_ = false;
  stage_.change([](Scene& scene) { scene.draw_offered = false; });
  console_.say(text);
}

void Sitting::game_ended(const State& /*state*/, const GameResult& result) {
  if (result.finished()) keep_(recorder_->record());
  stage_.change([&](Scene& scene) {
    stop_clock(scene);
    if (result.finished()) scene.record = recorder_->record();
  });
}

}  // namespace ply::web
