#include "web/board_loop.hpp"

#include <thread>

#include <fmt/format.h>
#include <plyboard/abilities/matches.hpp>
#include <plyboard/base/text.hpp>

#include "base/sleep.hpp"
#include "config/players.hpp"
#include "play/game_log.hpp"
#include "play/game_loop.hpp"
#include "play/recorder.hpp"
#include "search/levels.hpp"
#include "web/board_json.hpp"
#include "web/page_seats.hpp"
#include "web/search_slots.hpp"

namespace ply::web {

namespace {

/// Most levels are limited by depth or nodes alone, so a loop could not be told from a long search.
constexpr std::chrono::milliseconds longest_untimed_move = std::chrono::seconds(30);
constexpr std::chrono::milliseconds between_games{1500};
constexpr std::chrono::seconds usual_search{1};  // full strength without a clock, or a draw offer

/// How long a computer with these keys may think without a clock, before it counts as stuck.
Duration longest_move(const Setting& computer, bool is_listed) {
  if (const Setting* movetime = computer.find("movetime"))
    return std::chrono::milliseconds(parse_integer(movetime->text).value_or(0));
  return is_listed ? Duration(longest_untimed_move) : Duration(usual_search);
}

/// Tells the server all that happens in the loop. As a Console, it tells the computer that people
/// are watching, so that it uses its opening book.
class BoardLoop final : private Observer, private Console {
 public:
  BoardLoop(Channel& server, const OpenBoard& open, const Registry& registry, Logger& log)
      : server_(server), open_(open), registry_(registry), log_(log) {}

  void run() {
    const Game& game = registry_.game(open_.game);
    Warnings already_given;
    Record record = first_record(open_.record.source, open_.record.text, game, already_given);
    const Replay played = replay_board(record, game);
    renderer_.emplace(played.setup);
    const bool is_only_shown = is_study(record);
    if (open_.commands.empty() || is_only_shown) {
      board_ = board_from(std::move(record), *played.state, *renderer_);
      show(open_.is_new);
      if (board_.over() || is_only_shown) return;
    } else {
      // The command may be to leave a position that the plugin cannot draw.
      board_ = {.game = &game.info(),
                .players = board_players(record, game.info()),
                .record = std::move(record)};
      board_.clocks = board_clocks(board_.record, game.info());
    }
    const bool can_play = board_.players.first.can_play() && board_.players.second.can_play();
    if (!can_play) throw InputError("the record does not say who plays; paste it into a new game");
    seats_.emplace(server_, open_.game, board_.players, *played.state);
    for (const BoardCommand& command : open_.commands) seats_->post(command);
    std::thread([this] { seats_->listen(); }).detach();
    plies_saved_ = played.state->history().size();
    is_rendered_ = open_.commands.empty();
    play(played.setup, *played.state);
  }

 private:
  void play(const GameSetup& setup, State& state) {
    Clocks clocks = board_clocks(board_.record, setup.info());
    if (std::optional<Clock>& clock = clocks[state.to_move()]; clock && open_.time_left)
      clock->spend(clock->reading().remaining - *open_.time_left);
    const std::uint64_t seed = seed_of(board_.record);
    LoopSetup loop{.dice_seed = mix(seed), .actions = &seats_->actions()};
    loop.earlier_clocks = [&] { return board_clocks(recorder_->record(), setup.info()); };
    PerSide<PlayerSetup> setups;
    PerSide<std::unique_ptr<Player>> players;
    for (const Side side : both_sides) {
      if (!is_person(side)) {
        const Setting keys = computer_keys(board_.players[side], clocks[side].has_value());
        setups[side] = read_player(keys, registry_, {});
        longest_moves_[side] = longest_move(keys, !board_.players[side].opponent.empty());
        players[side] = setups[side].create(
            {*setup.game, setup.options, registry_, log_, {}, this, is_person(opponent(side))});
      }
      loop.seats[side] = {board_.players[side].name, players[side].get(), is_person(side),
                          clocks[side], mix(seed, static_cast<std::uint64_t>(side))};
    }
    const OpeningNamer openings(renderer_->book());
    GameLog log(log_, open_.id);
    loop.observers = {&recorder_.emplace(board_.record, &openings), &log, this};
    // A person's own moves pass through this thread too, and must not wait.
    if (is_for_spectators()) lower_thread_priority();
    GameLoop(state, std::move(loop)).run();
  }

  bool is_person(Side side) const { return board_.players[side].person; }
  bool is_for_spectators() const { return !is_person(Side::first) && !is_person(Side::second); }

  Setting computer_keys(const BoardPlayer& player, bool has_clock) const {
    std::string spec = player.spec();
    if (!player.opponent.empty()) {
      spec = opponent_named(open_.opponents, player.opponent).spec_at(player.level.value_or(0));
    }
    Setting setting = expanded_player(Setting::scalar("", spec));
    const bool has_level = setting.find("level") != nullptr &&
                           setting.find("level")->text != std::to_string(full_strength);
    if (!has_clock && has_level && setting.find("movetime") == nullptr)
      setting.set(Setting::scalar("movetime", std::to_string(longest_untimed_move.count())));
    return setting;
  }

  std::optional<std::string> ask(const Prompt& /*prompt*/) override { return std::nullopt; }
  void say(std::string_view text) override { send_to_server(server_, Remark{std::string(text)}); }
  void flip_board() override {}
  std::string save_game(std::string_view /*path*/) override {
    throw InputError("the board saves itself, and its record can be downloaded");
  }

  void board_changed(const State& state, const Clocks& clocks) override {
    end_search();
    board_.clocks = clocks;
    board_.turn_start.reset();
    board_.draw_offered = false;
    board_.resignation = nullptr;
    // The last move is saved together with the result.
    if (state.outcome() && !is_between_games(state)) return;
    if (state.history().size() != plies_saved_) {
      save_and_show(state);
    } else if (!is_rendered_) {
      board_.now = renderer_->render(state, board_.record);
    }
    is_rendered_ = true;
    // The last position of a game would otherwise never be seen.
    if (state.outcome()) sleep_for(between_games, seats_->actions().interruption());
    last_change_ = std::chrono::steady_clock::now();
  }

  // What is waited for here is not on the mover's clock.
  void turn_started(const Turn& turn) override {
    end_search();
    const Side mover = turn.state.to_move();
    const std::optional<ClockReading>& reading = turn.clocks[mover];
    if (std::optional<Clock>& clock = board_.clocks[mover])
      clock->spend(clock->reading().remaining - reading->remaining);
    board_.turn_start.reset();
    board_.draw_offered = board_.paused = false;
    if (!is_person(mover)) {
      show_and_settle(Duration{});
      wait_for_pace(turn.state.game());
      begin_search(reading ? reading->remaining : longest_moves_[mover]);
    }
    if (reading) board_.turn_start = std::chrono::steady_clock::now();
    if (is_person(mover)) {
      show_and_settle(reading ? std::optional(reading->remaining) : std::nullopt);
    } else if (reading) {
      show();
    }
  }

  void thinking(const State& /*state*/, const SearchReport& report) override {
    send_to_server(server_, SearchGoesOn{report.elapsed});
  }

  void draw_offered(Side offerer) override {
    if (!is_person(opponent(offerer))) return begin_search(usual_search);
    say(board_.game->sides[offerer].name + " offers a draw.");
  }

  void game_opened(const State& state, const PerSide<Seat>& /*seats*/) override { state_ = &state; }

  void resignation_offered(const std::optional<Resignation>& offer) override {
    board_.resignation = offer ? Json{{"side", side_json(offer->loser)},
                                      {"grade", offer->grade},
                                      {"points", offer->points(*state_)}}
                               : Json(nullptr);
  }

  void game_held(const Hold& hold, const Clocks& clocks) override {
    end_search();
    board_.clocks = clocks;
    board_.turn_start.reset();
    board_.paused = hold.paused;
    board_.draw_offered = hold.draw_offered;
    show_and_settle(std::nullopt);
  }

  void remark(std::string_view text) override { say(text); }

  void game_ended(const State& state, const GameResult& result) override {
    end_search();
    if (!result.finished()) return;
    if (std::optional<Clock>& clock = board_.clocks[board_.now.mover]; clock && board_.turn_start)
      clock->spend(since(*std::exchange(board_.turn_start, std::nullopt)));
    board_.draw_offered = board_.paused = false;
    board_.resignation = nullptr;
    save_and_show(state);
  }

  // An instant move could not be followed, and neither could the roll before it.
  void wait_for_pace(const Game& game) {
    const bool slow = is_for_spectators() || game.has_chance();
    sleep_for(std::chrono::milliseconds(slow ? 700 : 300) - since(last_change_),
              seats_->actions().interruption());
  }

  void begin_search(Duration expected) {
    is_searching_ = true;
    seats_->wait_to_search(expected);
  }

  void end_search() {
    if (std::exchange(is_searching_, false)) send_to_server(server_, SearchEnded{});
  }

  void save_and_show(const State& state) {
    board_.now = renderer_->render(state, recorder_->record());
    board_.record = recorder_->record();
    plies_saved_ = state.history().size();
    seats_->follow(state);
    show(true);
  }

  void show(bool must_save = false) {
    const int taken = seats_ ? seats_->actions().taken() : 0;
    send_to_server(server_, Show{board_.snapshot(), must_save, taken});
    // Before there are seats, no other thread reads, and the server sends nothing else.
    if (must_save) seats_ ? seats_->wait_until_saved() : void(server_.receive());
  }

  void show_and_settle(std::optional<Duration> longest_wait) {
    show();
    send_to_server(server_, Settled{seats_->actions().taken(), longest_wait});
  }

  Channel& server_;
  const OpenBoard& open_;
  const Registry& registry_;
  Logger& log_;
  BoardInPlay board_;
  const State* state_ = nullptr;  // the loop's own
  std::optional<Renderer> renderer_;
  std::optional<PageSeats> seats_;
  std::optional<Recorder> recorder_;
  PerSide<Duration> longest_moves_{};
  std::size_t plies_saved_ = 0;
  bool is_rendered_ = false;
  bool is_searching_ = false;
  Instant last_change_{};
};

}  // namespace

void play_board(Channel& server, const OpenBoard& board, const Registry& registry, Logger& log) {
  BoardLoop loop(server, board, registry, log);
  try {
    loop.run();
    send_to_server(server, Answer{});
  } catch (...) {
    send_to_server(server, current_failure(board.game));
  }
  std::_Exit(0);  // the thread that listens to the server still uses the loop
}

}  // namespace ply::web
