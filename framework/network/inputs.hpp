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

  bool squares_sums = false;  ///< as in Layout

  /// The game's own features, or else its view's. Throws InputError.
  static Inputs of(const GameSetup& game, bool from_view = false);
  /// The same, but with `kept` if those are the view's or some that the game once had.
  static Inputs going_on_with(const std::optional<FeatureSet>& kept, const GameSetup& game);

  bool reads_view() const { return features.name == ViewFeatures::name; }
  /// Why these are not the inputs for that position's game; none if they are.
  std::optional<std::string> misfit(const State& state) const;

  std::optional<std::size_t> place_among(std::span<const FeatureSet> sets) const;
  /// False where the game prefers its own evaluation, or did when it had these features.
  bool judges(const State& state) const;

  /// Sets the bits of the first side's features, and after them the second's, in zeroed `words`.
  void list(const State& state, std::span<std::uint64_t> words) const;
  /// Those that the game declares, as they move these features. Throws InputError.
  Symmetries symmetries(const State& state) const;

  bool operator==(const Inputs&) const = default;
};

}  // namespace ply
