#pragma once

#include <filesystem>

#include <plyboard/base/logger.hpp>

#include "game/setup.hpp"

namespace ply {

/// A test position with its answer.
struct Problem {
  std::string id{};
  std::unique_ptr<State> state{};
  std::vector<Move> best{};   ///< any of these solves it
  std::vector<Move> avoid{};  ///< none of these does

  bool is_solved_by(Move move) const;
};

/// Reads EPD: on each line a position in the game's own text, and then operations such as
/// `bm Nf3 e4; am d4; id "one";`. Throws InputError with file and line.
std::vector<Problem> read_suite(const std::filesystem::path& file, const GameSetup& game,
                                Logger& log);

}  // namespace ply
