#pragma once

#include <set>

#include "hosting/client.hpp"

namespace ply::hosting {

/// Version 2 of the Go Text Protocol.
class GtpClient final : public Client {
 public:
  GtpClient(const ClientSettings& settings, Logger& log) : Client(settings, log) {}

  void greet() override;
  void configure() override;
  void check_limits(const SearchLimits& limits) const override;
  void new_game(const State& state) override;

  struct Response {
    bool succeeded = false;
    std::string id{};
    std::string text{};  ///< with a space for each line feed
  };
  /// For a command that needs no search.
  Response ask(const std::string& command);
  bool knows(std::string_view command) const { return commands_.contains(command); }

 private:
  void complete_limits(SearchLimits& limits, bool has_clock) const override;
  Action think(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) override;

  Response ask(const std::string& command, const WaitLimit& wait);
  /// Gives the response's text. Throws PlayerFault if the engine refuses.
  std::string order(const std::string& command, const WaitLimit& wait);
  /// Throws InputError if it refuses.
  void set(const std::string& command);

  std::vector<std::string> set_up_commands(const State& start) const;
  void start_over(const WaitLimit& wait);
  void catch_up(const State& state, const WaitLimit& wait);
  void tell_time(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait);
  std::string generate_move(std::string_view colour, const WaitLimit& wait);

  std::set<std::string, std::less<>> commands_;
  std::vector<std::string> set_up_;  // the commands that follow `clear_board`
  std::unique_ptr<State> known_;     // the game as the engine has it
  bool has_time_settings_ = false;
};

}  // namespace ply::hosting
