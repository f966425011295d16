#pragma once

// Files of packed games. docs/formats.md describes them.

#include <filesystem>
#include <functional>

#include "match/packed_game.hpp"

namespace ply {

/// Some dozens of games, which are read together.
struct PackedBlock {
  std::filesystem::path file{};
  std::int64_t offset = 0;
  std::int64_t first_game = 0;  ///< within the file
  std::uint32_t bytes = 0;
  std::uint32_t steps = 0;  ///< and findings
  std::uint32_t checksum = 0;

  /// Safe from any thread. Throws InputError.
  std::vector<PackedGame> read() const;
};

/// Reads only their headings. Throws InputError.
std::vector<PackedBlock> blocks_in(const std::filesystem::path& file);

/// Packs those of the `records` that were played out. Returns false, with no file written, if
/// `keep_going` said no. Throws InputError.
bool pack_records(const std::filesystem::path& records, const GameSetup& game,
                  const std::filesystem::path& file, const std::function<bool()>& keep_going);

/// Writes the games that the workers of the batch in `folder` have packed. Returns false, with no
/// file written, if there is no batch or they have not packed all.
bool gather_packed_games(const std::filesystem::path& folder, const std::filesystem::path& file);

/// What searches found off the line of play takes most of a file, and is soon out of date.
void drop_inner_findings(const std::filesystem::path& file);

}  // namespace ply
