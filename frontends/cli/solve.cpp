#include "search/solve.hpp"
#include "search/searcher_options.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/detail/tablebases.hpp>

#include "cli/game_arguments.hpp"
#include "cli/interrupts.hpp"
#include "cli/json.hpp"
#include "cli/search_arguments.hpp"
#include "cli/search_output.hpp"
#include "network/model.hpp"
#include "play/clock.hpp"
#include "terminal/text_table.hpp"

namespace ply::cli {

namespace {

SolveLimits solve_limits_from(const Options& options) {
  if (options.has("movetime") && options.has("time"))
    throw InputError("give either --movetime or --time, not both");
  SolveLimits limits{.mebibytes = static_cast<std::size_t>(options.integer("hash")),
                     .threads = static_cast<int>(options.integer("threads")),
                     .every_move = options.flag("all"),
                     .by_proof_numbers = options.text("method") == "proof-number"};
  if (options.has("movetime")) limits.time = std::chrono::milliseconds(options.integer("movetime"));
  if (options.has("time")) {
    limits.time =
        std::chrono::duration_cast<Duration>(std::chrono::duration<double>(options.number("time")));
  }
  return limits;
}

std::string count_plies(int plies) {
  return fmt::format("{} {}", plies, plies == 1 ? "ply" : "plies");
}

std::string describe_work(const Solution& solution) {
  return fmt::format("{} nodes in {:.3f} s", solution.nodes, seconds(solution.elapsed));
}

std::string describe_value(const State& state, const Solution& solution) {
  if (const std::optional<Outcome> outcome = state.outcome())
    return fmt::format("the game is over: {}", outcome->reason);
  if (solution.verdict == Verdict::unknown) {
    return solution.depth > 0 ? "no forced win within " + count_plies(solution.depth)
                              : "no forced win found so far";
  }
  if (solution.verdict == Verdict::draw) return "neither side can force a win";
  const Side winner =
      solution.verdict == Verdict::win ? state.to_move() : opponent(state.to_move());
  return fmt::format("{} wins{}", state.game().info().sides[winner].name,
                     solution.plies ? " in " + count_plies(*solution.plies) : "");
}

std::string describe_progress(const State& state, const Solution& so_far) {
  const auto [least, most] = so_far.margins;
  if (least && most) return fmt::format("the margin is from {:+g} to {:+g}", *least, *most);
  if (least) return fmt::format("the margin is at least {:+g}", *least);
  if (most) return fmt::format("the margin is at most {:+g}", *most);
  return describe_value(state, so_far);
}

std::string as_text(const State& state, const Solution& solution) {
  std::string text =
      fmt::format("Value for {}: {} ({})\n", state.game().info().sides[state.to_move()].name,
                  name_of(solution.verdict), describe_value(state, solution));
  if (solution.margin) text += fmt::format("Margin: {:+g}\n", *solution.margin);
  if (solution.move) text += fmt::format("Best move: {}\n", state.notate(*solution.move));
  text += table_text(solution.table);
  terminal::Rows rows;
  for (const auto& [move, value] : solution.moves) {
    rows.push_back({state.notate(move), std::string(name_of(value.verdict)),
                    value.margin  ? fmt::format("{:+g}", *value.margin)
                    : value.plies ? "in " + count_plies(*value.plies)
                                  : ""});
  }
  if (!rows.empty()) text += terminal::align_columns(rows, "llr", "  ");
  return text + describe_work(solution) + '\n';
}

Json exact_value_json(const State& state, const ExactValue& value, std::optional<Move> move) {
  return {{"value", name_of(value.verdict)},
          {"plies", or_null(value.plies)},
          {"margin", number_or_null(value.margin)},
          {"move", move ? Json(state.notate(*move)) : Json(nullptr)},
          {"token", move ? Json(state.token(*move)) : Json(nullptr)}};
}

Json as_json(const State& state, const Solution& solution, bool lists_moves) {
  Json document = exact_value_json(state, solution, solution.move);
  document.update({{"table", table_json(solution.table)},
                   {"nodes", solution.nodes},
                   {"seconds", seconds(solution.elapsed)}});
  if (lists_moves) document["moves"] = Json::array();
  for (const auto& [move, value] : solution.moves)
    document["moves"].push_back(exact_value_json(state, value, move));
  return document;
}

ExitStatus run_solve(const Invocation& call) {
  const std::unique_ptr<State> state = position_from(call);
  const std::unique_ptr<detail::Tablebases> tables = tablebases_from(call, state->game());
  for (const std::string& warning : tables ? tables->warnings : Warnings()) call.log.warn(warning);
  const Model model(weights_from(call), state->game());
  SolveLimits limits = solve_limits_from(call.options);
  limits.network = model.network_for(*state);
  limits.tablebases = tables.get();
  const StopOnInterrupt stop;
  terminal::Output progress(stderr);
  std::string last_shown;
  const auto show = [&](const Solution& so_far) {
    const std::string known = describe_progress(*state, so_far);
    const std::string line = fmt::format("Solving: {}; {}", known, describe_work(so_far));
    if (progress.is_terminal()) {
      progress.show_status(line);
    } else if (known != last_shown) {
      progress.print(line + '\n');
    }
    last_shown = known;
  };
  const Solution solution = solve(*state, limits, stop.token(), show);
  progress.clear_status();
  if (call.json()) {
    print_json(call.out, as_json(*state, solution, limits.every_move));
  } else {
    call.out.print(as_text(*state, solution));
  }
  return done;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .help = "Find the exact value of a position in a game without dice",
          .operands = {game_operand(), moves_operand()},
          .flags = game_flags(
              {{{.name = "movetime",
                 .kind = OptionKind::integer,
                 .help = "Answer 'unknown' after this many milliseconds",
                 .min = 1},
                "MS"},
               {{.name = "time",
                 .kind = OptionKind::number,
                 .help = "Answer 'unknown' after this many seconds"},
                "SECONDS"},
               {with_fallback(hash_option("The most that the solver's table may grow to"),
                              std::to_string(SolveLimits{}.mebibytes)),
                "MIB"},
               {with_fallback(threads_option("Threads that search at once"), "1"), "N"},
               {{.name = "all",
                 .kind = OptionKind::flag,
                 .help = "Also list the value of every move",
                 .fallback = "false"}},
               {{.name = "method",
                 .kind = OptionKind::choice,
                 .help = "proof-number may find a long forced win sooner, but not its length",
                 .fallback = "depth-first",
                 .choices = {"depth-first", "proof-number"}},
                "NAME"},
               {as_flag(weights_option()), "FILE"},
               {as_flag(tablebases_option()), "DIR"}}),
          .examples = "  plyboard solve " PLYBOARD_DEFAULT_GAME " f3 e5 g4 --time 10",
          .run = run_solve};
}

}  // namespace ply::cli
