#include "web/board_json.hpp"

#include <plyboard/base/text.hpp>

#include "play/move_notes.hpp"
#include "record/game_record.hpp"

namespace ply::web {

namespace {

Json moves_json(const BoardInPlay& board) {
  Json moves = Json::array();
  for (const Rendering::Ply& ply : board.now.plies) {
    const RecordMove& entry = board.record.moves.at(moves.size());
    // The computer's opinion would give its game away.
    const bool secret = !board.over() && !is_study(board.record) && board.players[entry.side].level;
    moves.push_back({{"move", ply.notation},
                     {"side", side_json(entry.side)},
                     {"number", entry.number},
                     {"by_chance", ply.by_chance},
                     {"comment", secret ? "" : without_commands(entry.notes)}});
  }
  return moves;
}

Json seats_json(const BoardInPlay& board) {
  Json seats = Json::array();
  for (const Side side : both_sides) {
    const BoardPlayer& player = board.players[side];
    Json clock;
    if (const std::optional<Clock>& own = board.clocks[side]) {
      const bool running = board.turn_start && side == board.now.mover;
      const Duration left =
          own->reading().remaining - (running ? since(*board.turn_start) : Duration{});
      clock = {{"seconds", std::max(seconds(left), 0.0)}, {"running", running}};
    }
    seats.push_back(player_json(player));
    seats.back()["clock"] = clock;
  }
  return seats;
}

// A record keeps the reason as its last comment, unless it came from elsewhere.
std::string verdict_of(const BoardInPlay& board) {
  const GameInfo& game = *board.game;
  Record record = board.record;
  if (const std::optional<Note> reason = take_reason(record, game)) return reason->text;
  std::string headline = record.result == "1-0"   ? game.sides.first.name + " wins"
                         : record.result == "0-1" ? game.sides.second.name + " wins"
                                                  : "Draw";
  const std::vector<Note>& notes =
      record.moves.empty() ? record.preface : record.moves.back().notes;
  if (record.find("Termination") != nullptr && !notes.empty() &&
      notes.back().text.starts_with(headline))
    return notes.back().text;
  if (board.now.result.marker() == record.result) return board.now.result.sentence(game);
  return headline;
}

Json tags_json(const Record& record) {
  Json tags = Json::object();
  const Tag* seed = record.find("Seed");  // it foretells the dice
  for (const Tag& tag : record.tags) {
    if (&tag != seed) tags.emplace(tag.name, tag.value);
  }
  return tags;
}

}  // namespace

Json player_json(const BoardPlayer& player) {
  return {{"name", player.name},
          {"type", player.person  ? Json("human")
                   : player.level ? Json("computer")
                                  : Json(nullptr)},
          {"level", player.level ? Json(*player.level) : Json(nullptr)},
          {"opponent", player.opponent.empty() ? Json(nullptr) : Json(player.opponent)}};
}

Json time_control_json(const TimeControl& control) {
  return {{"seconds", seconds(control.base)},
          {"increment", seconds(control.increment)},
          {"moves", control.moves}};
}

BoardInPlay board_from(Record record, const State& state, const Renderer& renderer) {
  const GameInfo& game = state.game().info();
  BoardInPlay board{
      .game = &game, .players = board_players(record, game), .now = renderer.render(state, record)};
  if (board.players.first.can_play() && board.players.second.can_play() && !is_study(record)) {
    board.clocks = record.result == "*" ? board_clocks(record, game)
                                        : final_clocks(record, game, state.to_move());
  }
  board.record = std::move(record);
  return board;
}

BoardSnapshot BoardInPlay::snapshot() const {
  const bool awaits_move = !over() && !draw_offered && !paused && now.has_choices;
  const bool is_scored = now.result.margin && now.result.marker() == record.result;
  return {
      .record = write_record(record),
      .json = {{"game", game->name},
               {"players", seats_json(*this)},
               {"can_undo", now.can_undo},
               {"study", is_study(record)},
               {"tags", tags_json(record)},
               {"draw_offered", draw_offered},
               {"paused", paused},
               {"resignation", resignation},
               {"result", record.result},
               {"margin", is_scored ? Json(*now.result.margin) : Json(nullptr)},
               {"score", is_scored ? Json(now.result.score) : Json(nullptr)},
               {"reason", over() ? verdict_of(*this) : ""}},
      .written = {{"moves", to_text(moves_json(*this))},
                  {"now", now.position},
                  {"book", now.book},
                  {"legal", awaits_move ? now.legal : "[]"},
                  {"steps", awaits_move ? now.steps : "[]"},
                  {"tree", now.tree},
                  {"review", now.review}},
      .plies = std::ssize(now.plies),
      .mover = now.mover,
      .over = over(),
      .is_study = is_study(record),
      .awaits_move = awaits_move,
      .can_undo = now.can_undo,
      .draw_offered = draw_offered,
      .paused = paused,
      .has_clock = clocks.first || clocks.second,
      .is_person = {players.first.person && !is_study(record),
                    players.second.person && !is_study(record)},
      .has_players = players.first.can_play() && players.second.can_play() && !is_study(record)};
}

}  // namespace ply::web
