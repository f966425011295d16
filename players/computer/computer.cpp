#include <thread>

#include <plyboard/player.hpp>

#include "network/model.hpp"
#include "record/book.hpp"
#include "search/levels.hpp"
#include "search/searcher_options.hpp"
#include "search/solving_searcher.hpp"
#include "search/stakes_judge.hpp"

namespace {

using ply::OptionKind;

ply::OptionSpecs computer_options() {
  ply::OptionSpecs specs{
      {.name = "level",
       .kind = OptionKind::integer,
       .help = "1, 2 and 3 look 2, 3 and 4 plies ahead; 10 is full strength",
       .max = ply::full_strength},
      {.name = "searcher", .help = "alphabeta by default, or mcts with no evaluation and no depth"},
      {.name = "options", .kind = OptionKind::map, .help = "the searcher's own options"},
      ply::threads_option("threads that search at once"),
      ply::hash_option("the searcher's memory, in MiB"),
      {.name = "ponder",
       .kind = OptionKind::flag,
       .help = "think on the opponent's time",
       .fallback = "false"},
      {.name = "solver",
       .kind = OptionKind::flag,
       .help = "play exactly once the end is within reach; on unless a searcher is named"},
      {.name = "variety",
       .kind = OptionKind::integer,
       .help =
           "hundredths by which a move may fall short of the best, for a change; on against people",
       .max = 1000,
       .choices = {"true", "false"}},
      {.name = "contempt",
       .kind = OptionKind::integer,
       .help = "hundredths by which a draw is worse than a level game",
       .fallback = "0",
       .min = -1000,
       .max = 1000},
      {.name = "findings",
       .kind = OptionKind::integer,
       .help = "positions from inside each search to report, for a training run",
       .max = 1000,
       .advanced = true},
      ply::weights_option(),
      ply::tablebases_option(),
      ply::book_option("an opening book, 'none', or 'default' as is usual outside batches")};
  const ply::OptionSpecs limits = ply::limit_options();
  specs.insert(specs.begin() + 1, limits.begin(), limits.end());
  return specs;
}

std::unique_ptr<ply::Searcher> make_searcher(const ply::Options& options,
                                             const ply::Context& context) {
  if (options.has("weights"))
    ply::check_weights(options.text("weights"), {&context.game, context.game_options});
  ply::KeyValues own = options.map("options");
  for (const char* key : {"threads", "hash", "weights", "tablebases"}) {
    if (options.has(key)) own.emplace_back(key, options.text(key));
  }
  std::unique_ptr<ply::Searcher> searcher = context.searchers.create(
      options.has("searcher") ? options.text("searcher") : "", context.game, own);
  for (const std::string& warning :
       ply::tablebase_warnings(context.game, own, &context.game_options))
    context.log.warn(warning);
  if (options.has("solver") ? !options.flag("solver") : options.has("searcher")) return searcher;
  return ply::with_solver(std::move(searcher), own);
}

std::unique_ptr<ply::Book> make_book(const ply::Options& options, const ply::Context& context) {
  const std::string usual = context.console != nullptr ? "default" : "none";
  return ply::open_book(options.has("book") ? options.text("book") : usual,
                        {&context.game, context.game_options});
}

int variety_from(const ply::Options& options, const ply::Context& context) {
  // With dice, no two games are alike as it is.
  const std::string usual = context.against_person && !context.game.has_chance() ? "true" : "false";
  const std::string& wanted = options.has("variety") ? options.text("variety") : usual;
  if (wanted == "false") return 0;
  const int slight = context.game.has_chance() ? 2 : context.game.info().winning_lead / 20;
  return wanted == "true" ? slight : static_cast<int>(options.integer("variety"));
}

class Computer final : public ply::Player {
 public:
  Computer(const ply::Options& options, const ply::Context& context)
      : searcher_(make_searcher(options, context)),
        book_(make_book(options, context)),
        limits_(ply::limits_from(options)),
        level_(options.has("level") ? static_cast<int>(options.integer("level"))
                                    : ply::full_strength),
        ponders_(options.flag("ponder")),
        weights_(options.has("weights") ? options.text("weights") : "default") {
    limits_.contempt = static_cast<int>(options.integer("contempt"));
    limits_.variety = variety_from(options, context);
    if (options.has("findings")) limits_.findings = options.integer("findings");
  }

  void begin_game(const ply::State& /*state*/, ply::Side /*side*/, std::uint64_t seed) override {
    stop_pondering();
    searcher_->reset(seed);
    random_ = ply::Random(seed);
  }

  ply::Action take_turn(const ply::Turn& turn) override {
    stop_pondering();
    if (const std::optional<ply::Move> move = book_->pick(turn.state, random_))
      return ply::Play{*move, ply::Assessment{.from_book = true}};
    ply::SearchLimits limits = limits_;
    ply::limit_to_level(limits, level_, turn.state, random_);
    limits.clock = turn.clocks[turn.state.to_move()];
    ply::ensure_limited(limits);
    // A forced move is searched only so far as to have a score to report.
    if (turn.state.moves().size() == 1 && !limits.depth) {
      limits.depth = depth_for_a_score;
      limits.simulations = simulations_for_a_score;
    }
    ply::SearchReport report = searcher_->search(turn.state, limits, turn.stop, turn.thinking);
    // A searcher's last word on its progress may be about a move that it has since dropped.
    if (turn.thinking) turn.thinking(report);
    const ply::Line& best = report.lines.front();
    return ply::Play{best.moves.front(), ply::Assessment{.score = best.score,
                                                         .depth = report.depth,
                                                         .bound = best.at_least,
                                                         .selective_depth = report.selective_depth,
                                                         .nodes = report.nodes,
                                                         .findings = std::move(report.findings)}};
  }

  bool accepts_draw(const ply::Turn& turn) override {
    stop_pondering();
    ply::SearchLimits glance = limits_for_opponent(turn.state);
    glance.nodes = std::min<std::uint64_t>(glance.nodes.value_or(UINT64_MAX), 200'000);
    glance.movetime = std::chrono::seconds(1);  // for a searcher whose every node is a whole game
    const int own =
        -searcher_->search(turn.state, glance, turn.stop, {}).lines.front().score.hundredths;
    const int draw = -limits_.contempt;
    // Exactly a draw's score is nearly always a draw that the search has seen to its end.
    return own == draw || own <= draw - turn.state.game().info().winning_lead / 6;
  }

  bool accepts_resignation(const ply::Turn& turn, ply::Side loser, int grade) override {
    // Less than this would not be worth keeping a person at the board for.
    constexpr double trifle = 0.01;
    const std::unique_ptr<ply::State> state = turn.state.clone();
    ply::StakesJudge judge(*state, weights_);
    const double playing_on = state->chance_to_move() ? judge.every_roll(*state).mean.worth
                                                      : judge.best_move(*state).prospects.worth;
    const ply::Side own = opponent(loser);
    const ply::EquityScale scale = judge.stakes().scale(*state);
    return scale.equity(judge.stakes().worth_of_win(*state, own, grade), own) + trifle >=
           scale.equity(playing_on, own);
  }

  // Whatever the opponent then plays, the searcher has already looked at it.
  void opponent_thinking(const ply::Turn& turn) override {
    stop_pondering();
    if (!ponders_) return;
    pondering_ = std::jthread(
        [this, state = turn.state.clone(), limits = limits_for_opponent(turn.state)](
            const std::stop_token& stop) { searcher_->search(*state, limits, stop, {}); });
  }

  void end_game() override { stop_pondering(); }

 private:
  static constexpr int depth_for_a_score = 4;
  static constexpr int simulations_for_a_score = 100;

  ply::SearchLimits limits_for_opponent(const ply::State& state) const {
    ply::SearchLimits limits{
        .depth = limits_.depth, .nodes = limits_.nodes, .contempt = -limits_.contempt};
    ply::Random unused(0);
    ply::limit_to_level(limits, std::max(level_, 1), state, unused);
    limits.attention.reset();
    return limits;
  }

  void stop_pondering() { pondering_ = {}; }

  std::unique_ptr<ply::Searcher> searcher_;
  std::unique_ptr<ply::Book> book_;
  ply::Random random_{0};
  ply::SearchLimits limits_;
  int level_;
  bool ponders_;
  std::string weights_;
  std::jthread pondering_;
};

}  // namespace

PLYBOARD_PLAYER(Computer, .name = "computer",
                .help = "Searches for its moves; C0 to C10 are its levels",
                .options = computer_options())
