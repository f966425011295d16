#pragma once

// Games as a trainer keeps them: small, quick to replay, and free of any set of features.
// docs/formats.md describes the file.

#include <filesystem>
#include <functional>

#include "game/setup.hpp"

namespace ply {

struct PackedGame {
  static constexpr std::int16_t no_score = INT16_MIN;

  std::string start{};  ///< empty for the usual one
  std::int32_t points = 0;  ///< the first side's, as is the margin
  std::optional<float> margin{};
  std::uint32_t opening = 0;  ///< how many of the steps were not chosen by a search
  /// Each step's place among the legal ones, and the mover's score for the turn that it begins.
  std::vector<std::uint16_t> steps{};
  std::vector<std::int16_t> scores{};
  /// Of the last position's text. It shows if the game has since put its moves in another order.
  std::uint32_t end_checksum = 0;

  /// The game played to its end, step by step. Throws InputError.
  std::unique_ptr<State> replay(const GameSetup& game) const;
};

/// Some dozens of games, which are read together.
struct PackedBlock {
  std::filesystem::path file{};
  std::int64_t offset = 0;
  std::int64_t first_game = 0;  ///< within the file
  std::uint32_t bytes = 0;
  std::uint32_t steps = 0;
  std::uint32_t checksum = 0;

  /// Safe from any thread. Throws InputError.
  std::vector<PackedGame> read() const;
};

/// Reads only their headings. Throws InputError.
std::vector<PackedBlock> blocks_in(const std::filesystem::path& file);

/// Packs those of the `records` that were played out. Returns false, with no file written, if
/// `keep_going` said no. Throws InputError.
bool pack_games(const std::filesystem::path& records, const GameSetup& game,
                const std::filesystem::path& file, const std::function<bool()>& keep_going);

}  // namespace ply
