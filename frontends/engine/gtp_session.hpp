#pragma once

#include "engine/gtp_clock.hpp"
#include "engine/gtp_game.hpp"
#include "engine/session.hpp"

namespace ply::engine {

/// An engine's side of the Go Text Protocol, version 2. Each command gets one response before the
/// next is read.
class GtpSession final : public Session {
 public:
  GtpSession(Core& core, protocol::Dialect dialect);

  /// Whether it is one for any game.
  static bool is_command(std::string_view word);
  /// The response with which `line` fails, without its last line feed.
  static std::string refusal(std::string_view line, std::string_view cause);

  bool obey(const HostLine& line) override;
  void finish() override {}

 private:
  using Words = protocol::Words;
  /// Returns the response. An InputError is a failure, and its text the protocol's error message.
  using Handler = std::string (*)(GtpSession&, Words);
  struct Command {
    std::string_view name;
    std::size_t least_arguments;
    Handler handler;
    bool (*is_offered)(const GtpSession&) = nullptr;  ///< null for every game
  };

  static std::span<const Command> commands();
  const Command* find(std::string_view name) const;

  std::string list_commands() const;
  std::string set_board_size(std::string_view text);
  std::string clear_board();
  std::string set_komi(std::string_view text);
  std::string play(Words arguments);
  std::string generate_move(Side side, bool plays);
  std::string undo();
  std::string set_time(Words arguments);
  std::string set_time_left(Words arguments);
  std::string final_score() const;
  std::string final_status_list(std::string_view status) const;
  std::string show_board() const;
  std::string place_fixed_handicap(std::string_view count);
  std::string place_free_handicap(std::string_view count);
  std::string set_handicap(const std::vector<std::string>& vertices);
  std::string load_record(Words arguments);
  std::string set_position(Words position);
  std::string set_game(Words name);
  std::string set_option(Words assignment);

  Side side_of(std::string_view colour) const;
  void require_empty_board() const;
  std::string choose_move(const State& state, SearchLimits limits);

  Core& core_;
  const protocol::Dialect dialect_;
  GtpGame game_;
  GtpClock clock_;
};

}  // namespace ply::engine
