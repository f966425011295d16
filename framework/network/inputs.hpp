#pragma once

#include "network/shapes.hpp"
#include "network/view_features.hpp"

namespace ply {

/// What a network was made for: a game, its options, and a way of seeing its positions.
struct Inputs {
  std::string game{};
  KeyValues options{};  ///< those that change the rules, by name
  FeatureSet features{};
  ViewFeatures view{};       ///< if those are the features
  detail::BoardMap board{};  ///< for shapes or a policy
  Shapes shapes = Shapes::none;
  bool has_policy = false;
  std::size_t heads = 0;  ///< the first so many of Layout::Head
  int margin_share =
      0;  ///< hundredths of the value that stand for the margin, and not for who wins

  /// The game's own features, or else its view's. Throws InputError.
  static Inputs of(const GameSetup& game, bool from_view = false);

  bool reads_view() const { return features.name == ViewFeatures::name; }
  /// Why these are not the inputs for that position's game; none if they are.
  std::optional<std::string> misfit(const State& state) const;

  /// Sets the bits of the first side's features, and after them the second's, in zeroed `words`.
  void list(const State& state, std::span<std::uint64_t> words) const;
  /// Those that the game declares, as they move these features. Throws InputError.
  Symmetries symmetries(const State& state) const;

  bool operator==(const Inputs&) const = default;
};

}  // namespace ply
