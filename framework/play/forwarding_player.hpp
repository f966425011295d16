#pragma once

#include <plyboard/play/player.hpp>

namespace ply {

/// Passes every call on to another player.
class ForwardingPlayer : public Player {
 public:
  void begin_game(const State& state, Side side, std::uint64_t seed) override {
    player().begin_game(state, side, seed);
  }
  Action take_turn(const Turn& turn) override { return player().take_turn(turn); }
  bool accepts_draw(const Turn& turn) override { return player().accepts_draw(turn); }
  bool accepts_resignation(const Turn& turn, Side loser, int grade) override {
    return player().accepts_resignation(turn, loser, grade);
  }
  void opponent_thinking(const Turn& turn) override { player().opponent_thinking(turn); }
  void hear_final_outcome(const State& state, const Outcome& outcome) override {
    player().hear_final_outcome(state, outcome);
  }
  void end_game() override { player().end_game(); }

 private:
  virtual Player& player() = 0;
};

}  // namespace ply
