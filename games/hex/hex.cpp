#include <plyboard/abilities/protocols.hpp>
#include <plyboard/board.hpp>

#include "records.hpp"

constexpr int largest = 19;
constexpr int stone = 0;
constexpr ply::Move swap_move = ply::named_move(0);
inline constexpr ply::Equipment stones{.pieces = {{.name = "stone", .letters = "xo"}},
                                       .named_moves = {"swap"},
                                       .symmetry = ply::Symmetric::by_half_turn,
                                       .facing = ply::Facing::crosswise,
                                       .numbered_from_top = true};

class Hex : public ply::BoardGame<Hex, ply::Resizable<ply::Hexagons<largest, largest>>, stones,
                                  ply::ability::Protocols> {
 public:
  explicit Hex(const ply::Options& options) : may_swap_(options.flag("swap")) {}

  void moves(ply::MoveList& list) const {
    add_placements(list, empty());
    if (may_swap_ && to_move() == second && !own() && enemy().count() == 1) list.add(swap_move);
  }

  // The sides keep their colours, so a swap mirrors the stone to do for White what it did for
  // Black.
  void play(ply::Move move) {
    if (move == swap_move) {
      const int cell = enemy().first();
      clear(enemy());
      place(stone, second, Cells::of(board().cell(board().row_of(cell), board().column_of(cell))));
    }
    apply(move);
    end_turn();
  }

  std::optional<ply::Outcome> outcome() const {
    if (bridge(waiting())) return ply::Outcome::win(waiting(), "the edges are joined");
    return std::nullopt;
  }

  // For the solver: a side needs a move for each gap in its shortest chain.
  std::optional<int> soonest_win(ply::Side side) const {
    if (may_swap_ && occupied().count() <= 1) return 0;
    const Cells held = pieces(side);
    Cells reached = group(near_edge(side), held);
    for (int gaps = 0;; ++gaps) {
      if (reached & far_edge(side)) return std::max(2 * gaps - (side == to_move() ? 1 : 0), 0);
      const Cells filled = ((adjacent(reached) | near_edge(side)) & empty()) - reached;
      if (!filled) return std::nullopt;
      reached |= group(filled, (filled | held) - reached);
    }
  }

  Cells highlights() const { return bridge(waiting()); }

  void validate() const {
    if (bridge(to_move())) throw ply::InputError("a move follows the joining of two edges");
  }

  ply::View view() const {
    ply::View view = BoardGame::view();
    view.edges = {{first, in_view(near_edge(first)), 0, -1},
                  {first, in_view(far_edge(first)), 0, 1},
                  {second, in_view(near_edge(second)), -1, 0},
                  {second, in_view(far_edge(second)), 1, 0}};
    return view;
  }

  static ply::ProtocolDialects protocols() {
    return {{.protocol = ply::Protocol::gtp,
             .named_moves = {{"swap", "swap-pieces"}},
             .sets_up_by_playing = true}};
  }

 private:
  Cells near_edge(ply::Side side) const { return side == first ? row(0) : column(0); }
  Cells far_edge(ply::Side side) const {
    return side == first ? row(board().rows() - 1) : column(board().columns() - 1);
  }

  // The stones that join that side's two edges.
  Cells bridge(ply::Side side) const {
    const Cells from_far_edge = group(far_edge(side), pieces(side));
    return group(near_edge(side), from_far_edge);
  }

  bool may_swap_;
};

PLYBOARD_GAME(
    Hex, .name = "hex", .help = "Join your two edges with a chain of stones",
    .how_to_move = "Name an empty cell, such as f6. White's first move may be swap.",
    .rules =
        "Take turns to place a stone on an empty cell. Black wins by joining the top and the "
        "bottom with a chain of stones, and White by joining the left and the right. The game "
        "cannot be drawn.\n"
        "To make up for Black's start, White's first move may be to swap. Black's stone is then "
        "replaced by a white one, mirrored across the long diagonal.",
    .sides = {{"Black", ply::Tone::dark}, {"White", ply::Tone::light}},
    .options = {{.name = "size",
                 .kind = ply::OptionKind::integer,
                 .help = "cells along each edge",
                 .fallback = "11",
                 .min = 2,
                 .max = largest},
                {.name = "swap",
                 .kind = ply::OptionKind::flag,
                 .help = "White may take over Black's first move",
                 .fallback = "true"}},
    .records = hex_records(), .bench = {.depth = 4}, .gives_way = true)
