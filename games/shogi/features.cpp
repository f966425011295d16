#include "features.hpp"

#include <numeric>

namespace shogi {

namespace {

constexpr int planes = 2 * no_kind;
constexpr int near_reach = 3;  // squares from the king, each way
constexpr int near_width = 2 * near_reach + 1;
constexpr int first_near = planes * squares;
constexpr int first_held = first_near + planes * near_width * near_width;
/// Where each kind starts among one side's pieces in hand, which are counted in ones.
constexpr std::array<int, hand_kinds + 1> held_from{0, 18, 22, 26, 30, 32, 34, 38};
constexpr int feature_count = first_held + 2 * held_from.back();

/// Adds or removes pieces' features.
template <bool Adds>
struct FeatureWriter {
  Side viewer;
  int king_square;
  ply::Features& features;

  void write(int feature) const { Adds ? features.add(feature) : features.remove(feature); }
  int plane(Side owner, Kind kind) const { return owner == viewer ? kind : no_kind + kind; }

  void near_king(Side owner, Kind kind, int square) const {
    const int sign = viewer == sente ? 1 : -1;
    const unsigned across = sign * (column_of(square) - column_of(king_square)) + near_reach;
    const unsigned along = sign * (row_of(square) - row_of(king_square)) + near_reach;
    if (across < near_width && along < near_width && king_square != nowhere)
      write(first_near + (plane(owner, kind) * near_width + static_cast<int>(along)) * near_width +
            static_cast<int>(across));
  }
  void piece(Side owner, Kind kind, int square) const {
    write(plane(owner, kind) * squares + seen_by(viewer, square));
    if (square != king_square) near_king(owner, kind, square);
  }
  /// `before` is how many more the hand has.
  void held(Side owner, Kind kind, int before) const {
    write(first_held + (owner == viewer ? 0 : held_from.back()) + held_from[kind] + before);
  }
  void all_near_king(const Position& position, Bitboard among) const {
    for_each_square(among, [&](int square) {
      near_king(position.side_on(square), position.kind_on(square), square);
    });
  }
};

}  // namespace

ply::FeatureSet feature_set() { return {"pieces-hands-and-castle", feature_count}; }

void list_features(const Position& position, Side viewer, ply::Features& features) {
  const FeatureWriter<true> add{viewer, position.king_of(viewer), features};
  for (const Side side : ply::both_sides) {
    for_each_square(position.pieces(side),
                    [&](int square) { add.piece(side, position.kind_on(square), square); });
    for (const Kind kind : hand_order) {
      for (int one = 0; one < position.in_hand(side, kind); ++one) add.held(side, kind, one);
    }
  }
}

void change_features(const Position& before, Move move, Side viewer, ply::Features& features) {
  if (move == declaration) return;
  const Side us = before.mover();
  const int to = destination(move);
  const Kind kind = before.kind_moved(move);
  const bool moves_own_king = kind == king && us == viewer;
  const FeatureWriter<false> remove{viewer, before.king_of(viewer), features};
  const FeatureWriter<true> add{viewer, moves_own_king ? to : before.king_of(viewer), features};
  is_drop(move) ? remove.held(us, kind, before.in_hand(us, kind) - 1)
                : remove.piece(us, kind, origin(move));
  if (const Kind taken = before.kind_taken(move); taken != no_kind) {
    remove.piece(opponent(us), taken, to);
    add.held(us, unpromoted(taken), before.in_hand(us, unpromoted(taken)));
  }
  if (moves_own_king) {
    const Bitboard others = before.occupied() & ~bit(origin(move)) & ~bit(to);
    remove.all_near_king(before, others);
    add.all_near_king(before, others);
  }
  add.piece(us, is_promotion(move) ? promoted(kind) : kind, to);
}

ply::Symmetry mirror_image() {
  ply::Symmetry image(feature_count);
  std::iota(image.begin(), image.end(), 0);
  for (int feature = 0; feature < first_near; ++feature) image[feature] += 8 - 2 * (feature % 9);
  for (int near = 0; first_near + near < first_held; ++near)
    image[first_near + near] += near_width - 1 - 2 * (near % near_width);
  return image;
}

}  // namespace shogi
