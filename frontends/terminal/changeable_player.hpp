#pragma once

#include "play/forwarding_player.hpp"
#include "play/player_setup.hpp"

namespace ply::terminal {

/// A player whose options can be changed between its turns. It is then made afresh.
class ChangeablePlayer final : public ForwardingPlayer {
 public:
  /// Throws InputError.
  ChangeablePlayer(PlayerSetup& setup, Context context)
      : setup_(setup), context_(std::move(context)), player_(setup.create(context_)) {}

  const PlayerSetup& setup() const { return setup_; }

  /// During a game. Throws InputError, and is then as it was.
  void change(PlayerSetup changed) {
    std::unique_ptr<Player> next = changed.create(context_);
    next->begin_game(*state_, side_, seed_);
    std::exchange(player_, std::move(next))->end_game();
    setup_ = std::move(changed);
  }

  void begin_game(const State& state, Side side, std::uint64_t seed) override {
    state_ = &state, side_ = side, seed_ = seed;
    player_->begin_game(state, side, seed);
  }

 private:
  Player& player() override { return *player_; }

  PlayerSetup& setup_;
  Context context_;
  std::unique_ptr<Player> player_;
  const State* state_ = nullptr;  // the loop's own
  Side side_ = Side::first;
  std::uint64_t seed_ = 0;
};

}  // namespace ply::terminal
