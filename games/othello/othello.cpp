#include <plyboard/board.hpp>

#include "features.hpp"
#include "gtp.hpp"
#include "records.hpp"

constexpr int disc = 0;
inline constexpr ply::Equipment discs{.pieces = {{.name = "disc", .letters = "xo"}},
                                      .symmetry = ply::Symmetric::fully,
                                      .numbered_from_top = true,
                                      .background = ply::View::Background::felt};

struct Othello : ply::BoardGame<Othello, ply::Grid<8, 8>, discs, ply::ability::Margin,
                                ply::ability::Protocols> {
  void set_up() {
    place(disc, first, cells("e4 d5"));
    place(disc, second, cells("d4 e5"));
  }

  // The empty squares at the end of a line of the opponent's discs.
  Cells playable(ply::Side side) const {
    Cells ends;
#pragma GCC unroll 8
    for (const ply::Direction way : ply::eight_ways)
      ends |= shift(slide(pieces(side), way, pieces(opponent(side))), way);
    return ends & empty();
  }

  void moves(ply::MoveList& list) const {
    add_placements(list, playable(to_move()));
    if (list.empty() && playable(waiting())) list.add(ply::pass_move);
  }

  void play(ply::Move move) {
    if (move != ply::pass_move) {
      const Cells placed = Cells::of(ply::BoardMove::of(move).to);
      Cells flipped;
#pragma GCC unroll 8
      for (const ply::Direction way : ply::eight_ways) {
        const Cells line = slide(placed, way, enemy());
        flipped |= shift(line, way) & own() ? line : Cells{};
      }
      place(disc, to_move(), placed | flipped);
    }
    end_turn();
  }

  int lead() const { return own().count() - enemy().count(); }

  std::optional<ply::Outcome> outcome() const {
    if (playable(to_move()) || playable(waiting())) return std::nullopt;
    if (lead() == 0) return ply::Outcome::draw("equal discs");
    return ply::Outcome::win(lead() > 0 ? to_move() : waiting(), "more discs");
  }

  // At the end the empty squares go to the winner, or half to each side.
  ply::PerSide<double> scores() const {
    const std::optional<ply::Outcome> end = outcome();
    const auto score = [&](ply::Side side) {
      const double share = !end ? 0 : !end->winner ? 0.5 : end->winner == side ? 1 : 0;
      return pieces(side).count() + share * empty().count();
    };
    return {score(first), score(second)};
  }

  // With this, the computer plays by alpha-beta. A disc is worth 100.
  int evaluate() const { return 100 * lead(); }

  static ply::FeatureSet feature_set() { return othello::feature_set(); }
  void features(ply::Side viewer, ply::Features& features) const {
    othello::list_features(*this, viewer, features);
  }
  static ply::Symmetries symmetries() { return othello::symmetries(); }

  static ply::ProtocolDialects protocols() { return {othello_gtp()}; }
};

PLYBOARD_GAME(
    Othello, .name = "othello", .help = "Outflank discs to flip them; most discs wins",
    .how_to_move = "Name a square, such as d3, or pass if you have no move.",
    .rules =
        "Place a disc so that it traps a straight line of the opponent's between it and another of "
        "yours. All trapped discs turn over.\n"
        "With no such move you pass. When neither side can move, the one with more discs wins.",
    .sides = {{"Black", ply::Tone::dark}, {"White", ply::Tone::light}},
    .records = othello::record_dialect(), .bench = {.depth = 11}, .winning_lead = 1200)
