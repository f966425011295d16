#pragma once

#include "link.hpp"
#include "protocol/messages.hpp"

namespace engine {

/// All that it takes to bring an engine up.
struct Launch {
  CommandLine command{};
  ply::Protocol protocol = ply::Protocol::uci;
  ply::KeyValues options{};
  ply::Duration timeout{};
};

/// A host's side of UCI or UGI with one running engine. Every member may throw ply::PlayerFault,
/// after which the engine is of no more use.
class Conversation {
 public:
  /// Starts the engine, greets it and sets its options. Throws ply::InputError for a bad option.
  Conversation(const Launch& launch, ply::Logger& log);

  void new_game();

  struct Answer {
    std::string move;
    ply::Assessment assessment;
  };
  /// Sends `position` and `go` lines; none if patience ran out.
  std::optional<Answer> ask(std::string_view request, const Patience& patience);

  Link& link() { return link_; }

 private:
  using Listener = std::function<void(ply::protocol::Words)>;
  void exchange(const std::string& lines, std::string_view reply, const Patience& patience,
                const Listener& listen = {});
  Patience start_up_patience() const { return {std::chrono::steady_clock::now() + timeout_}; }

  Link link_;
  const ply::protocol::Vocabulary& vocabulary_;
  ply::Duration timeout_;
};

}  // namespace engine
