#pragma once

#include "hosting/uci_client.hpp"

namespace ply::hosting {

/// USI, the form of UCI for shogi, with the additions that its GUIs have agreed on.
class UsiClient final : public UciClient {
 public:
  using UciClient::UciClient;

  void configure() override;
  void hear_outcome(const State& state, Side side, const Outcome& outcome) override;

 private:
  KeyValues implied_options() const override;
  void announce_game() override;
  Action action_for(const State& state, std::string_view best_move) const override;
};

}  // namespace ply::hosting
