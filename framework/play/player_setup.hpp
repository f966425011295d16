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

  /// Throws InputError.
  std::unique_ptr<Player> create(Context context) const {
    context.folder = folder;
    return located(place, [&] { return type->create(options, context); });
  }

  Seat seat(Player& player, std::uint64_t seed) const {
    return {name, &player, type->person, clock ? std::optional(Clock(*clock)) : std::nullopt, seed};
  }
};

}  // namespace ply
