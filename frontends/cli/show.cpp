#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/game_arguments.hpp"
#include "cli/json.hpp"
#include "game/move_summary.hpp"
#include "game/result.hpp"
#include "terminal/board.hpp"

namespace ply::cli {

namespace {

Json as_json(State& state, const GameResult& result, const OpeningName* opening) {
  Json legal = Json::array();
  for (const Move move : result.finished() ? MoveSpan{} : state.moves()) {
    Json entry{{"move", state.notate(move)}, {"token", state.token(move)}};
    if (state.chance_to_move()) entry["weight"] = state.chance_weight(move);
    state.push(move);
    entry["position"] = state.text();
    state.pop();
    legal.push_back(std::move(entry));
  }
  Json ids = Json::object();
  for (const auto& [name, text] : position_ids(state)) ids[name] = text;
  return {{"position", state.text()},
          {"ids", ids},
          {"result", result.marker()},
          {"points", result.points},
          {"margin", number_or_null(result.margin)},
          {"reason", result.finished() ? Json(result.reason) : Json(nullptr)},
          {"opening", opening_json(opening)},
          {"legal", legal}};
}

std::string describe_legal_moves(const State& state) {
  if (std::optional<std::string> summary = summarise_moves(state)) return std::move(*summary);
  std::vector<std::string> legal;
  for (const Move move : state.moves()) legal.push_back(state.notate(move));
  return fmt::format("{}",
                     fmt::join(legal, legal.front().find(',') == std::string::npos ? ", " : "; "));
}

std::string as_text(const State& state, const GameResult& result, const OpeningName* opening,
                    const terminal::Output& out) {
  const GameInfo& game = state.game().info();
  const terminal::BoardStyle style{.colour = out.has_colour(),
                                   .marked = terminal::cells_of_last_move(state),
                                   .letters = out.has_letters()};
  const std::string board = fmt::format(
      "{}\nPosition: {}\n{}{}", terminal::draw_board(state.view(), game, style), state.text(),
      other_ids_text(state), opening != nullptr ? "Opening: " + opening->text() + '\n' : "");
  if (result.finished())
    return fmt::format("{}{} ({})\n", board, result.sentence(game), result.marker());
  return fmt::format("{}{} to {}: {}\n", board, game.sides[state.to_move()].name,
                     state.chance_to_move() ? "roll" : "move", describe_legal_moves(state));
}

ExitStatus run_show(const Invocation& call) {
  const GameSetup game = game_from(call);
  const std::unique_ptr<State> state = after_moves(game, call.options.list("move"));
  const std::unique_ptr<Book> book = open_book("default", game);
  const OpeningName* opening = book->opening_of(*state);
  const GameResult result = GameResult::of(*state);
  if (call.json()) {
    print_json(call.out, as_json(*state, result, opening));
  } else {
    call.out.print(as_text(*state, result, opening, call.out));
  }
  return done;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .help = "Show the board after some moves, with the legal ones",
          .operands = {game_operand(), moves_operand()},
          .flags = game_flags({letters_flag()}),
          .examples = "  plyboard show " PLYBOARD_DEFAULT_GAME " e4 e5 Nf3",
          .run = run_show};
}

}  // namespace ply::cli
