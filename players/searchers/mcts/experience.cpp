#include "experience.hpp"

namespace mcts {

Experience::Experience(int draws, bool keeps_replies)
    : guide_{.draws = draws}, keeps_replies_(keeps_replies) {}

void Experience::learn(std::span<const PlayoutMove> moves, double result) {
  // Older games fade, as they came from other positions.
  constexpr float rate = 0.01F;
  const auto surprise = static_cast<float>(result - usual_result_);
  usual_result_ += rate * surprise;
  for (const auto [move, side] : moves) {
    float& merit = guide_.merits[PlayoutGuide::slot_of(move, side)];
    merit += rate * ((side == ply::Side::first ? surprise : -surprise) - merit);
  }
  if (keeps_replies_ && result != 0)
    learn_replies(moves, result > 0 ? ply::Side::first : ply::Side::second);
}

void Experience::learn_replies(std::span<const PlayoutMove> moves, ply::Side winner) {
  for (std::size_t at = 1; at < moves.size(); ++at) {
    ply::Move& reply =
        guide_.replies[PlayoutGuide::slot_of(moves[at - 1].move, moves[at - 1].side)];
    if (moves[at].side == winner) {
      reply = moves[at].move;
    } else if (reply == moves[at].move) {
      reply = ply::null_move;
    }
  }
}

void Experience::forget() {
  std::ranges::fill(guide_.merits, 0);
  std::ranges::fill(guide_.replies, ply::null_move);
  usual_result_ = 0;
}

void LaterMoves::clear() {
  if (++mark_ != 0) return;
  std::ranges::fill(marks_, 0);
  mark_ = 1;
}

}  // namespace mcts
