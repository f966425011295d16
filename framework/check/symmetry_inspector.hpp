#pragma once

#include <unordered_map>

#include "check/checked_game.hpp"

namespace ply {

/// Plays the image of each line under each of the game's symmetries, and compares the two. Images
/// are built only of the start, which seldom holds cells that the view does not show.
class SymmetryInspector {
 public:
  explicit SymmetryInspector(const CheckedGame& game) : game_(game) {}

  void follow(const State& state);
  /// The symmetries must be known to be reorderings.
  MaybeMistake inspect(const State& state);

 private:
  struct Image {
    int number = 0;  // among symmetries()
    Symmetry symmetry{};
    std::unique_ptr<State> start{};
    std::unique_ptr<State> state{};  // null once it is not clear which move is the image
    bool lacks_the_move = false;
    std::unordered_map<std::uint64_t, Move> known_moves{};  // by the bits of the original
  };

  MaybeMistake prepare(const State& start);
  std::unique_ptr<State> image_of_start(const State& start, const Symmetry& symmetry) const;
  void play_image(const State& after, Image& image) const;
  MaybeMistake compare(const State& state, const Image& image) const;
  /// A digest of what a network sees, once `symmetry` has moved it.
  std::uint64_t seen_in(const State& state, const Symmetry* symmetry = nullptr) const;

  const CheckedGame& game_;
  bool is_prepared_ = false;
  std::optional<FeatureSet> set_;
  std::vector<Image> images_;
};

}  // namespace ply
