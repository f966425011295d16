#pragma once

#include <functional>
#include <vector>

#include "play/action_queue.hpp"
#include "play/observer.hpp"

namespace ply {

/// All that a game needs besides its position.
struct LoopSetup {
  PerSide<Seat> seats{};
  std::vector<Observer*> observers{};
  std::uint64_t dice_seed = 0;
  std::stop_token stop{};
  /// Brings actions from either side at any time. One that comes during a Player's turn stops that
  /// call, and the player is asked again if the turn is still its own. May be null.
  ActionQueue* actions = nullptr;
  bool allow_take_backs = true;
  /// Asked before each turn; may end a game that the rules have not ended.
  std::function<std::optional<GameResult>(const State&)> adjudicate{};
  /// The clocks to go on with after a take-back; without it, those of the moment of that move.
  std::function<Clocks()> earlier_clocks{};
};

/// Runs one game, or the games of one match, for every front end and for batches. It owns the
/// clocks, rolls the dice and checks each move. It prints nothing: it tells the observers.
class GameLoop {
 public:
  GameLoop(State& state, LoopSetup setup);

  /// A PlayerFault loses the game; any other exception passes through. A take-back that is
  /// posted beforehand reopens a game that the rules have ended.
  GameResult run();

 private:
  void open_game();
  void seat_players();
  void show_board();
  bool finished();
  void take_turn();
  void begin_next_game();
  GameResult announce_result();

  /// Whether there was one.
  bool carry_out_posted();
  bool is_held() const;
  void wait_while_held();
  void roll_dice();
  void ask_about_draw();
  void ask_mover();
  /// None if an action was posted meanwhile, or the player has failed.
  std::optional<Action> ask_player(Player& player, Turn turn);

  void carry_out(Side side, const Play& play);
  void carry_out(Side side, Resign resign);
  void carry_out(Side side, AnswerResignation answer);
  void carry_out(Side side, OfferDraw offer);
  void carry_out(Side side, AnswerDraw answer);
  void carry_out(Side side, AgreeDraw agreement);
  void carry_out(Side side, TakeBack request);
  void carry_out(Side side, Redo request);
  void carry_out(Side side, const Leave& leave);
  void carry_out(Side /*side*/, Pause /*pause*/) { paused_ = true; }
  void carry_out(Side /*side*/, Resume /*resume*/) { paused_ = false; }
  bool is_accepted(Resignation offer);
  void accept(Resignation offer);
  void remark_on_refusal(Resignation offer);
  void make_move(const PlayedMove& played);

  Turn current_turn() const;
  void guarded(Side side, const std::function<void(Player&)>& call);
  void forfeit(Side side, Ending ending, std::string_view cause);
  const std::string& name_of_side(Side side) const { return state_.game().info().sides[side].name; }

  template <class... Parameters, class... Arguments>
  void notify(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (Observer* observer : setup_.observers) (observer->*event)(arguments...);
  }

  State& state_;
  LoopSetup setup_;
  Clocks clocks_;
  std::vector<Clocks> clocks_before_;  // each move made in this loop
  /// How the game stood before a take-back.
  struct TakenBack {
    std::vector<Move> moves{};
    Clocks clocks{};
    std::vector<Clocks> clocks_before{};
    std::uint64_t rolls = 0;
  };
  std::vector<TakenBack> taken_back_;  // since the last move
  /// Starts afresh with each new position.
  struct ThisTurn {
    bool begun = false;
    Duration spent{};
    PerSide<bool> has_offered_draw{};
    std::optional<Resignation> resignation{};  ///< that awaits a posted answer
  } turn_;
  std::optional<Side> draw_offered_by_;  // until it is answered
  bool paused_ = false;
  std::uint64_t rolls_ = 0;
  std::optional<GameResult> result_;
};

/// A fallen flag loses, unless the opponent could never win.
GameResult flag_fall(const GameInfo& game, Side flagged, bool opponent_can_win);

}  // namespace ply
