#pragma once

#include <filesystem>

#include <plyboard/base/logger.hpp>

#include "game/setup.hpp"

namespace ply {

struct Opening {
  std::optional<std::string> position{};  ///< none for the batch's own start
  std::vector<std::string> moves{};
  KeyValues tags{};  ///< that name it, such as ECO
};

/// Where the games of a batch start.
struct Openings {
  std::vector<Opening> book{};
  bool shuffled = false;
  std::int64_t skipped = 0;    ///< of the book, before the first round
  int random_plies = 0;        ///< played after the book's moves
  bool of_any_length = false;  ///< a round plays any number up to `random_plies`

  /// The position that both games of every pairing start from in `round`, with the moves that led
  /// there as its history. The game is never over. Throws InputError if that cannot be had.
  std::unique_ptr<State> for_round(const GameSetup& game, std::uint64_t seed,
                                   std::int64_t round) const;

  /// What that round starts with; null without a book.
  const Opening* from_book(std::uint64_t seed, std::int64_t round) const;

  /// Changes when the book's positions or moves do.
  std::string digest() const;
};

/// A file, or the name of one of the game's own lists.
OptionSpec opening_file_option(std::string name, const GameInfo& game);

/// Reads one of those: game records, cut to `plies`, or else one position to a line, as in EPD.
/// Throws InputError with file and line.
std::vector<Opening> read_opening_file(const std::filesystem::path& file, const GameSetup& game,
                                       std::optional<std::size_t> plies, Logger& log);

}  // namespace ply
