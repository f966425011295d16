#include "features.hpp"

#include "side_features.hpp"

namespace chess {

namespace {

constexpr int features_a_side = 64 * (std::tuple_size_v<Planes> + std::tuple_size_v<Facts>);

constexpr Bitboard mirrored(Bitboard set) {
  set = (set >> 1 & 0x5555555555555555) | (set & 0x5555555555555555) << 1;
  set = (set >> 2 & 0x3333333333333333) | (set & 0x3333333333333333) << 2;
  return (set >> 4 & 0x0f0f0f0f0f0f0f0f) | (set & 0x0f0f0f0f0f0f0f0f) << 4;
}

template <std::size_t count>
void show_planes(const std::array<Bitboard, count>& planes, const Position& position, Side viewer,
                 int first, ply::Features& features) {
  const auto turned = [viewer](Bitboard set) {
    return viewer == black ? __builtin_bswap64(set) : set;
  };
  if (file_of(position.king_square(viewer)) >= 4) return features.add_planes(first, planes, turned);
  features.add_planes(first, planes, [&](Bitboard set) { return mirrored(turned(set)); });
}

/// Both sides' features, before either has looked at them.
class Survey {
 public:
  explicit Survey(const Position& position)
      : Survey(position, SideFeatures<white>(position), SideFeatures<black>(position)) {}

  void show(Side viewer, ply::Features& features) const {
    constexpr int first_fact = 64 * std::tuple_size_v<Planes>;
    show_planes(planes_[viewer], position_, viewer, 0, features);
    show_planes(planes_[opponent(viewer)], position_, viewer, features_a_side, features);
    features.add_planes(first_fact, facts_[viewer]);
    features.add_planes(features_a_side + first_fact, facts_[opponent(viewer)]);
  }

 private:
  Survey(const Position& position, const SideFeatures<white>& of_white,
         const SideFeatures<black>& of_black)
      : position_(position),
        planes_{of_white.planes(), of_black.planes()},
        facts_{of_white.facts(of_black.activity), of_black.facts(of_white.activity)} {}

  const Position& position_;
  ply::PerSide<Planes> planes_;
  ply::PerSide<Facts> facts_;
};

}  // namespace

ply::FeatureSet feature_set() { return {"pieces-and-threats", 2 * features_a_side}; }

[[gnu::flatten]] void list_features(const Position& position,
                                    ply::PerSide<ply::Features>& seen_by) {
  const Survey survey(position);
  survey.show(white, seen_by[white]);
  survey.show(black, seen_by[black]);
}

void list_features(const Position& position, Side viewer, ply::Features& features) {
  Survey(position).show(viewer, features);
}

constexpr int plain_planes = 7;

ply::FeatureSet plain_feature_set() { return {"pieces-and-passers", 2 * plain_planes * 64}; }

void list_plain_features(const Position& position, Side viewer, ply::Features& features) {
  for (int first = 0; const Side side : {viewer, opponent(viewer)}) {
    std::array<Bitboard, plain_planes> planes{};
    for (const PieceType type : {pawn, knight, bishop, rook, queen, king})
      planes[type] = position.pieces(side, type);
    planes.back() = passed_pawns(position, side);
    show_planes(planes, position, viewer, first, features);
    first += 64 * plain_planes;
  }
}

}  // namespace chess
