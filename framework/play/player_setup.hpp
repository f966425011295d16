#pragma once

#include <plyboard/base/error.hpp>
#include <plyboard/play/player.hpp>

#include "play/observer.hpp"

namespace ply {

/// A player with its settings checked, ready to be created.
struct PlayerSetup {
  static constexpr std::size_t longest_name = 200;

  std::string name{};
  const PlayerType* type = nullptr;
  Options options{};
  std::optional<TimeControl> clock{};
  std::string place{};  ///< where the user described it
  std::filesystem::path folder{};

  /// The player's lines in the log start with its name. Throws InputError.
  std::unique_ptr<Player> create(const Context& context) const;
  Seat seat(Player& player, std::uint64_t seed) const;
};

/// The type's own options, and those that a player of any type has.
OptionSpecs player_options(const PlayerType& type);

/// The command-line form of a player whose settings name no file and no program; else none.
/// Only these are safe to take from a record, which may come from anyone.
std::optional<std::string> harmless_spec(const PlayerSetup& player);

/// The same for a record's tag. Dots stand for settings that are left out, and stop a resume from
/// going on without them unnoticed.
inline std::string recorded_spec(const PlayerSetup& player) {
  return harmless_spec(player).value_or(player.type->name + ":...");
}

}  // namespace ply
