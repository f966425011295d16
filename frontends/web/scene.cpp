#include "web/scene.hpp"

#include <fmt/core.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "game/last_decision.hpp"
#include "web/drawing.hpp"

namespace ply::web {

namespace {

// Clock times and other commands in square brackets are for programs.
std::string comment_text(const std::vector<Note>& notes) {
  std::string text;
  for (const Note& note : notes) {
    if (note.kind != Note::Kind::glyph) text += (text.empty() ? "" : " ") + note.text;
  }
  std::string prose;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.compare(at, 2, "[%") != 0) {
      prose += text[at];
    } else if (at = text.find(']', at); at == std::string::npos) {
      break;
    }
  }
  return std::string(trim(prose));
}

Json moves_json(const Scene& scene) {
  Json moves = Json::array();
  const std::unique_ptr<State> past = rewound(*scene.state);
  for (const Move move : scene.state->history()) {
    const RecordMove& entry = scene.record.moves.at(moves.size());
    // The computer's opinion would give its game away.
    const bool secret = !scene.over() && scene.occupants[entry.side].level;
    moves.push_back({{"move", past->notate(move)},
                     {"side", side_json(entry.side)},
                     {"number", entry.number},
                     {"by_chance", past->chance_to_move()},
                     {"comment", secret ? "" : comment_text(entry.notes)}});
    past->push(move);
  }
  return moves;
}

Json seats_json(const Scene& scene) {
  Json players = Json::array();
  for (const Side side : both_sides) {
    const Occupant& occupant = scene.occupants[side];
    Json clock;
    if (const std::optional<Clock>& own = scene.clocks[side]) {
      const bool running = scene.turn_start && side == scene.state->to_move();
      const Duration left =
          own->reading().remaining - (running ? since(*scene.turn_start) : Duration{});
      clock = {{"seconds", std::max(seconds(left), 0.0)}, {"running", running}};
    }
    players.push_back({{"name", occupant.name},
                       {"type", occupant.person  ? Json("human")
                                : occupant.level ? Json("computer")
                                                 : Json(nullptr)},
                       {"level", occupant.level ? Json(*occupant.level) : Json(nullptr)},
                       {"clock", clock}});
  }
  return players;
}

// A record keeps the reason as its last comment, unless it came from elsewhere.
std::string verdict_of(const Scene& scene) {
  const GameInfo& game = scene.setup.info();
  const Record& record = scene.record;
  std::string headline = record.result == "1-0"   ? game.sides.first.name + " wins"
                         : record.result == "0-1" ? game.sides.second.name + " wins"
                                                  : "Draw";
  const std::vector<Note>& notes =
      record.moves.empty() ? record.preface : record.moves.back().notes;
  if (!notes.empty() && notes.back().text.starts_with(headline)) return notes.back().text;
  if (const std::optional<Outcome> outcome = scene.state->outcome()) {
    if (const GameResult result = GameResult::of(*outcome); result.marker() == record.result)
      return result.sentence(game);
  }
  return headline;
}

Json last_move_json(const State& position) {
  const std::optional<Decision> last = last_decision(position);
  if (!last) return nullptr;
  Json move = move_json(*last->before, last->move);
  move["ply"] = last->before->history().size() + 1;
  return move;
}

}  // namespace

bool Scene::awaits_move() const {
  return !over() && failure.empty() && !draw_offered && !state->outcome() &&
         !state->chance_to_move() && occupants[state->to_move()].person;
}

std::optional<std::size_t> Scene::plies_after_undo() const {
  if (!occupants.first.can_play() || !occupants.second.can_play()) return std::nullopt;
  const std::optional<Decision> last =
      last_decision(*state, {occupants.first.person, occupants.second.person});
  return last ? std::optional(last->before->history().size()) : std::nullopt;
}

std::unique_ptr<State> Scene::state_at(std::int64_t ply) const {
  if (ply < 0 || ply > std::ssize(state->history()))
    throw InputError(fmt::format("the ply must be from 0 to {}", state->history().size()));
  std::unique_ptr<State> past = state->clone();
  while (std::ssize(past->history()) > ply) past->pop();
  return past;
}

Json Scene::as_json() const {
  Json legal = Json::array();
  if (awaits_move()) {
    for (const Move move : state->moves()) legal.push_back(move_json(*state, move));
  }
  return {{"id", id},
          {"version", version},
          {"game", setup.info().name},
          {"players", seats_json(*this)},
          {"moves", moves_json(*this)},
          {"now", position_json(*state)},
          {"legal", std::move(legal)},
          {"can_undo", plies_after_undo().has_value()},
          {"draw_offered", draw_offered},
          {"result", record.result},
          {"reason", over() ? verdict_of(*this) : failure},
          {"review", review}};
}

Json Scene::position_json(const State& position) const {
  const OpeningName* opening = book->opening_of(position);
  return {{"ply", position.history().size()},
          {"position", position.text()},
          {"mover", side_json(position.to_move())},
          {"view", view_json(position.view())},
          {"last", last_move_json(position)},
          {"opening", opening != nullptr ? opening->text() : ""}};
}

}  // namespace ply::web
