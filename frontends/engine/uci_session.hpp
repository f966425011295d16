#pragma once

#include "engine/session.hpp"
#include "protocol/dialect.hpp"

namespace ply::engine {

/// An engine's side of UCI or UGI; the host's greeting decides which. No command waits for a
/// search to reach its limit, so `stop`, `isready` and `quit` are always heard.
class UciSession : public Session {
 public:
  UciSession(Core& core, protocol::Dialect dialect);
  UciSession(const UciSession&) = delete;
  UciSession& operator=(const UciSession&) = delete;
  ~UciSession() override { core_.searches().stop(); }

  static bool is_command(std::string_view word);

  bool obey(const HostLine& line) override;
  void finish() override { core_.searches().finish(); }

 protected:
  struct Command {
    HostLine line;
    std::string_view name;
    protocol::Words arguments;
  };

  /// False if it is no command of this protocol.
  virtual bool carry_out(const Command& command);
  void identify();
  void set_option(std::string_view name, std::string_view value);
  void new_game(const Command& command);
  void search(const protocol::Go& go);

  Core& core() { return core_; }

 private:
  using Handler = void (UciSession::*)(const Command&);
  static Handler handler_of(std::string_view name);

  void greet(const Command& command);
  void get_ready(const Command& command);
  void read_option(const Command& command);
  void set_position(const Command& command);
  void go(const Command& command);
  void stop(const Command& command);
  void ponder_hit(const Command& command);
  void answer_query(const Command& command);
  void bench(const Command& command);
  void ignore(const Command& /*command*/) {}

  void perft(protocol::Words depth);
  SearchLimits limits_for(const protocol::Go& go);
  void report_to_host(SearchJob::Request& request);
  std::string best_move_line(State* state, MoveSpan line, bool names_reply) const;

  Core& core_;
  const protocol::Dialect dialect_;
  bool names_reply_;              // `bestmove M ponder P`, which UGI hosts cannot read
  std::unique_ptr<State> state_;  // null after a position that could not be read
};

}  // namespace ply::engine
