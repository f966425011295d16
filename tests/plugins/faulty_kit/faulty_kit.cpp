// On the board kit, with steps, superko and a margin. A side slides a stone, or places one and then
// a wall beside it; most stones on a full board win. Sound as it stands; the option `fault` puts in
// one of the mistakes that `plyboard check` must find.

#include <plyboard/board.hpp>

namespace {

enum Kind { stone, wall };
constexpr ply::Equipment walls{
    .pieces = {{.name = "stone", .letters = "xo"}, {.name = "wall", .letters = "w"}},
    .steps = {"", "Now build a wall"},
    .symmetry = ply::Symmetric::fully};

class Walls : public ply::BoardGame<Walls, ply::Grid<5, 5>, walls, ply::ability::Superko,
                                    ply::ability::Margin, ply::ability::PlayoutPolicy> {
 public:
  explicit Walls(const ply::Options& options) {
    options.text("fault").copy(fault_.data(), fault_.size() - 1);
  }

  void moves(ply::MoveList& list) const {
    if (turn_goes_on()) {
      if (has("endless-turn")) list.add(ply::pass_move);
      return add_placements(list, room_beside(last_cell()), wall);
    }
    add_placements(list, has("lopsided") ? empty() - (row(0) & adjacent(enemy())) : empty());
    for (const int cell : own()) add_moves(list, cell, room_beside(cell));
  }

  void playout_moves(ply::MoveList& list, ply::Move /*last*/) const {
    if (!turn_goes_on()) add_placements(list, has("playout") ? all() : empty());
  }

  void play(ply::Move move) {
    if (move == ply::pass_move) return;
    const bool places_a_stone = !turn_goes_on() && !may_slide(move);
    apply(move);
    places_a_stone && (room_beside(last_cell()) || has("stuck")) ? go_on() : end_turn();
  }

  std::optional<ply::Outcome> outcome() const {
    if (empty()) return std::nullopt;
    const int lead = pieces(first).count() - pieces(second).count();
    if (lead == 0) return ply::Outcome::draw("equal stones");
    return ply::Outcome::win((lead > 0) != has("margin") ? first : second, "more stones");
  }

  ply::PerSide<double> scores() const {
    return {static_cast<double>(pieces(first).count()),
            static_cast<double>(pieces(second).count())};
  }

  std::uint64_t superko_key() const { return BoardGame::hash(); }
  bool may_repeat(ply::Move move) const { return may_slide(move) && !has("may-repeat"); }

  std::uint64_t hash() const {
    if (has("mover")) return board_hash() + ply::mix(last_cell(), turn_step());
    return has("step") ? board_hash() + static_cast<int>(to_move()) : BoardGame::hash();
  }

  void features(ply::Side viewer, ply::Features& features) const {
    BoardGame::features(has("viewer") ? first : viewer, features);
  }

  ply::View view() const {
    ply::View view = BoardGame::view();
    if (has("line")) view.lines.push_back({0, 25});
    if (has("mark")) view.marks.push_back(-1);
    return view;
  }

 private:
  static bool may_slide(ply::Move move) {
    return ply::BoardMove::of(move).action == ply::BoardMove::Action::move;
  }
  Cells room_beside(int cell) const { return adjacent(Cells::of(cell)) & empty(); }
  bool has(std::string_view fault) const { return fault == fault_.data(); }

  std::array<char, 16> fault_{};
};

}  // namespace

PLYBOARD_GAME(Walls, .name = "faulty_kit", .help = "Stones and walls, broken on request",
              .options = {{.name = "fault", .help = "the mistake to make", .fallback = "none"}},
              .gives_way = true)
