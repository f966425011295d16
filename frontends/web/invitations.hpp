#pragma once

#include <filesystem>

#include "web/board_feed.hpp"

namespace ply::web {

/// The secrets that let guests at one board. They are kept beside its record, and never in it.
struct Invitations {
  PerSide<std::string> seats{};  ///< empty for a side that no person plays
  std::string spectators{};
  std::string rematch{};  ///< the board that has taken them over, with the sides exchanged

  static Invitations fresh(PerSide<bool> is_person);
  /// None if there is no such file. Throws InputError for a damaged one.
  static std::optional<Invitations> read(const std::filesystem::path& file);
  /// Only the file's owner can read it. Throws Refusal.
  void write(const std::filesystem::path& file) const;

  /// None for a secret that is not one of these.
  std::optional<Watcher> holder_of(std::string_view secret) const;
};

}  // namespace ply::web
