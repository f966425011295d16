#include "match/referee.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "play/game_log.hpp"
#include "play/game_loop.hpp"
#include "play/recorder.hpp"

namespace ply {

namespace {

using Phase = Journal::Phase;

// Keeps the random streams of a batch apart.
enum Stream : std::uint64_t { openings, dice, first_player, second_player };

// Time for a player that has overrun to be caught inside the worker, which is cheaper than a kill.
constexpr Duration grace = std::chrono::milliseconds(500);

Instant from_now(Duration time) { return std::chrono::steady_clock::now() + time; }

/// Copies the game into the journal as it goes.
class JournalKeeper final : public Observer {
 public:
  JournalKeeper(Journal& journal, const Recorder& recorder, const MatchSettings& settings,
                PerSide<int> players)
      : journal_(journal), recorder_(recorder), settings_(settings), players_(players) {}

  void game_opened(const State& /*state*/, const PerSide<Seat>& /*seats*/) override {
    journal_.clear();
    journal_.write_tags(recorder_.record());
    for (const RecordMove& move : recorder_.record().moves) journal_.write_move(move);
  }
  void player_called(Side side) override {
    journal_.watch({Phase::off_the_clock, side},
                   from_now(started_ ? settings_.stall_timeout : start_up_allowance(settings_)));
  }
  void board_changed(const State& /*state*/, const Clocks& /*clocks*/) override { started_ = true; }
  void turn_started(const Turn& turn) override {
    const Side side = turn.state.to_move();
    // Counted from the turn's first call, so that endless draw offers are a stall too.
    if (!stall_deadline_) stall_deadline_ = from_now(settings_.stall_timeout + move_time(side));
    if (turn.deadline) {
      journal_.watch({Phase::on_the_clock, side, turn.state.can_win(opponent(side))},
                     *turn.deadline + grace);
    } else {
      journal_.watch({Phase::off_the_clock, side}, *stall_deadline_);
    }
  }
  void move_played(const State& /*before*/, const PlayedMove& /*played*/) override {
    stall_deadline_.reset();
    journal_.write_move(recorder_.record().moves.back());
  }
  void game_ended(const State& /*state*/, const GameResult& result) override {
    if (result.finished()) journal_.write_result(result);
  }

 private:
  Duration move_time(Side side) const {
    const Options& options = settings_.players[players_[side]].options;
    return std::chrono::milliseconds(
        options.has("movetime") ? parse_integer(options.text("movetime")).value_or(0) : 0);
  }

  Journal& journal_;
  const Recorder& recorder_;
  const MatchSettings& settings_;
  PerSide<int> players_;
  bool started_ = false;
  std::optional<Instant> stall_deadline_;
};

Record record_opening(const MatchSettings& settings, State& state, const Job& job,
                      const Fixture& fixture) {
  const std::vector<Move> moves(state.history().begin(), state.history().end());
  while (!state.history().empty()) state.pop();
  Record record = begin_record(settings.game, state);
  record.set("Event", "Plyboard batch");
  record.set("Round", std::to_string(job.id + 1));
  for (const Side side : both_sides) {
    record.set(settings.game.info().records.player_tags[side],
               settings.players[fixture.players[side]].name);
  }
  for (const Move move : moves) {
    append_move(record, state, move).notes.push_back({.text = "book"});
    state.push(move);
  }
  return record;
}

}  // namespace

Duration start_up_allowance(const MatchSettings& settings) {
  Duration longest = settings.stall_timeout;
  for (const PlayerSetup& player : settings.players) {
    if (!player.options.has("start_timeout")) continue;
    const double own = parse_number(player.options.text("start_timeout")).value_or(0);
    longest = std::max(longest, 2 * from_seconds(own) + 2 * grace);  // it may start twice
  }
  return longest;
}

FinishedGame finished_game(GameId id, Record record, const GameInfo& game,
                           const GameResult& result) {
  std::uint64_t hash = 0;
  const auto add = [&hash](std::string_view text) {
    for (const char c : text) hash = (hash + static_cast<unsigned char>(c)) * 0x100000001b3;
    hash = mix(hash);
  };
  if (const Tag* start = record.find("FEN")) add(start->value);
  for (const RecordMove& move : record.moves) add(move.text);
  conclude(record, game, result);
  return {id, result, std::ssize(record.moves), hash, write_record(record)};
}

Referee::Referee(const BatchContext& batch, Journal& journal)
    : batch_(batch),
      schedule_(batch.schedule()),
      journal_(journal),
      players_(batch.settings.players.size()) {}

void Referee::rehearse(std::uint64_t seed) {
  const MatchSettings& settings = batch_.settings;
  settings.openings.for_round(settings.game, mix(seed, Stream::openings), 0);
  for (const PlayerSetup& setup : settings.players) {
    journal_.clear();
    journal_.write_tags({.tags = {{"Player", setup.name}}});
    journal_.watch({}, from_now(start_up_allowance(settings)));
    setup.create(batch_.for_players());
  }
}

FinishedGame Referee::play(const Job& job) {
  const MatchSettings& settings = batch_.settings;
  const GameInfo& game = settings.game.info();
  const Fixture fixture = schedule_.fixture(job.id);
  const std::unique_ptr<State> state =
      settings.openings.for_round(settings.game, mix(job.seed, Stream::openings), fixture.round);

  Recorder recorder(record_opening(settings, *state, job, fixture));
  JournalKeeper keeper(journal_, recorder, settings, fixture.players);
  Adjudicator adjudicator(settings.adjudication);
  GameLog log(batch_.log, fmt::format("game {}", job.id + 1));
  Table table{.observers = {&recorder, &keeper, &adjudicator, &log},
              .dice_seed = mix(mix(job.seed, Stream::dice), fixture.round),
              .allow_take_backs = false,
              .adjudicate = [&adjudicator](const State& now) { return adjudicator.verdict(now); }};

  GameResult result;
  keeper.game_opened(*state, {});
  try {
    for (const Side side : both_sides) {
      const int index = fixture.players[side];
      const std::uint64_t seed =
          mix(job.seed, side == Side::first ? Stream::first_player : Stream::second_player);
      table.seats[side] = settings.players[index].seat(player(index, side), mix(seed, job.id));
    }
    result = GameLoop(*state, std::move(table)).run();
    if (!result.finished()) {
      result = GameResult::loss(game, *result.at_fault, Ending::abandoned,
                                "left the game: " + result.reason);
    }
  } catch (const std::exception& error) {
    const Ending ending =
        dynamic_cast<const InputError*>(&error) != nullptr ? Ending::abandoned : Ending::crash;
    result = journal_.result().value_or(GameResult::loss(game, journal_.watched().side, ending,
                                                         "failed: " + printable(error.what())));
    for (const Side side : both_sides) players_[fixture.players[side]].reset();
  }
  if (result.at_fault) players_[fixture.players[*result.at_fault]].reset();
  return finished_game(job.id, journal_.record(), game, result);
}

Player& Referee::player(int index, Side side) {
  if (!players_[index]) {
    journal_.watch({Phase::off_the_clock, side}, from_now(start_up_allowance(batch_.settings)));
    players_[index] = batch_.settings.players[index].create(batch_.for_players());
  }
  return *players_[index];
}

}  // namespace ply
