#include <plyboard/abilities/protocols.hpp>
#include <plyboard/board.hpp>

#include "playouts.hpp"
#include "records.hpp"

constexpr int largest = 19;
constexpr int passes = 0;  // the one counter
inline constexpr ply::Equipment stones{.pieces = {{.name = "stone", .letters = "xo"}},
                                       .counters = {{.name = "passes in a row", .most = 2}},
                                       .symmetry = ply::Symmetric::fully,
                                       .column_letters = "abcdefghjklmnopqrst",
                                       .background = ply::View::Background::wood};

class Go : public ply::BoardGame<Go, ply::Resizable<ply::Intersections<largest, largest>>, stones,
                                 ply::ability::Superko, ply::ability::Margin,
                                 ply::ability::Protocols, ply::ability::PlayoutPolicy> {
 public:
  explicit Go(const ply::Options& options) : komi_(options.number("komi")) {}

  void moves(ply::MoveList& list) const {
    if (counter(passes) == 2) return;
    add_placements(list, playable(empty()));
    list.add(ply::pass_move);
  }

  void playout_moves(ply::MoveList& list, ply::Move last) const {
    const PlayoutChoices<Go> choices(*this);
    // A playout knows nothing of superko, so this keeps it from taking a ko back for ever.
    const Cells ko = last_taken_ < 0 ? Cells{} : Cells::of(last_taken_);
    if (last != ply::null_move && last != ply::pass_move)
      add_placements(list, choices.urgent_after(Cells::of(ply::BoardMove::of(last).to)) - ko);
    if (list.empty()) add_placements(list, playable(empty() - choices.eyes() - ko));
    if (list.empty()) list.add(ply::pass_move);
  }

  void play(ply::Move move) {
    apply(move);
    last_taken_ = -1;
    set_counter(passes, move == ply::pass_move ? counter(passes) + 1 : 0);
    if (move != ply::pass_move) {
      const Cells placed = Cells::of(ply::BoardMove::of(move).to);
      const Cells taken = without_liberty(adjacent(placed) & enemy(), enemy(), empty());
      clear(taken);
      once_emptied_ |= taken;
      if (taken && taken.count() == 1 && !(adjacent(placed) & own())) last_taken_ = taken.first();
    }
    end_turn();
  }

  std::optional<ply::Outcome> outcome() const {
    if (counter(passes) < 2) return std::nullopt;
    const auto [black, white] = scores();
    if (black == white) return ply::Outcome::draw("equal area");
    return ply::Outcome::win(black > white ? first : second, "more area");
  }

  // Positional superko. A stone on a point that never held one makes a new position.
  std::uint64_t superko_key() const { return board_hash(); }
  bool may_repeat(ply::Move move) const {
    return move != ply::pass_move && once_emptied_.has(ply::BoardMove::of(move).to);
  }

  static constexpr bool shows_lead = true;
  ply::PerSide<double> scores() const {
    const auto area = [this](ply::Side side) { return (pieces(side) | territory(side)).count(); };
    return {static_cast<double>(area(first)), area(second) + komi_};
  }

  void validate() const {
    for (const ply::Side side : ply::both_sides) {
      if (without_liberty(pieces(side), pieces(side), empty()))
        throw ply::InputError("a group of stones has no liberty");
    }
  }

  // Until the end, an open board would count for whoever has a stone on it.
  ply::View view() const {
    ply::View view = BoardGame::view();
    const bool is_over = counter(passes) == 2;
    for (const ply::Side side : ply::both_sides) {
      const Cells owned = is_over ? territory(side) : Cells{};
      for (const int index : in_view(owned)) view.cells[index].territory = side;
      view.tallies.push_back(
          {is_over ? "area" : "stones", side, static_cast<double>((pieces(side) | owned).count())});
    }
    view.tallies.push_back({"komi", second, komi_});
    return view;
  }

  static ply::ProtocolDialects protocols() {
    return {{.protocol = ply::Protocol::gtp, .sets_up_by_playing = true}};
  }

 private:
  // The groups of `colour` that touch `seeds` and none of `liberties`.
  Cells without_liberty(Cells seeds, const Cells& colour, const Cells& liberties) const {
    const Cells breathing = adjacent(liberties);
    Cells dead;
    for (seeds -= breathing; seeds;) {
      Cells chain = Cells::of(seeds.first());
      for (Cells rim = chain; rim && !(rim & breathing); chain |= rim)
        rim = (adjacent(rim) & colour) - chain;
      if (!(chain & breathing)) dead |= chain;
      seeds -= chain;
    }
    return dead;
  }

  Cells playable(const Cells& points) const {
    Cells open = points & adjacent(empty());
    for (const int point : points - open) {
      if (!is_suicide(point)) open.add(point);
    }
    return open;
  }

  bool is_suicide(int point) const {
    const Cells placed = Cells::of(point);
    const Cells liberties = empty() - placed;
    return without_liberty(placed, own() | placed, liberties) &&
           !without_liberty(adjacent(placed) & enemy(), enemy(), liberties);
  }

  // The empty points from which only that side's stones can be reached.
  Cells territory(ply::Side side) const {
    return group(adjacent(pieces(side)), empty()) -
           group(adjacent(pieces(opponent(side))), empty());
  }

  double komi_;
  Cells once_emptied_;   // only spares most moves the test for superko
  int last_taken_ = -1;  // where a lone stone has just captured one
};

PLYBOARD_GAME(
    Go, .name = "go", .help = "Surround more of the board than the opponent",
    .how_to_move = "Name an empty point, such as d4, or pass. There is no column i.",
    .rules =
        "Take turns to place a stone on an empty point, or to pass. Stones of one colour that "
        "touch along lines are a group, and a group with no empty point next to it is captured.\n"
        "A move may not leave its own group without such a liberty, unless it captures. Nor may "
        "it bring back an earlier position of the board.\n"
        "Two passes in a row end the game. Each side scores its stones and the empty points "
        "that only they surround, and White adds the komi. Every stone on the board counts, so "
        "capture dead ones before you pass.",
    .sides = {{"Black", ply::Tone::dark}, {"White", ply::Tone::light}},
    .options = {{.name = "size",
                 .kind = ply::OptionKind::integer,
                 .help = "points along each side",
                 .fallback = "9",
                 .min = 5,
                 .max = largest},
                {.name = "komi",
                 .kind = ply::OptionKind::number,
                 .help = "points that White gets for moving second",
                 .fallback = "7.5",
                 .min = -largest * largest,
                 .max = largest * largest}},
    .records = go_records(), .bench = {.depth = 4}, .max_plies = 20'000, .gives_way = true)
