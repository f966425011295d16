#pragma once

#include <algorithm>

#include <plyboard/base/random.hpp>
#include <plyboard/board/lattice.hpp>

namespace ply {

/// Pieces on a board, and the words that rules are written in. BoardGame derives from it.
/// The members that speak of rows, columns or directions need a lattice, and not a Graph.
template <class Board, const Equipment& Declared>
class BoardPosition {
 public:
  using Cells = typename Board::Cells;
  static constexpr Side first = Side::first;
  static constexpr Side second = Side::second;

  // Who is to move.

  Side to_move() const { return mover_; }
  Side waiting() const { return opponent(mover_); }
  /// Which of Equipment::steps is due, from 0.
  int turn_step() const { return turn_step_; }
  /// Where the last step of this turn ended.
  int last_cell() const { return last_cell_; }

  // What stands where.

  Cells all() const { return board_.all() & outline; }
  Cells occupied() const {
    Cells taken = sides_[0] | sides_[1];
    for (int kind = 0; kind < kinds(); ++kind) {
      if (declared().pieces[kind].is_neutral()) taken |= kinds_[kind];
    }
    return taken;
  }
  Cells empty() const { return all() - occupied(); }
  Cells pieces(Side side) const { return sides_[static_cast<int>(side)]; }
  Cells pieces(Side side, int kind) const { return pieces(side) & of_kind(kind); }
  Cells own() const { return pieces(to_move()); }
  Cells own(int kind) const { return pieces(to_move(), kind); }
  Cells enemy() const { return pieces(waiting()); }
  Cells enemy(int kind) const { return pieces(waiting(), kind); }
  Cells of_kind(int kind) const {
    require_declared(kind, kinds(), "kind of piece");
    if constexpr (keeps_kinds) return kinds_[kind];
    return occupied();
  }
  /// The cell must be occupied.
  int kind_at(int cell) const {
    int kind = 0;
    while (kind + 1 < kinds() && !kinds_[kind].has(cell)) ++kind;
    return kind;
  }
  int in_hand(Side side, int kind = 0) const {
    require_declared(kind, kinds(), "kind of piece");
    return has_hands ? hands_[side][kind] : 0;
  }
  int counter(int index) const {
    require_declared(index, declared().counters.size(), "counter");
    return counters_[index];
  }

  // The board.

  const Board& board() const { return board_; }
  /// By their names, with spaces between them: `cells("a4 d1")`. Slow, so meant for the set-up.
  Cells cells(std::string_view names) const {
    Cells named;
    for (const int cell : layout().cells_named(names)) named.add(cell);
    return named;
  }
  Cells row(int number) const { return board_.row(number) & outline; }
  Cells column(int number) const { return board_.column(number) & outline; }
  /// From `low` to `high`, both included and counted from 0.
  Cells rows(int low, int high) const {
    Cells band;
    for (int number = low; number <= high; ++number) band |= row(number);
    return band;
  }
  /// Counted from that side's own end of the board.
  Cells home_row(Side side, int number = 0) const {
    return row(side == first ? number : board_.rows() - 1 - number);
  }

  /// As the mover sees them.
  Direction forward() const { return {0, mover_ == first ? 1 : -1}; }
  Direction left() const { return {mover_ == first ? -1 : 1, 0}; }
  Direction right() const { return -left(); }
  Direction forward_left() const { return forward() + left(); }
  Direction forward_right() const { return forward() + right(); }

  [[gnu::always_inline]] Cells shift(const Cells& from, Direction way) const {
    return board_.shift(from, way) & outline;
  }
  /// The unbroken lines of `through` that start one step from any of `from`.
  [[gnu::always_inline]] Cells slide(Cells from, Direction way, const Cells& through) const {
    Cells passed;
    if constexpr (Board::capacity <= 64 && !Board::is_resizable) {
      // Strides that double (Kogge-Stone) cost less than a branch that cannot be foreseen.
      constexpr int longest = std::max(Board().rows(), Board().columns()) - 1;
      Cells open = through & all();
      passed = shift(from, way) & open;
#pragma GCC unroll 5
      for (int stride = 1; stride < longest; stride *= 2) {
        passed |= shift(passed, way * stride) & open;
        open &= shift(open, way * stride);
      }
    } else {
      while ((from = shift(from, way) & through)) passed |= from;
    }
    return passed;
  }
  Cells slide(const Cells& from, const Directions& ways, const Cells& through) const {
    Cells passed;
    for (const Direction way : ways) passed |= slide(from, way, through);
    return passed;
  }
  [[gnu::always_inline]] Cells adjacent(const Cells& cells) const {
    return board_.adjacent(cells) & outline;
  }
  /// Those of `within` that are joined to any of `seeds`, from neighbour to neighbour.
  Cells group(const Cells& seeds, const Cells& within) const {
    Cells joined = seeds & within;
    for (Cells rim = joined; rim; joined |= rim) rim = (adjacent(rim) & within) - joined;
    return joined;
  }
  Cells in_a_row(const Cells& cells, int length) const { return board_.in_a_row(cells, length); }

  // Listing moves. `becomes` is the kind that a piece is promoted to.

  void add_placements(MoveList& list, const Cells& where, int kind = 0) const {
    require_declared(kind, kinds(), "kind of piece");
    add_each(list, where & all(), BoardMove{.kind = kind}.packed().bits, 1);
  }
  void add_removals(MoveList& list, const Cells& where) const {
    add_each(list, where & occupied(), BoardMove{.action = BoardMove::Action::remove}.packed().bits,
             1);
  }
  /// From one cell to each of `to`.
  void add_moves(MoveList& list, int from, const Cells& to,
                 int becomes = BoardMove::same_kind) const {
    add_each(list, to & all(), BoardMove{BoardMove::Action::move, from, 0, becomes}.packed().bits,
             1);
  }
  /// One step or leap from each of `from`, where that lands on one of `to`.
  [[gnu::always_inline]] void add_steps(MoveList& list, const Cells& from, Direction way,
                                        const Cells& to, int becomes = BoardMove::same_kind) const {
    // Both cells of the move grow with the one landed on, so one multiplication packs them.
    constexpr std::int64_t per_from = std::int64_t{1} << BoardMove::from_shift;
    const std::uint64_t base = BoardMove{BoardMove::Action::move, 0, 0, becomes}.packed().bits;
    add_each(list, shift(from, way) & to, base - board_.offset(way) * per_from, per_from + 1);
  }
  void add_steps(MoveList& list, const Cells& from, const Directions& ways, const Cells& to) const {
    for (const Direction way : ways) add_steps(list, from, way, to);
  }
  /// Over a neighbour among `over`, to the empty cell just behind it. See jumped().
  void add_jumps(MoveList& list, const Cells& from, const Directions& ways,
                 const Cells& over) const {
    for (const Direction way : ways) add_steps(list, from, way * 2, shift(over, way) & empty());
  }
  /// The cell halfway along a move, as of one from add_jumps(); none if there is no such cell.
  Cells jumped(Move packed) const {
    const BoardMove move = BoardMove::of(packed);
    const bool has_middle = move.action == BoardMove::Action::move &&
                            (board_.column_of(move.from) + board_.column_of(move.to)) % 2 == 0 &&
                            (board_.row_of(move.from) + board_.row_of(move.to)) % 2 == 0;
    return has_middle ? Cells::of((move.from + move.to) / 2) : Cells{};
  }
  /// Over empty cells, to one of `to`: `empty()`, or `~own()` for a piece that also captures.
  void add_slides(MoveList& list, const Cells& from, const Directions& ways,
                  const Cells& to) const {
    const Cells open = empty();
    for (const int cell : from) {
      Cells reached;
      for (const Direction way : ways)
        reached |= shift(slide(Cells::of(cell), way, open) | Cells::of(cell), way);
      add_moves(list, cell, reached & to);
    }
  }

  // Changing the position.

  /// Replaces whatever is there. A piece of a neutral kind gets no owner.
  void place(int kind, Side owner, Cells where) {
    require_declared(kind, kinds(), "kind of piece");
    where &= all();
    clear(where);
    if (!declared().pieces[kind].is_neutral()) sides_[static_cast<int>(owner)] |= where;
    if constexpr (keeps_kinds) kinds_[kind] |= where;
  }
  void clear(Cells where) {
    for (Cells& set : sides_) set -= where;
    for (Cells& set : kinds_) set -= where;
  }
  /// Each keeps the number between 0 and the most that was declared.
  void set_in_hand(Side side, int kind, int count) {
    require_declared(kind, kinds(), "kind of piece");
    if constexpr (has_hands)
      hands_[side][kind] = std::clamp(count, 0, declared().pieces[kind].most_in_hand);
  }
  void set_counter(int index, int value) {
    require_declared(index, declared().counters.size(), "counter");
    counters_[index] = std::clamp(value, 0, declared().counters[index].most);
  }

  /// Does to the board what the move says, and no more. A piece that is landed on is gone, and one
  /// that is placed comes from the mover's hand, if that has any.
  void apply(Move packed) {
    const BoardMove move = BoardMove::of(packed);
    if (move.action == BoardMove::Action::move) {
      for (Cells& set : sides_) set.carry(move.from, move.to);
      for (Cells& set : kinds_) set.carry(move.from, move.to);
      if (keeps_kinds && move.kind != BoardMove::same_kind)
        place(move.kind, mover_, Cells::of(move.to));
    } else if (move.action == BoardMove::Action::place) {
      place(move.kind, mover_, Cells::of(move.to));
      set_in_hand(mover_, move.kind, in_hand(mover_, move.kind) - 1);
    } else if (move.action == BoardMove::Action::remove) {
      clear(Cells::of(move.to));
    }
    if constexpr (has_steps) last_cell_ = static_cast<std::int16_t>(move.to);
  }
  void end_turn() { end_turn(waiting()); }
  /// For a game in which a side may move twice running.
  void end_turn(Side next) {
    mover_ = next;
    if constexpr (has_steps) turn_step_ = last_cell_ = 0;
  }
  /// The mover goes on with the next of Equipment::steps, or with the one given.
  void go_on() { go_on(turn_step_ + 1); }
  void go_on(int step) {
    static_assert(has_steps, "go_on() needs two or more Equipment::steps");
    require_declared(step, declared().steps.size(), "step");
    turn_step_ = static_cast<std::int8_t>(step);
  }

  /// Covers the pieces on the board, and nothing else.
  std::uint64_t board_hash() const {
    // Each word is mixed on its own, so the processor does them side by side. That costs about as
    // much as updating a Zobrist key, and no change to the board can forget it.
    std::uint64_t hash = 0;
    std::uint64_t salt = 0;
    const auto add = [&](const Cells& set) {
      for (const std::uint64_t word : set.words()) hash ^= mix(word ^ mix(++salt));
    };
    for (const Cells& set : sides_) add(set);
    for (const Cells& set : kinds_) add(set);
    return hash;
  }

 private:
  template <class, class, const Equipment&, class...>
  friend class BoardGame;

  static constexpr int most_kinds = Declared.pieces.size();
  static constexpr bool keeps_kinds = most_kinds > 1 || Declared.pieces[0].is_neutral();
  static constexpr bool has_steps = Declared.steps.size() > 1;
  static constexpr bool has_hands = std::ranges::any_of(
      Declared.pieces, [](const PieceKind& kind) { return kind.most_in_hand > 0; });
  static constexpr Cells outline = Board::within(Declared.outline, Declared.numbered_from_top);

  // Costs nothing where the index is a constant, as it nearly always is.
  [[gnu::always_inline]] static void require_declared(int index, int count, const char* what) {
    if (index < 0 || index >= count) [[unlikely]]
      detail::throw_undeclared(what, index);
  }

  // A game written in Python has its equipment and layout only at run time, and its board brings
  // them. `Declared` then only says how much room a position needs.
  static constexpr bool is_declared_at_run_time = requires(const Board& any) { any.equipment(); };

  [[gnu::always_inline]] const Equipment& declared() const {
    if constexpr (is_declared_at_run_time) return board_.equipment();
    return Declared;
  }
  [[gnu::always_inline]] int kinds() const { return declared().pieces.size(); }

  const detail::BoardLayout& layout() const {
    if constexpr (is_declared_at_run_time) {
      return board_.layout();
    } else {
      static detail::BoardLayouts layouts;
      return layouts.of(board_.plan(), Declared);
    }
  }
  std::span<const std::uint16_t> declared_counters() const {
    return std::span<const std::uint16_t>(counters_).first(declared().counters.size());
  }

  [[gnu::always_inline]] static void add_each(MoveList& list, const Cells& cells,
                                              std::uint64_t base, std::uint64_t per_cell) {
    Move* out = list.room_for(Board::capacity);
    for (const int cell : cells) *out++ = {base + per_cell * cell};
    list.commit(out);
  }

  std::array<Cells, 2> sides_{};
  [[no_unique_address]] std::array<Cells, keeps_kinds ? most_kinds : 0> kinds_{};
  [[no_unique_address]] Board board_{};
  PerSide<std::array<std::uint8_t, has_hands ? most_kinds : 0>> hands_{};
  [[no_unique_address]] std::array<std::uint16_t, Declared.counters.size()> counters_{};
  Side mover_ = first;
  std::int8_t turn_step_ = 0;
  std::int16_t last_cell_ = 0;
};

}  // namespace ply
