#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ply::web {

/// A player that the server's owner has listed or trained. A request knows it by its name alone.
struct Opponent {
  std::string game{};
  std::string name{};
  std::string spec{};  ///< in command-line form, with the name
  bool takes_level = false;

  /// Reads `GAME=PLAYER`. Throws InputError.
  static Opponent from_flag(std::string_view text);
  /// The computer with that network.
  static Opponent with_weights(std::string game, std::string name, std::string_view weights);

  /// The level counts only if it takes one.
  std::string spec_at(int level) const;

  void serialize(auto& archive) { archive(game, name, spec, takes_level); }
};

/// Throws InputError if there is none of that name.
const Opponent& opponent_named(const std::vector<Opponent>& opponents, std::string_view name);

}  // namespace ply::web
