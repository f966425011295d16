#include <fmt/format.h>

#include "cli/game_arguments.hpp"
#include "cli/json.hpp"
#include "play/clock.hpp"

namespace ply::cli {

namespace {

ExitStatus run_perft(const Invocation& call) {
  const std::unique_ptr<State> state = position_from(call);
  const auto depth = static_cast<int>(call.options.integer("depth"));
  const bool divides = call.options.flag("divide") && depth > 0;

  const Instant start = std::chrono::steady_clock::now();
  std::uint64_t nodes = divides ? 0 : state->perft(depth);
  Json branches = Json::array();
  for (const Move move : divides ? state->moves() : MoveSpan{}) {
    state->push(move);
    const std::uint64_t leaves = state->perft(depth - 1);
    state->pop();
    nodes += leaves;
    branches.push_back(
        {{"move", state->notate(move)}, {"token", state->token(move)}, {"nodes", leaves}});
    if (!call.json()) call.out.print(fmt::format("{}: {}\n", state->token(move), leaves));
  }
  const double taken = seconds(std::max(since(start), Duration(1)));

  if (call.json()) {
    Json document{{"depth", depth}, {"nodes", nodes}, {"seconds", taken}};
    if (divides) document["divide"] = branches;
    print_json(call.out, document);
  } else {
    call.out.print(fmt::format("{} nodes in {:.3f} s ({:.1f} M a second)\n", nodes, taken,
                               static_cast<double>(nodes) / taken / 1e6));
  }
  return done;
}

}  // namespace

Command perft_command() {
  return {.name = "perft",
          .help = "Count the move sequences of a length, ignoring draw rules",
          .operands = {game_operand(),
                       {.name = "depth",
                        .kind = OptionKind::integer,
                        .help = "Plies; a roll of the dice is one",
                        .max = 100,
                        .required = true}},
          .flags = game_flags({{{.name = "divide",
                                 .kind = OptionKind::flag,
                                 .help = "Also count by first move",
                                 .fallback = "false"}}}),
          .examples = "  plyboard perft " PLYBOARD_DEFAULT_GAME " 6",
          .run = run_perft};
}

}  // namespace ply::cli
