#include <thread>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "cli/explanation.hpp"
#include "cli/game_arguments.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"
#include "cli/search_arguments.hpp"
#include "cli/search_output.hpp"
#include "game/result.hpp"
#include "record/suite.hpp"
#include "search/levels.hpp"
#include "search/shown_score.hpp"
#include "terminal/screen.hpp"

namespace ply::cli {

namespace {

RolloutSettings rollouts_from(const Invocation& call) {
  return {.games = call.options.integer("rollouts"),
          .threads = static_cast<int>(call.options.has("threads")
                                          ? call.options.integer("threads")
                                          : std::max(std::thread::hardware_concurrency(), 1U)),
          .weights = weights_from(call)};
}

int lines_for(const State& state, const Invocation& call) {
  const auto asked = static_cast<int>(call.options.integer("lines"));
  if (detail::is_stake_decision(state)) return std::max(asked, 2);
  const bool is_for_a_person = !call.json() && call.given.find("lines") == nullptr;
  return is_for_a_person && state.ability<ability::Stakes>() != nullptr ? usual_candidates : asked;
}

bool is_over(const State& state) { return state.moves().empty(); }

/// `right` is none for a position without an answer.
std::string problem_line(const Problem& problem, const SearchReport& report,
                         std::optional<bool> right) {
  const State& state = *problem.state;
  return fmt::format("{}: {} {}\n", problem.id, state.notate(report.best_move()),
                     !right   ? shown_score(report.lines.front().score, state.game().info())
                     : *right ? "solves it"
                              : "is wrong");
}

ExitStatus run_suite(const Invocation& call, const SearchLimits& limits) {
  if (call.options.has("move") || call.options.has("position"))
    throw InputError("--suite", "a suite has its own positions; give no moves and no --position");
  const GameSetup game = game_from(call);
  const std::vector<Problem> problems = read_suite(call.options.text("suite"), game, call.log);
  // A list of positions may well have some from the ends of games, but a test cannot.
  for (const Problem& problem : problems) {
    if (problem.has_answer() || !is_over(*problem.state))
      located(problem.id, [&] { require_move_to_choose(*problem.state); });
  }
  const std::unique_ptr<Searcher> searcher = searcher_from(call, *game.game);
  const StopOnInterrupt stop;
  Json results = Json::array();
  int solved = 0;
  for (const Problem& problem : problems) {
    if (const State& state = *problem.state; is_over(state)) {
      const GameResult result = GameResult::of(state);
      results.push_back({{"id", problem.id},
                         {"move", nullptr},
                         {"solved", nullptr},
                         {"position", state.text()},
                         {"result", result.marker()}});
      if (!call.json())
        call.out.print(fmt::format("{}: {}\n", problem.id, result.sentence(game.info())));
      continue;
    }
    searcher->reset(0);
    const SearchReport report = searcher->search(*problem.state, limits, stop.token(), {});
    if (stop.token().stop_requested()) break;
    std::optional<bool> right;
    if (problem.has_answer())
      right = problem.is_solved_by(report.best_move(), report.lines.front().score.mate);
    solved += right == true ? 1 : 0;
    results.push_back({{"id", problem.id},
                       {"move", problem.state->notate(report.best_move())},
                       {"solved", or_null(right)}});
    if (!problem.has_answer()) {
      results.back()["position"] = problem.state->text();
      results.back().update(search_json(*problem.state, report, std::nullopt));
    }
    if (!call.json()) call.out.print(problem_line(problem, report, right));
  }
  if (call.json()) {
    print_json(call.out, {{"solved", solved}, {"total", results.size()}, {"problems", results}});
  } else if (problems.front().has_answer()) {
    call.out.print(fmt::format("Solved {} of {}\n", solved, results.size()));
  }
  return results.size() == problems.size() ? done : broke;
}

ExitStatus run_analyze(const Invocation& call) {
  SearchLimits limits = limits_from(call.options);
  limits.lines = static_cast<int>(call.options.integer("lines"));
  ensure_limited(limits);
  if (call.options.has("suite")) return run_suite(call, limits);

  const std::unique_ptr<State> state = position_from(call);
  require_move_to_choose(*state);
  const std::unique_ptr<Searcher> searcher = searcher_from(call, state->game());
  const std::string weights = weights_from(call);
  const bool has_stakes = state->ability<ability::Stakes>() != nullptr;
  if (call.options.has("rollouts") && !has_stakes)
    throw InputError(
        "--rollouts",
        state->game().info().name +
            " is not a game of dice and stakes, such as backgammon; try --searcher mcts");
  limits.lines = lines_for(*state, call);
  if (call.options.has("weights")) check_weights(weights, {&state->game(), state->options()});
  std::optional<Explanation> explanation;
  if (call.options.flag("explain")) explanation.emplace(*state, Model(weights, state->game()));
  const StopOnInterrupt stop;
  terminal::Output progress(stderr);
  const SearchReport report =
      searcher->search(*state, limits, stop.token(), [&](const SearchReport& so_far) {
        if (progress.is_terminal())
          progress.show_status(terminal::describe_search(*state, so_far, SIZE_MAX));
      });
  std::optional<StakesAnalysis> stakes;
  if (has_stakes) stakes = StakesAnalysis::of(*state, report, *searcher, weights);
  const bool is_whole =
      !call.options.has("rollouts") ||
      stakes->roll_out(*state, rollouts_from(call), stop.token(), [&](double done) {
        if (progress.is_terminal())
          progress.show_status(fmt::format("Rolling out: {:.0f}%", 100 * done));
      });
  progress.clear_status();
  if (!is_whole) progress.print("The rollouts were stopped, so these figures are the search's.\n");
  if (call.json()) {
    Json document = search_json(*state, report, stakes);
    if (explanation) document["evaluation"] = explanation->as_json();
    print_json(call.out, document);
  } else {
    call.out.print((explanation ? explanation->as_text() : "") +
                   search_text(*state, report, stakes));
  }
  return is_whole ? done : broke;
}

}  // namespace

Command analyze_command() {
  return {
      .name = "analyze",
      .help = "Find the best move and line; for a second, unless given a limit",
      .operands = {game_operand(), moves_operand()},
      .flags = game_flags(search_flags(
          {{{.name = "lines",
             .kind = OptionKind::integer,
             .help = "How many of the best moves to show",
             .fallback = "1",
             .min = 1,
             .max = 1000},
            "N"},
           {{.name = "rollouts",
             .kind = OptionKind::integer,
             .help = "In backgammon and the like, play each line out this many times",
             .min = 2,
             .max = 1'000'000},
            "N"},
           {{.name = "explain",
             .kind = OptionKind::flag,
             .help = "Also show the evaluation, term by term",
             .fallback = "false"}},
           {{.name = "suite",
             .kind = OptionKind::path,
             .help =
                 "Analyse each position of a file, and score it by any EPD bm, am or dm answer"},
            "FILE"}})),
      .examples = "  plyboard analyze " PLYBOARD_DEFAULT_GAME " e4 e5 --depth 8 --lines 3",
      .run = run_analyze};
}

}  // namespace ply::cli
