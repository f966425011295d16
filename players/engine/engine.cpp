#include <algorithm>

#include <fmt/format.h>
#include <plyboard/player.hpp>

#include "hosting/client.hpp"
#include "record/book.hpp"
#include "search/levels.hpp"

namespace {

using namespace std::chrono_literals;
using ply::OptionKind;
using ply::PlayerFault;
using ply::hosting::Client;

ply::OptionSpecs engine_options() {
  ply::OptionSpecs specs = ply::hosting::client_options();
  std::ranges::copy(ply::limit_options(), std::back_inserter(specs));
  // Other engines count depth in their own way.
  std::ranges::find(specs, "depth", &ply::OptionSpec::name)->max = 1000;
  specs.insert(specs.end(),
               {{.name = "restart",
                 .kind = OptionKind::flag,
                 .help = "start it afresh for each game",
                 .fallback = "false"},
                {.name = "white_pov",
                 .kind = OptionKind::flag,
                 .help = "its scores are from the side of White, or whoever moves first",
                 .fallback = "false"},
                ply::book_option("an opening book to play from for it, or 'default'"),
                {.name = "book_depth",
                 .kind = OptionKind::integer,
                 .help = "the plies of a game during which the book is used",
                 .fallback = "1000"}});
  return specs;
}

ply::Score for_the_other_side(const ply::Score& score) {
  return {-score.hundredths, score.mate ? std::optional(-*score.mate) : std::nullopt};
}

class EnginePlayer final : public ply::Player {
 public:
  EnginePlayer(const ply::Options& options, const ply::Context& context)
      : log_(context.log),
        settings_(ply::hosting::read_client_settings(options, {&context.game, context.game_options},
                                                     context.folder)),
        limits_(ply::limits_from(options)),
        book_(ply::open_book(options.has("book") ? options.text("book") : "none", settings_.game)),
        book_depth_(options.has("book") ? options.integer("book_depth") : 0),
        restarts_(options.flag("restart")),
        scores_for_first_side_(options.flag("white_pov")) {
    const std::string name = "the engine " + ply::quote(options.text("command"));
    try {
      ply::located(name, [this] {
        engine_ = Client::start(settings_, log_);
        engine_->check_limits(limits_);
      });
    } catch (const PlayerFault& fault) {
      throw ply::InputError(name + " " + fault.what());
    } catch (const std::system_error& error) {
      throw ply::InputError(error.what());
    }
  }
  EnginePlayer(const EnginePlayer&) = delete;
  EnginePlayer& operator=(const EnginePlayer&) = delete;
  ~EnginePlayer() override { dismiss(); }

  void begin_game(const ply::State& state, ply::Side side, std::uint64_t seed) override {
    side_ = side;
    random_ = ply::Random(seed);
    const bool has_played = std::exchange(has_played_, true);
    if (has_played && engine_ && (restarts_ || !engine_->can_play_again())) dismiss();
    between_games([&] { engine_->new_game(state); });
    if (!engine_) restart(state);
  }

  ply::Action take_turn(const ply::Turn& turn) override {
    if (std::ssize(turn.state.history()) < book_depth_) {
      if (const std::optional<ply::Move> move = book_->pick(turn.state, random_))
        return ply::Play{*move, ply::Assessment{.from_book = true}};
    }
    if (!engine_) restart(turn.state);  // its search was stopped
    ply::Action action = during_game([&] { return engine_->take_turn(turn, limits_); });
    auto* play = std::get_if<ply::Play>(&action);
    if (scores_for_first_side_ && side_ == ply::Side::second && play != nullptr &&
        play->assessment && play->assessment->score)
      play->assessment->score = for_the_other_side(*play->assessment->score);
    return action;
  }

  bool accepts_draw(const ply::Turn& /*turn*/) override {
    return engine_ && during_game([this] { return engine_->accepts_draw(); });
  }

  void opponent_thinking(const ply::Turn& turn) override {
    if (settings_.ponders && engine_) during_game([&] { engine_->ponder(turn, limits_); });
  }

  void hear_final_outcome(const ply::State& state, const ply::Outcome& outcome) override {
    between_games([&] { engine_->hear_outcome(state, side_, outcome); });
  }

  void end_game() override {
    between_games([this] { engine_->end_game(); });
  }

 private:
  void restart(const ply::State& state) {
    std::unique_ptr<Client> fresh = Client::start(settings_, log_);
    fresh->new_game(state);
    engine_ = std::move(fresh);
  }

  void dismiss() {
    if (engine_) engine_->pipes().quits_within(300ms);
    engine_.reset();
  }

  /// An engine that fails here loses the game.
  template <class Call>
  std::invoke_result_t<Call> during_game(const Call& call) {
    try {
      return call();
    } catch (const PlayerFault&) {
      engine_.reset();
      throw;
    }
  }

  /// One that fails here gets a fresh start, and loses nothing.
  void between_games(const std::function<void()>& call) {
    try {
      if (engine_) during_game(call);
    } catch (const PlayerFault& fault) {
      log_.warn(
          fmt::format("restarting {}: it {}", settings_.command.program.string(), fault.what()));
    }
  }

  ply::Logger& log_;
  ply::hosting::ClientSettings settings_;
  ply::SearchLimits limits_;
  std::unique_ptr<ply::Book> book_;
  std::int64_t book_depth_;
  bool restarts_;
  bool scores_for_first_side_;
  std::unique_ptr<Client> engine_;  // null after a fault
  bool has_played_ = false;
  ply::Side side_ = ply::Side::first;
  ply::Random random_{0};
};

}  // namespace

PLYBOARD_PLAYER(EnginePlayer, .name = "engine",
                .help = "Hosts a UCI, UGI, XBoard, GTP or USI program", .options = engine_options())
