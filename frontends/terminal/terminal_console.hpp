#pragma once

#include "play/action_queue.hpp"
#include "play/game_console.hpp"
#include "terminal/changeable_player.hpp"
#include "terminal/game_saver.hpp"
#include "terminal/line_input.hpp"
#include "terminal/muted_echo.hpp"
#include "terminal/screen.hpp"

namespace ply::terminal {

/// What a person at the terminal can do to the game that is being played there.
class TerminalConsole final : public GameConsole {
 public:
  TerminalConsole(Output& out, const GameInfo& game, Screen& screen, Recorder& recorder,
                  GameSaver& saver)
      : out_(out), game_(game), screen_(screen), recorder_(recorder), saver_(saver) {}

  /// Until the next prompt. Only a line editor shows there what was typed meanwhile.
  void hide_typing();
  ActionQueue& actions() { return actions_; }
  /// The player must outlive its game.
  void seat(Side side, ChangeablePlayer& player) { players_[side] = &player; }

  std::optional<std::string> ask(const Prompt& prompt) override;
  void say(std::string_view text) override { screen_.remark(text); }
  void flip_board() override { screen_.flip(); }
  std::string save_game(std::string_view path) override;
  void show_steps(const PartialTurn& turn) override { screen_.show_steps(turn); }
  std::string history() const override;
  void redo(Side side) override { actions_.post(side, Redo{}); }
  int level(Side side) const override;
  void set_level(Side side, int level) override;

 private:
  Output& out_;
  const GameInfo& game_;
  Screen& screen_;
  Recorder& recorder_;
  GameSaver& saver_;
  ActionQueue actions_;
  PerSide<ChangeablePlayer*> players_{};
  std::unique_ptr<LineInput> input_;
  std::optional<MutedEcho> muted_;
};

}  // namespace ply::terminal
