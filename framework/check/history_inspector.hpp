#pragma once

#include <array>
#include <map>

#include "check/checked_game.hpp"

namespace ply {

/// Looks for mistakes that show only against the earlier positions of a line.
class HistoryInspector {
 public:
  explicit HistoryInspector(const CheckedGame& game) : game_(game) {}

  void follow(const State& state);
  MaybeMistake inspect(State& state);

 private:
  /// What has been seen of the games that end for one reason.
  struct Ending {
    bool needs_no_repetition = false;
    int on_repetitions = 0;
    int fewest_occurrences = INT32_MAX;
  };

  /// A move and the reply to it, each with the cells of its path.
  using Outing = std::array<std::pair<Move, std::vector<int>>, 2>;

  MaybeMistake check_can_win(const State& state) const;
  MaybeMistake check_superko(State& state) const;
  MaybeMistake check_occurrences(const State& state);
  MaybeMistake play_cycles(State& state);
  std::vector<Move> find_cycle(State& state, int moves_each);
  std::optional<Outing> go_out(State& state);
  bool come_back(State& state, const Outing& outing) const;
  bool is_a_sides_turn(const State& state) const;
  void note_ending(const State& state, const Outcome& outcome, int occurrences);
  int occurrences_of(std::uint64_t hash) const;

  const CheckedGame& game_;
  bool has_repetition_ = game_.has("repetition");
  std::vector<std::uint64_t> hashes_;  // of the line's positions, with the current one
  std::map<std::string, Ending, std::less<>> endings_;
  Random random_{5};
};

}  // namespace ply
