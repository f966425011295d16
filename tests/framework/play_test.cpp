#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "base/sleep.hpp"
#include "config/config.hpp"
#include "config/yaml.hpp"
#include "match/batch.hpp"
#include "play/game_loop.hpp"
#include "play/recorder.hpp"
#include "record/reader.hpp"
#include "record/replay.hpp"
#include "support/plugins.hpp"
#include "support/samples.hpp"

namespace ply {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Clock, ReadsEveryFormAndRefusesTheRest) {
  EXPECT_EQ(TimeControl::parse("10+0.1"), (TimeControl{10s, 100ms}));
  EXPECT_EQ(TimeControl::parse("40/2400"), (TimeControl{2400s, 0s, 40}));
  EXPECT_EQ(TimeControl::parse("5:00+3"), (TimeControl{300s, 3s}));
  EXPECT_EQ(TimeControl::parse("untimed"), std::nullopt);
  for (const char* text : {"", "fast", "-5", "10+", "0/10", "10++1", "nan", "1e99", "0"}) {
    EXPECT_THROW(TimeControl::parse(text), InputError) << text;
  }
}

TEST(Clock, AddsTheIncrementAndEachNewPeriod) {
  Clock clock({10s, 1s, 2});
  clock.spend(4s);
  clock.complete_move();
  EXPECT_EQ(clock.reading().remaining, 7s);
  EXPECT_EQ(clock.reading().moves_to_go, 1);
  clock.complete_move();
  EXPECT_EQ(clock.reading().remaining, 18s);
  clock.spend(18s + 1us);
  EXPECT_TRUE(clock.has_flagged());
}

std::unique_ptr<Player> make_player(const char* spec, const GameSetup& game) {
  static test::KeptLog log;
  return read_player(Setting::scalar("", spec), test::registry(), {})
      .create({*game.game, game.options, test::registry(), log});
}

TEST(GameLoop, LeavesARecordThatReplaysToTheSameEnd) {
  const std::string name = R"(a "b\" ] {c)";
  for (const auto& [game_name, game] : test::registry().games()) {
    for (std::uint64_t seed = 0; seed < test::effort(4, 1); ++seed) {
      SCOPED_TRACE(game_name + ", seed " + std::to_string(seed));
      const GameSetup setup = set_up(*game);
      const std::unique_ptr<State> state = setup.start();
      const auto computer = make_player("computer:depth=1,hash=1,ponder=true", setup);
      const auto random = make_player("random", setup);
      Recorder recorder(begin_record(setup, *state));
      const GameResult result =
          GameLoop(*state, {.seats = {{name, computer.get(), false, Clock({1h}), seed},
                                      {"b", random.get(), false, {}, seed}},
                            .observers = {&recorder},
                            .dice_seed = seed})
              .run();
      EXPECT_EQ(result.ending, Ending::rules);

      const std::string text = write_record(recorder.record());
      Record read = *RecordReader(LineReader("game", text)).next();
      Warnings warnings;
      EXPECT_EQ(replay(read, setup, warnings).state->text(), state->text());
      EXPECT_EQ(read.find(game->info().records.player_tags.first)->value, name);
      EXPECT_EQ(write_record(read), text);
    }
  }
}

/// Takes back its second move once, and notes each position that it is shown.
class Ditherer final : public Player {
 public:
  Action take_turn(const Turn& turn) override {
    seen.push_back(turn.state.text());
    if (seen.size() == 2) return TakeBack{};
    if (seen.size() == 4) return Resign{};
    return Play{turn.state.moves().front()};
  }

  std::vector<std::string> seen;
};

TEST(GameLoop, ATakeBackDoesNotChangeTheDice) {
  const GameSetup setup = test::setup_of("dicerace");
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Ditherer first;
    const auto second = make_player("computer:depth=1,hash=1", setup);
    const std::unique_ptr<State> state = setup.start();
    const GameResult result =
        GameLoop(*state, {.seats = {{"a", &first}, {"b", second.get()}}, .dice_seed = seed}).run();
    EXPECT_EQ(result.ending, Ending::resignation);
    EXPECT_THAT(first.seen,
                testing::ElementsAre(first.seen[0], first.seen[1], first.seen[0], first.seen[1]));
  }
}

/// Thinks until it is stopped, but first has its opponent post an action.
class EndlessThinker final : public Player {
 public:
  EndlessThinker(ActionQueue& actions, std::vector<SeatAction> script)
      : actions_(actions), script_(std::move(script)) {}

  Action take_turn(const Turn& turn) override {
    const std::jthread other([this] { actions_.post(Side::first, script_.at(turns_asked++)); });
    sleep_for(1h, turn.stop);
    return Play{turn.state.moves().front()};
  }

  std::size_t turns_asked = 0;

 private:
  ActionQueue& actions_;
  std::vector<SeatAction> script_;
};

/// Plays the first side through the queue, and notes what the loop says.
class QueueSeat final : public Observer {
 public:
  void turn_started(const Turn& turn) override {
    if (turn.state.to_move() == Side::first)
      actions.post(Side::first, Play{turn.state.moves().front()});
  }
  void game_held(const Hold& hold, const Clocks& /*clocks*/) override {
    heard.emplace_back(hold.paused ? "paused" : "offered");
    actions.post(Side::second, hold.paused ? SeatAction(Resume{}) : AnswerDraw{true});
  }
  void taken_back(const State& /*after*/, int plies) override {
    heard.push_back("back " + std::to_string(plies));
  }
  void remark(std::string_view text) override { heard.emplace_back(text); }

  ActionQueue actions;
  std::vector<std::string> heard;
};

TEST(GameLoop, TakesActionsWhileTheOtherSideThinks) {
  const std::unique_ptr<State> state = test::state_of("chess");
  QueueSeat person;
  EndlessThinker computer(person.actions,
                          {TakeBack{}, Pause{}, Play{}, AnswerDraw{true}, Resign{}});
  const GameResult result = GameLoop(*state, {.seats = {{"a"}, {"b", &computer}},
                                              .observers = {&person},
                                              .actions = &person.actions})
                                .run();
  EXPECT_EQ(result.reason, "White resigned");
  EXPECT_EQ(state->history().size(), 1) << "the answer of a stopped search is ignored";
  EXPECT_THAT(person.heard, testing::ElementsAre("back 1", "paused", "White cannot move now.",
                                                 "No draw is on offer."));
}

TEST(GameLoop, AnOfferOutOfTurnHoldsTheGameUntilItIsAnswered) {
  const std::unique_ptr<State> state = test::state_of("chess", "k7/8/8/8/8/8/P7/K7 b - - 0 1");
  QueueSeat person;
  person.actions.post(Side::first, OfferDraw{});
  EXPECT_EQ(GameLoop(*state, {.observers = {&person}, .actions = &person.actions}).run().ending,
            Ending::agreement);
  EXPECT_THAT(person.heard, testing::ElementsAre("offered"));
}

TEST(GameLoop, APlayerHearsOfAnOfferOnTheOfferersTurn) {
  const GameSetup setup = test::setup_of("chess", "k7/8/8/8/8/8/P7/K7 b - - 0 1");
  const std::unique_ptr<State> state = setup.start();
  const auto eager = make_player("computer:depth=1,hash=1,contempt=-1000", setup);
  ActionQueue actions;
  actions.post(Side::first, OfferDraw{});
  EXPECT_EQ(
      GameLoop(*state, {.seats = {{"a"}, {"b", eager.get()}}, .actions = &actions}).run().ending,
      Ending::agreement);
  EXPECT_EQ(state->history().size(), 1);
}

TEST(Batch, RunsInWorkersAndResumesFromItsStore) {
  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / ("batch-" + std::to_string(::getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "batch.yaml")
      << "game: tictactoe\nplayers: [random, C1, 'computer:depth=9,hash=1']\n"
         "match: {games: 5, openings: {random_plies: 1}}\n";
  test::KeptLog log;
  const MatchSettings settings =
      read_match(read_yaml(folder / "batch.yaml"), test::registry(), log);
  const BatchContext context{settings, test::registry(), log};
  for (const bool to_the_end : {false, true}) {
    LocalWorkers workers(context, 2);
    Batch batch(context, folder, 1);
    EXPECT_EQ(batch.run(workers, [&] { return to_the_end || batch.standings().games() < 3; }),
              to_the_end);
  }
  const Standings standings = Store::open_to_read(folder)->standings();
  EXPECT_EQ(standings.games(), 15);
  EXPECT_EQ(standings.players()[2].losses, 0);
  EXPECT_THAT(read_text(folder / "games.pgn", 1 << 20), HasSubstr("[Round \"17\"]"));
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace ply
