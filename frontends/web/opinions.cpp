#include "web/opinions.hpp"

#include <algorithm>

#include <plyboard/abilities/stakes.hpp>

#include "play/performance.hpp"
#include "web/drawing.hpp"

namespace ply::web {

Json opinion_json(const Opinion& opinion) {
  return {{"score", opinion.text}, {"advantage", opinion.advantage}};
}

Json line_json(const State& position, const Line& line) {
  constexpr std::size_t plies_shown = 12;
  Json found = move_json(position, line.moves.front());
  found.update(opinion_json(Opinion::of(line.score, position.to_move(), position)));
  found["pv"] =
      notate_line(position, MoveSpan(line.moves).first(std::min(plies_shown, line.moves.size())));
  return found;
}

Json reviewed_json(const State& before, const ReviewedMove& reviewed) {
  Json found = opinion_json(Opinion::of(reviewed.score, before.to_move(), before));
  found.update({{"ply", reviewed.ply + 1},
                {"judgement", name_of(reviewed.judgement)},
                {"best", line_json(before, reviewed.best)}});
  return found;
}

Json review_json(const State& game, std::span<const ReviewedMove> moves) {
  Json review{{"moves", Json::array()}, {"done", true}, {"scores", Json::array()}};
  const std::unique_ptr<State> before = rewound(game);
  for (const ReviewedMove& reviewed : moves) {
    play_up_to(reviewed.ply, game, *before);
    if (!reviewed.in_book) review["moves"].push_back(reviewed_json(*before, reviewed));
  }
  const ReviewSummary summary = summarise_review(game, moves);
  for (const Opinion& opinion : summary.after_plies)
    review["scores"].push_back(opinion_json(opinion));
  for (const Side side : both_sides) {
    const std::optional<double>& accuracy = summary.accuracy[side];
    review["accuracy"].push_back(accuracy ? Json(*accuracy) : Json(nullptr));
  }
  if (game.ability<ability::Stakes>() == nullptr) return review;
  const PerSide<Performance> sides = Performance::of(game, moves);
  review["performance"] = Json::array({sides.first.json<Json>(), sides.second.json<Json>()});
  return review;
}

}  // namespace ply::web
