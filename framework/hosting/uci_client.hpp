#pragma once

#include "hosting/client.hpp"
#include "hosting/position_command.hpp"
#include "protocol/messages.hpp"

namespace ply::hosting {

/// UCI, and UGI, which differs from it only in some words.
class UciClient : public Client {
 public:
  UciClient(const ClientSettings& settings, Logger& log);

  void greet() override;
  void configure() override;
  void new_game(const State& state) override;
  void ponder(const Turn& turn, const SearchLimits& limits) override;
  void end_game() override;

  const std::vector<protocol::EngineOption>& options() const { return offered_; }
  /// Null if the engine has no such option.
  const protocol::EngineOption* offered(std::string_view name) const;
  /// Sends `lines` and `isready`, and waits for the answer.
  void synchronise(const std::string& lines = {});
  /// The line, with its line feed, for a position of the current game.
  std::string position_line(const State& state) { return position_->for_state(state) + '\n'; }

 protected:
  /// Lets the user set an option that the protocol defines, even if the engine does not list it.
  void assume_option(protocol::EngineOption option);
  /// What is set before the user's own options.
  virtual KeyValues implied_options() const;
  virtual void announce_game();
  virtual Action action_for(const State& state, std::string_view best_move) const;

 private:
  Action think(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) override;
  void exchange(const std::string& lines, std::string_view reply);
  void request_search(const State& state, const protocol::Go& go, const WaitLimit& wait);
  /// Reads up to `bestmove`, whose moves it keeps.
  Assessment await_best_move(const WaitLimit& wait);
  void stop_pondering(const WaitLimit& wait);

  const protocol::Vocabulary& vocabulary_;
  std::vector<protocol::EngineOption> offered_;
  std::optional<PositionCommand> position_;
  std::string request_;
  std::string best_move_;
  std::string expected_reply_;       // to best_move_; may be empty
  std::size_t reply_is_due_at_ = 0;  // the length of the history
  std::unique_ptr<State> pondered_;  // null unless the engine is pondering
};

}  // namespace ply::hosting
