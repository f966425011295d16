#include "match/referee.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "match/game_hash.hpp"
#include "match/host_failure.hpp"
#include "match/packing_observer.hpp"
#include "match/tuned_player.hpp"
#include "play/game_log.hpp"
#include "play/game_loop.hpp"
#include "play/recorder.hpp"
#include "process/serialization.hpp"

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
                PerSide<Duration> move_times)
      : journal_(journal), recorder_(recorder), settings_(settings), move_times_(move_times) {}

  void game_opened(const State& state, const PerSide<Seat>& /*seats*/) override {
    journal_.clear();
    journal_.write_tags(recorder_.record());
    const std::unique_ptr<State> before = rewound(state);
    for (const RecordMove& entry : recorder_.record().moves) {
      const Move move = state.history()[before->history().size()];
      write_move(entry, *before, move);
      before->push(move);
    }
  }
  void player_called(Side side) override {
    journal_.watch({Phase::off_the_clock, side},
                   from_now(started_ ? settings_.stall_timeout : start_up_allowance(settings_)));
  }
  void board_changed(const State& /*state*/, const Clocks& /*clocks*/) override { started_ = true; }
  void turn_started(const Turn& turn) override {
    const Side side = turn.state.to_move();
    // Counted from the turn's first call, so that endless draw offers are a stall too.
    if (!stall_deadline_) stall_deadline_ = from_now(settings_.stall_timeout + move_times_[side]);
    if (turn.deadline) {
      journal_.watch({Phase::on_the_clock, side, turn.state.can_win(opponent(side))},
                     *turn.deadline + grace);
    } else {
      journal_.watch({Phase::off_the_clock, side}, *stall_deadline_);
    }
  }
  void move_played(const State& before, const PlayedMove& played) override {
    stall_deadline_.reset();
    if (const Assessment said = played.assessment.value_or(Assessment{});
        !played.by_chance && !said.from_book) {
      journal_.usage(before.to_move())
          .add_move(seconds(played.spent), said.depth, static_cast<double>(said.nodes));
    }
    write_move(recorder_.record().moves.back(), before, played.move);
  }
  void game_ended(const State& /*state*/, const GameResult& result) override {
    if (result.finished()) journal_.write_result(result);
  }

 private:
  void write_move(const RecordMove& entry, const State& before, Move move) {
    const bool may_differ = before.game().info().records.write_move != nullptr;
    journal_.write_move(entry, may_differ ? one_word(before, move) : entry.text);
  }

  Journal& journal_;
  const Recorder& recorder_;
  const MatchSettings& settings_;
  PerSide<Duration> move_times_;
  bool started_ = false;
  std::optional<Instant> stall_deadline_;
};

Record record_opening(const MatchSettings& settings, State& state, const Job& job,
                      const Fixture& fixture) {
  const std::vector<Move> moves(state.history().begin(), state.history().end());
  while (!state.history().empty()) state.pop();
  Record record = begin_record(settings.game, state);
  record.set("Event", settings.records.event);
  record.set("Site", settings.records.site);
  record.set("Round", std::to_string(job.id + 1));
  for (const Side side : both_sides) {
    record.set(settings.game.info().records.player_tags[side], job.names[side]);
    if (!job.values[side].empty()) {
      record.set(settings.game.info().records.player_tags[side] + "Values",
                 as_assignments(job.values[side]));
    }
  }
  if (fixture.stage > 0) record.set("Stage", std::to_string(fixture.stage));
  if (const Opening* opening =
          settings.openings.from_book(mix(job.seed, Stream::openings), fixture.round)) {
    for (const auto& [name, value] : opening->tags) record.set(name, value);
  }
  for (const Move move : moves) {
    append_move(record, state, move).notes.push_back({.text = std::string(opening_mark)});
    state.push(move);
  }
  return record;
}

/// The fixed time for a move, if the player has one.
Duration move_time_of(const PlayerSetup& player, const KeyValues& values) {
  if (!values.empty()) return move_time_of(with_values(player, values), {});
  const Options& options = player.options;
  return std::chrono::milliseconds(
      options.has("movetime") ? parse_integer(options.text("movetime")).value_or(0) : 0);
}

// Not every protocol can give an engine a position, and one that cannot must not lose every game.
void try_position(Player& player, const PlayerSetup& setup, const State& state) {
  try {
    located(setup.place, [&] { player.begin_game(state, Side::first, 0); });
  } catch (const PlayerFault&) {  // NOLINT(bugprone-empty-catch): that is for the games to judge
  }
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

const Opening* opening_for(const BatchContext& batch, const Job& job) {
  return batch.settings.openings.from_book(mix(job.seed, Stream::openings), job.fixture.round);
}

// Stored hashes are compared with new ones, so they must not depend on how records spell a move.
FinishedGame finished_game(GameId id, Journal::Contents played, std::uint64_t opening_hash,
                           const GameInfo& game, const GameResult& result) {
  Record& record = played.record;
  GameHashes hashes{.opening = opening_hash};
  if (const Tag* start = record.find("FEN")) add_to_hash(hashes.moves, start->value);
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const std::vector<Note>& notes = record.moves[ply].notes;
    add_to_hash(hashes.moves, played.notations[ply]);
    if (notes.empty() || notes.front().text != opening_mark)
      add_to_hash(hashes.play, played.notations[ply]);
  }
  conclude(record, game, result);
  return {id, result, std::ssize(record.moves), hashes, write_record(record), played.usage};
}

Referee::Referee(const BatchContext& batch, Journal& journal)
    : batch_(batch), journal_(journal), allowance_(start_up_allowance(batch.settings)) {}

void Referee::check_start_up(const Job& job) {
  const MatchSettings& settings = batch_.settings;
  if (!job.values.first.empty()) {
    start(with_values(settings.players.front(), job.values.first));
    return;
  }
  const std::unique_ptr<State> first =
      settings.openings.for_round(settings.game, mix(job.seed, Stream::openings), 0);
  const bool is_set_up =
      rewound(*first)->text() != settings.game.game->start(settings.game.options)->text();
  for (const PlayerSetup& setup : settings.players) {
    const std::unique_ptr<Player> player = start(setup);
    if (is_set_up && setup.options.has("command")) try_position(*player, setup, *first);
  }
}

FinishedGame Referee::play(const Job& job) {
  const MatchSettings& settings = batch_.settings;
  const GameInfo& game = settings.game.info();
  const Fixture& fixture = job.fixture;
  seat_players(fixture, job.values);
  const std::unique_ptr<State> state =
      settings.openings.for_round(settings.game, mix(job.seed, Stream::openings), fixture.round);
  journal_.write_opening_hash(state->hash());

  Recorder recorder(record_opening(settings, *state, job, fixture));
  recorder.add_to_comments(settings.records.comments);
  JournalKeeper keeper(journal_, recorder, settings,
                       {move_time_of(settings.players[fixture.players.first], job.values.first),
                        move_time_of(settings.players[fixture.players.second], job.values.second)});
  Adjudicator adjudicator(settings.adjudication);
  GameLog log(batch_.log, fmt::format("game {}", job.id + 1));
  LoopSetup loop{
      .observers = {&recorder, &keeper, &adjudicator, &log},
      .dice_seed = mix(mix(job.seed, Stream::dice), fixture.round),
      .allow_take_backs = false,
      .adjudicate = [&adjudicator](const State& now) { return adjudicator.verdict(now); }};

  std::optional<PackingObserver> packer;
  if (settings.packs_games) loop.observers.push_back(&packer.emplace(settings.game, *state));

  GameResult result;
  keeper.game_opened(*state, {});
  try {
    for (const Side side : both_sides) {
      const int index = fixture.players[side];
      const std::uint64_t seed =
          mix(job.seed, side == Side::first ? Stream::first_player : Stream::second_player);
      loop.seats[side] = settings.players[index].seat(*players_.at(index), mix(seed, job.id));
      loop.seats[side].name = job.names[side];
    }
    result = GameLoop(*state, std::move(loop)).run();
    if (!result.finished()) {
      result = GameResult::loss(game, *result.at_fault, Ending::abandoned,
                                "left the game: " + result.reason);
    }
  } catch (const std::exception& error) {
    if (shortage_in(error)) throw;
    const Ending ending =
        dynamic_cast<const InputError*>(&error) != nullptr ? Ending::abandoned : Ending::crash;
    result = journal_.read().result.value_or(GameResult::loss(
        game, journal_.watched().side, ending, "failed: " + printable(error.what())));
    players_.clear();
  }
  if (result.at_fault) players_.erase(fixture.players[*result.at_fault]);
  Journal::Contents played = journal_.read();
  if (!is_fault(result.ending)) name_opening(played.record, *state, fixture);
  FinishedGame finished =
      finished_game(job.id, std::move(played), journal_.opening_hash(), game, result);
  if (packer && !result.at_fault) finished.packed = pack(std::move(*packer).finish(*state, result));
  return finished;
}

std::unique_ptr<Player> Referee::start(const PlayerSetup& setup) {
  journal_.clear();
  journal_.write_tags({.tags = {{"Player", setup.name}}});
  journal_.watch({}, from_now(allowance_));
  return setup.create(batch_.for_players());
}

// If the player starts without the values, they are to blame, and would stop every resume too.
std::unique_ptr<Player> Referee::start(const PlayerSetup& setup, const KeyValues& values) {
  if (values.empty()) return start(setup);
  try {
    return start(with_values(setup, values));
  } catch (const InputError& error) {
    start(setup);
    return forfeiting_player(printable(error.what()));
  }
}

// Every player started in check_start_up(), so one that cannot start now has not lost a game:
// something on the machine has changed.
void Referee::seat_players(const Fixture& fixture, const PerSide<KeyValues>& values) {
  std::erase_if(players_, [&](const auto& kept) {
    return kept.first != fixture.players.first && kept.first != fixture.players.second;
  });
  for (const Side side : both_sides) {
    const int index = fixture.players[side];
    if (std::exchange(values_[index], values[side]) != values[side]) players_.erase(index);
    if (players_.contains(index)) continue;
    namer_.reset();
    players_[index] = start(batch_.settings.players[index], values[side]);
    for (const InputFile& file : batch_.settings.files) {
      if (file.player == index && !batch_.settings.accept_changes && has_changed(file))
        throw std::runtime_error(fmt::format("{} ({}) has changed since the batch started",
                                             file.path.string(), file.key));
    }
  }
  journal_.clear();
}

void Referee::name_opening(Record& record, const State& state, const Fixture& fixture) {
  const auto setup = [&](Side side) -> const PlayerSetup& {
    return batch_.settings.players[fixture.players[side]];
  };
  const auto has_book = [&](Side side) {
    return setup(side).options.has("book") && setup(side).options.text("book") != "none";
  };
  if (record.find("ECO") != nullptr || record.find("Opening") != nullptr ||
      std::ranges::none_of(both_sides, has_book))
    return;
  // In the config's order, so that the name does not depend on which game a worker played first.
  const Side side_of_a = fixture.swapped ? Side::second : Side::first;
  if (!namer_)
    namer_.emplace(batch_.settings.game,
                   PerSide<PlayerSetup>{setup(side_of_a), setup(opponent(side_of_a))});
  if (const OpeningName* opening = namer_->opening_of(state)) {
    if (!opening->code.empty()) record.set("ECO", opening->code);
    record.set("Opening", opening->name);
  }
}

}  // namespace ply
