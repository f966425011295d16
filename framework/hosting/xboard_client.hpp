#pragma once

#include "hosting/client.hpp"
#include "hosting/xboard_features.hpp"

namespace ply::hosting {

/// XBoard's protocol (CECP), in version 2 or, for an engine that names no features, version 1.
class XboardClient final : public Client {
 public:
  XboardClient(const ClientSettings& settings, Logger& log);

  void greet() override;
  void configure() override;
  void check_limits(const SearchLimits& limits) const override;
  void new_game(const State& state) override;
  void ponder(const Turn& /*turn*/, const SearchLimits& /*limits*/) override {
    pipes().read_ahead();
  }
  bool accepts_draw() override;
  void hear_outcome(const State& state, Side side, const Outcome& outcome) override;
  void end_game() override;
  bool can_play_again() const override { return features_.is_on("reuse", true); }

  const XboardFeatures& features() const { return features_; }
  /// Sends `lines`, and waits until the engine has dealt with them, as far as that can be told.
  void synchronise(const std::string& lines = {});
  /// With its line feed.
  std::string move_line(const State& state, Move move) const;

 private:
  /// What the engine has said since its last move.
  struct News {
    std::string move{};
    Assessment assessment{};
    std::string claim{};    ///< the line in which it gave the game a result
    std::string refused{};  ///< a legal move that it would not take
    bool resigns = false;
    bool offers_draw = false;
  };

  Action think(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) override;
  void await_features();
  void hear(std::string_view line);

  // These three give the lines to send, and note what those will do to the engine.
  std::string start_over();
  std::string catch_up(const State& state);
  std::string tell_time(const Turn& turn, const SearchLimits& limits);

  /// Throws PlayerFault for a result that it claims without cause.
  bool gives_up(Side side) const;

  XboardFeatures features_;
  std::unique_ptr<State> known_;  // the game as the engine has it
  std::optional<Side> playing_;   // none in force mode
  bool has_moved_ = false;        // in this game
  bool has_limits_ = false;
  int moves_to_go_ = 0;  // at its last turn
  std::vector<std::string> moves_just_sent_;
  std::optional<Play> withheld_;  // while its offer of a draw is answered
  News news_;
  int pings_ = 0;
};

}  // namespace ply::hosting
