#include <plyboard/board.hpp>

#include "endgame.hpp"
#include "features.hpp"
#include "gtp.hpp"
#include "records.hpp"

constexpr int disc = 0;
inline constexpr ply::Equipment discs{.pieces = {{.name = "disc", .letters = "xo"}},
                                      .symmetry = ply::Symmetric::fully,
                                      .numbered_from_top = true,
                                      .background = ply::View::Background::felt};

struct Othello
    : ply::BoardGame<Othello, ply::Resizable<ply::Grid<8, 8>>, discs, ply::ability::Margin,
                     ply::ability::MarginHints, ply::ability::Protocols> {
  explicit Othello(const ply::Options& options) {
    if (options.integer("size") % 2 != 0) throw ply::InputError("the size must be 4, 6 or 8");
  }

  void set_up() {
    const int high = board().rows() / 2;
    const auto square = [this](int column, int row) {
      return Cells::of(board().cell(column, row));
    };
    place(disc, first, square(high, high - 1) | square(high - 1, high));
    place(disc, second, square(high - 1, high - 1) | square(high, high));
  }

  static othello::Bits bits(const Cells& cells) { return cells.words().front(); }
  static Cells cells_of(othello::Bits set) { return Cells(std::array{set}); }

  Cells playable(ply::Side side) const {
    return cells_of(othello::line_ends(bits(pieces(side)), bits(pieces(opponent(side))))) & empty();
  }

  void moves(ply::MoveList& list) const {
    add_placements(list, playable(to_move()));
    if (list.empty() && playable(waiting())) list.add(ply::pass_move);
  }

  [[gnu::always_inline]] void play(ply::Move move) {
    if (move != ply::pass_move) {
      const Cells placed = Cells::of(ply::BoardMove::of(move).to);
      const Cells flipped = cells_of(othello::flips(bits(placed), bits(own()), bits(enemy())));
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
  ply::Symmetries symmetries() const { return othello::symmetries(board().rows()); }

  othello::Ending ending() const {
    return {bits(own()), bits(enemy()), bits(all()), board().rows()};
  }
  int moves_left() const { return empty().count(); }
  void ordered_moves(ply::MoveList& list) const {
    const Cells squares = playable(to_move());
    const Cells odd = cells_of(ending().odd_quadrants());
    add_placements(list, squares & odd);
    add_placements(list, squares - odd);
    if (!squares && playable(waiting())) list.add(ply::pass_move);
  }
  int promise() const { return ending().promise(); }
  [[gnu::always_inline]] ply::MarginBounds margin_bounds(int wanted) const {
    return ending().bounds(wanted);
  }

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
    .options = {{.name = "size",
                 .kind = ply::OptionKind::integer,
                 .help = "squares along each edge: 4, 6 or 8",
                 .fallback = "8",
                 .min = 4,
                 .max = 8}},
    .records = othello::record_dialect(), .bench = {.depth = 11}, .winning_lead = 1200)
