#pragma once

#include <filesystem>

#include <plyboard/base/logger.hpp>

#include "game/setup.hpp"

namespace ply {

/// A position to analyse, with its answer if it is a test.
struct Problem {
  std::string id{};
  std::unique_ptr<State> state{};
  std::vector<Move> best{};   ///< any of these solves it
  std::vector<Move> avoid{};  ///< none of these does
  std::optional<int> mate{};  ///< in so many moves; negative if the mover is mated

  bool has_answer() const { return !best.empty() || !avoid.empty() || mate; }
  /// `plies_to_mate` is the end that the search foresaw.
  bool is_solved_by(Move move, std::optional<int> plies_to_mate) const;
};

/// Reads EPD: on each line a position in the game's own text, and then operations such as
/// `bm Nf3 e4; am d4; dm 3; id "one";`. If only some have answers, the others are left out,
/// with a warning. Throws InputError with file and line.
std::vector<Problem> read_suite(const std::filesystem::path& file, const GameSetup& game,
                                Logger& log);

}  // namespace ply
