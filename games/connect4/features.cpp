#include "features.hpp"

#include <numeric>

namespace connect4 {

namespace {

// The signals come first, and then the planes, each a copy of the board's bits. Which rows favour
// a threat depends on who began, so each side has its own planes for threats.
enum Signal { own_win_in_one, opposing_win_in_one, own_double, opposing_double, began, signals };
enum Plane { own_discs, opposing_discs, playable, first_threats, second_threats = 5, planes = 7 };

int plane_size(const Geometry& geometry) { return geometry.index(geometry.width, 0); }

template <class Word>
void list_on(const Bitboards<Word>& board, bool is_mover, bool is_first, ply::Features& features) {
  const auto add_plane = [&](int plane, Word cells) {
    const int first = signals + plane * plane_size(board.geometry);
    features.add_bits(first, static_cast<std::uint64_t>(cells));
    if constexpr (sizeof cells > sizeof(std::uint64_t))
      features.add_bits(first + 64, static_cast<std::uint64_t>(cells >> 64));
  };
  std::uint64_t raised = is_first ? 1 << began : 0;
  for (const int whose : {0, 1}) {
    const Word discs = is_mover == (whose == 0) ? board.mine : board.theirs();
    const Word threats = board.threats(discs);
    const Word at_once = threats & board.playable();
    const bool unstoppable = ((at_once & (at_once - 1)) | (at_once << 1 & threats)) != 0;
    add_plane(own_discs + whose, discs);
    add_plane((is_first ? first_threats : second_threats) + whose, threats);
    raised |= ((at_once != 0 ? 1U : 0) << own_win_in_one | (unstoppable ? 1U : 0) << own_double)
              << whose;
  }
  add_plane(playable, board.playable());
  features.add_bits(0, raised);
}

}  // namespace

ply::FeatureSet feature_set(const Geometry& geometry) {
  return {"discs-and-threats", signals + planes * plane_size(geometry)};
}

void list_features(const Position& position, ply::Side viewer, ply::Features& features) {
  position.with_bitboards([&](const auto& board) {
    list_on(board, viewer == position.mover(), viewer == ply::Side::first, features);
  });
}

ply::Symmetry mirror_image(const Geometry& geometry) {
  ply::Symmetry image(signals);
  std::iota(image.begin(), image.end(), 0);
  for (int plane = 0; plane < planes; ++plane) {
    for (int column = geometry.width - 1; column >= 0; --column) {
      for (int row = 0; row <= geometry.height; ++row)
        image.push_back(signals + plane * plane_size(geometry) + geometry.index(column, row));
    }
  }
  return image;
}

}  // namespace connect4
