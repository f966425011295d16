#pragma once

#include "game/partial_turn.hpp"
#include "play/observer.hpp"
#include "play/opening_namer.hpp"
#include "terminal/board.hpp"
#include "terminal/output.hpp"

namespace ply::terminal {

/// Shows a game as it is played.
class Screen final : public Observer {
 public:
  Screen(Output& out, const OpeningNamer& openings)
      : out_(out),
        openings_(openings),
        style_{.colour = out.has_colour(), .letters = out.has_letters()} {}

  void flip();
  void rename(Side side, std::string name) { names_[side] = std::move(name); }
  /// See GameConsole.
  void show_steps(const PartialTurn& turn);

  void game_opened(const State& state, const PerSide<Seat>& seats) override;
  void board_changed(const State& state, const Clocks& clocks) override;
  void thinking(const State& state, const SearchReport& report) override;
  void move_played(const State& before, const PlayedMove& played) override;
  void taken_back(const State& after, int plies) override;
  void redone(const State& after, int plies) override;
  void remark(std::string_view text) override;
  void game_ended(const State& state, const GameResult& result) override;

 private:
  void draw();
  std::string name_plate(Side side) const;

  Output& out_;
  const OpeningNamer& openings_;
  const OpeningName* opening_ = nullptr;  // as last shown
  BoardStyle style_;
  const State* state_ = nullptr;
  std::optional<View> mid_turn_;  // shown in place of the state's own view
  PerSide<std::string> names_;
  PerSide<bool> is_person_;
  Clocks clocks_;
  std::string last_line_;  // of the search under way
  Move last_line_start_{};
};

/// "depth 7  score +0.35  line e4 e5 Nf3", with at most `plies` moves.
std::string describe_search(const State& state, const SearchReport& report, std::size_t plies);

}  // namespace ply::terminal
