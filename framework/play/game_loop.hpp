#pragma once

#include <functional>
#include <vector>

#include "play/observer.hpp"

namespace ply {

/// All that a game needs besides its position.
struct Table {
  PerSide<Seat> seats{};
  std::vector<Observer*> observers{};
  std::uint64_t dice_seed = 0;
  std::stop_token stop{};
  bool allow_take_backs = true;
  /// Asked before each turn; may end a game that the rules have not ended.
  std::function<std::optional<GameResult>(const State&)> adjudicate{};
};

/// Runs one game, for every front end and for batches. It owns the clocks, rolls the dice and
/// checks each move. It prints nothing: it tells the observers.
class GameLoop {
 public:
  GameLoop(State& state, Table table);

  /// A PlayerFault loses the game; any other exception passes through.
  GameResult run();

 private:
  void open_game();
  void seat_players();
  void show_board();
  bool finished();
  void take_turn();
  GameResult pronounce_result();

  void roll_dice();
  Action ask_mover();
  /// Each tells whether the turn is over.
  bool carry_out(const Play& play);
  bool carry_out(Resign resign);
  bool carry_out(OfferDraw offer);
  bool carry_out(TakeBack request);
  bool carry_out(const Leave& leave);
  void make_move(const PlayedMove& played);

  Turn current_turn() const;
  void guarded(Side side, const std::function<void(Player&)>& call);
  void forfeit(Side side, Ending ending, std::string_view cause);
  const std::string& name_of_side(Side side) const { return state_.game().info().sides[side].name; }

  template <class... Parameters, class... Arguments>
  void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (Observer* observer : table_.observers) (observer->*event)(arguments...);
  }

  State& state_;
  Table table_;
  Clocks clocks_;
  std::vector<Clocks> clocks_before_;  // each move made in this loop
  Duration spent_this_turn_{};
  bool draw_offered_ = false;  // this turn
  std::uint64_t rolls_ = 0;
  std::optional<GameResult> result_;
};

/// A fallen flag loses, unless the opponent could never win.
GameResult flag_fall(const GameInfo& game, Side flagged, bool opponent_can_win);

}  // namespace ply
