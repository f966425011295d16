#include "web/renderer.hpp"

#include "game/last_decision.hpp"
#include "play/stored_review.hpp"
#include "web/drawing.hpp"
#include "web/opinions.hpp"
#include "web/steps.hpp"
#include "web/tree_json.hpp"

namespace ply::web {

namespace {

Json last_move_json(const State& position) {
  const std::optional<Decision> last = last_decision(position);
  if (!last) return nullptr;
  Json move = move_json(*last->before, last->move);
  move["ply"] = last->before->history().size() + 1;
  move["side"] = side_json(last->before->to_move());
  move["labels"] = labels_json(last->before->view());
  return move;
}

Json book_json(const Book& book, const State& position) {
  const std::vector<BookMove> moves = book.moves(position);
  double total = 0;
  for (const BookMove& entry : moves) total += static_cast<double>(entry.weight);
  Json listed = Json::array();
  const std::unique_ptr<State> ahead = moves.empty() ? nullptr : position.clone();
  for (const auto& [move, weight] : moves) {
    ahead->push(move);
    const OpeningName* reached = book.name_of(*ahead);
    ahead->pop();
    listed.push_back({{"move", position.notate(move)},
                      {"token", position.token(move)},
                      {"share", static_cast<double>(weight) / total},
                      {"opening", reached != nullptr ? reached->text() : ""}});
  }
  return listed;
}

Json legal_json(const State& position) {
  Json legal = Json::array();
  for (const Move move : position.moves()) legal.push_back(move_json(position, move));
  return legal;
}

bool has_steps(const State& position) { return position.ability<ability::Steps>() != nullptr; }

}  // namespace

Renderer::Renderer(GameSetup setup)
    : setup_(std::move(setup)), book_(open_book("default", setup_)) {}

Rendering Renderer::render(const State& state, const Record& record) const {
  const PerSide<BoardPlayer> players = board_players(record, setup_.info());
  Rendering rendering{.mover = state.to_move(),
                      .result = GameResult::of(state),
                      .position = to_text(position_json(state)),
                      .book = to_text(book_json(*book_, state))};
  const std::unique_ptr<State> past = rewound(state);
  for (const Move move : state.history()) {
    rendering.plies.push_back({past->notate(move), past->chance_to_move()});
    past->push(move);
  }
  const bool is_in_play = record.result == "*" && !is_study(record);
  if (is_in_play && !rendering.result.finished() && !state.chance_to_move() &&
      players[rendering.mover].person) {
    rendering.has_choices = true;
    rendering.legal = to_text(legal_json(state));
    if (has_steps(state)) rendering.steps = to_text(next_steps_json(PartialTurn(state)));
  }
  rendering.can_undo = !is_study(record) && players.first.can_play() && players.second.can_play() &&
                       last_decision(state, {players.first.person, players.second.person});
  // The computer's opinion would give its game away.
  rendering.tree = to_text(tree_json(
      record, setup_, {is_in_play && players.first.level, is_in_play && players.second.level}));
  if (const auto reviewed = is_in_play ? std::nullopt : stored_review(record, state))
    rendering.review = to_text(review_json(state, *reviewed));
  return rendering;
}

Json Renderer::position_with_moves(const State& position) const {
  const bool is_choice = !position.outcome() && !position.chance_to_move();
  // A game in steps may have thousands of whole turns.
  Json choices = !is_choice            ? Json::array()
                 : has_steps(position) ? next_steps_json(PartialTurn(position))
                                       : legal_json(position);
  Json json = position_json(position);
  json["by_chance"] = !position.outcome() && position.chance_to_move();
  json["book"] = book_json(*book_, position);
  json["choices"] = std::move(choices);
  return json;
}

Json Renderer::position_json(const State& position) const {
  const OpeningName* opening = book_->opening_of(position);
  const std::optional<Opinion> end = Opinion::at_end(position);
  Json ids = Json::object();
  for (const auto& [name, text] : position_ids(position)) ids[name] = text;
  return {{"ply", position.history().size()},
          {"position", position.text()},
          {"ids", ids},
          {"mover", side_json(position.to_move())},
          {"view", view_json(position.view())},
          {"last", last_move_json(position)},
          {"opening", opening != nullptr ? opening->text() : ""},
          {"end", end ? opinion_json(*end) : Json(nullptr)}};
}

}  // namespace ply::web
