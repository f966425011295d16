#pragma once

#include "engine/uci_session.hpp"

namespace ply::engine {

/// An engine's side of USI, which is UCI adapted to shogi. This has the commands that differ.
class UsiSession final : public UciSession {
 public:
  using UciSession::UciSession;

 private:
  bool carry_out(const Command& command) override;

  void offer_options();
  void take_option(const Command& command);
  void start_search(protocol::Words arguments);
};

}  // namespace ply::engine
