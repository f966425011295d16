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

}  // namespace ply
