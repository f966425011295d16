#pragma once

#include <plyboard/toolkit/options.hpp>

#include "game/weights_lines.hpp"
#include "network/network.hpp"

namespace ply {

/// What the option `weights` stands for: weights for a game's terms, and perhaps a network that
/// takes the place of the game's own evaluation.
class Model {
 public:
  static constexpr std::size_t largest_file = WeightsLines::largest_file;

  /// A path; `default`; `classic` for the default without its network; or `none` for the untrained
  /// evaluation. Throws InputError with file and line.
  Model(const std::string& choice, const Game& game);

  const Weights& weights() const { return weights_; }
  bool has_network() const { return network_ != nullptr; }
  /// Whatever options it was trained with; null if there is none.
  const detail::Network* network() const { return network_.get(); }
  /// That one, and those that the game has for other options.
  std::vector<const detail::Network*> networks() const;

  /// Null if there is none, or if the default ones were trained with other options than the
  /// position's. Throws InputError if one from a file was.
  const detail::Network* network_for(const State& state) const;

  /// A file that plays as this does from `state`.
  std::string text_for(const State& state) const;

 private:
  Weights weights_;
  std::shared_ptr<const detail::Network> network_;
  std::string file_;
};

using toolkit::weights_option;

/// A file of either kind, as it is. Throws InputError.
std::string bytes_of_model(const std::filesystem::path& file);

/// Throws the InputError that a searcher with these `weights` would throw only once it searched,
/// and one for a network whose pieces the view no longer shows.
void check_weights(const std::string& choice, const GameSetup& game);

}  // namespace ply
