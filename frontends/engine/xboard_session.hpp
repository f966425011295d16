#pragma once

#include "engine/session.hpp"
#include "engine/xboard_clock.hpp"
#include "protocol/dialect.hpp"

namespace ply::engine {

/// An engine's side of XBoard's protocol, CECP 2. Here the engine keeps the game and decides for
/// itself when to search, so the end of a search changes the session, as a command does. Both hold
/// one lock while they do.
class XboardSession final : public Session {
 public:
  XboardSession(Core& core, protocol::Dialect dialect);
  XboardSession(const XboardSession&) = delete;
  XboardSession& operator=(const XboardSession&) = delete;
  ~XboardSession() override;

  bool obey(const HostLine& line) override;
  void finish() override;

 private:
  enum class Activity { idle, thinking, pondering, analysing };

  /// What `.` tells of the search under way.
  struct Status {
    Instant start = std::chrono::steady_clock::now();
    std::uint64_t nodes = 0;
    int depth = 0;
    int move_number = 0;
    std::optional<Move> move{};
  };

  /// Takes the text after the command's name.
  using Handler = void (*)(XboardSession&, std::string_view);
  static Handler handler_of(std::string_view name);
  void carry_out(std::string_view text);

  // The commands, in xboard_session.cpp.
  void new_game();
  void set_variant(std::string_view name);
  void set_board(std::string_view position);
  void play_side(std::optional<Side> side);
  void go();
  void take_move(std::string_view text);
  void take_back(std::size_t plies);
  void set_analysis(bool is_on);
  void set_excluded(std::string_view text, bool is_excluded);
  void set_option(std::string_view assignment);
  void change_option(const std::string& name, std::string_view value);
  void set_table_path(std::string_view text);
  void ping(std::string_view number);
  void consider_draw();
  void hint();
  void show_book();
  void show_status();
  void set_state(std::unique_ptr<State> state);
  State& state();
  std::size_t plies() const { return state_ ? state_->history().size() : 0; }

  // The searches, in xboard_search.cpp.
  void carry_on();
  void think();
  void ponder();
  void analyse();
  void launch(Activity activity, SearchJob::Request request);
  void hear_report(const State& state, const SearchReport& report);
  void conclude(MoveSpan line);
  void make_move(MoveSpan line);
  void claim_result();
  void move_now();
  void abandon_search();

  Core& core_;
  const protocol::Dialect dialect_;
  std::mutex mutex_;
  std::condition_variable_any search_ended_;

  std::unique_ptr<State> state_;  // null after a position that could not be read
  XboardClock clock_;
  std::optional<Side> own_side_ = Side::second;  // none in force mode
  bool analyses_ = false;
  bool ponders_ = false;
  bool posts_ = false;
  std::vector<Move> excluded_;

  Activity activity_ = Activity::idle;
  bool is_abandoning_ = false;
  Status status_;
  std::optional<Move> expected_;    // in the present position
  std::optional<Score> own_score_;  // when it last thought
  std::vector<std::string> pongs_;  // that must wait for its move
};

}  // namespace ply::engine
