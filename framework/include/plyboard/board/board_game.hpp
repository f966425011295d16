#pragma once

#include <plyboard/abilities/images.hpp>
#include <plyboard/board/board_position.hpp>
#include <plyboard/detail/turns.hpp>

namespace ply {

/// Makes a rules type of `Rules`, which derives from it and has at least moves(). Every public
/// member here is a default: a member of the same name in `Rules` replaces it, and may call it as
/// `BoardGame::name`. A constructor from `const Options&` gets the game's options.
template <class Rules, class Board, const Equipment& Declared = plain_equipment, class... Abilities>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): a game may be an aggregate
class BoardGame
    : public BoardPosition<Board, Declared>,
      public std::conditional_t<(Declared.steps.size() > 1),
                                WithAbilities<ability::Images, ability::Steps, Abilities...>,
                                WithAbilities<ability::Images, Abilities...>> {
  using Position = BoardPosition<Board, Declared>;
  using Action = BoardMove::Action;

 public:
  using typename Position::Cells;

  // What a game usually writes.

  /// Puts the pieces of the start on an empty board.
  void set_up() {}
  void play(Move move) {
    this->apply(move);
    this->end_turn();
  }
  std::optional<Outcome> outcome() const { return std::nullopt; }
  /// The cells to point out, such as a winning line.
  Cells highlights() const { return {}; }
  /// Throws InputError for a position from text that no game could reach.
  void validate() const {}

  // What is derived.

  static Rules start(const Options& options) {
    static_assert(
        !requires { &Rules::setup; } ||
            !std::same_as<decltype(&Rules::set_up), decltype(&BoardGame::set_up)>,
        "The pieces of the start are placed by set_up(), with an underscore");
    Rules game = blank(options);
    game.set_up();
    return game;
  }

  /// The rows from the top with `/` between them, the mover, and then any hands and counters.
  std::string text() const { return this->layout().text(contents()); }

  static Rules parse(std::string_view text, const Options& options) {
    Rules game = blank(options);
    BoardGame& kit = game;
    kit.load(
        kit.layout().parse(text, static_cast<const BoardGame&>(Rules::start(options)).contents()));
    game.validate();
    return game;
  }

  static std::string text_of(const View& view, Side mover) {
    return detail::BoardLayout::text_of(view, mover, Declared);
  }

  std::uint64_t hash() const {
    std::uint64_t rest =
        static_cast<int>(this->mover_) | this->turn_step_ << 1 | this->last_cell_ << 8;
    for (const Side side : both_sides) {
      for (const int count : this->hands_[side]) rest = mix(rest, count);
    }
    for (int index = 0; index < this->declared().counters.size(); ++index) {
      if (!this->declared().counters[index].is_clock) rest = mix(rest, this->counter(index));
    }
    return this->board_hash() ^ mix(~rest);
  }

  bool turn_goes_on() const { return this->turn_step() != 0; }

  /// `d4`, `b2-b3`, `b2xc3`, `a7-a8=Q`, `N@f3`, `xa1` and `pass`; a later step starts with `/` or
  /// `x`.
  std::string notate(Move move) const {
    return this->layout().notate(BoardMove::of(move), lands_on_a_piece(move),
                                 turn_goes_on() ? std::optional(this->last_cell()) : std::nullopt);
  }

  /// Takes any case and any punctuation between the cells.
  MoveReading read_move(std::string_view text, MoveSpan legal) const {
    const std::string wanted = detail::bare_spelling(text);
    MoveReading reading;
    for (const Move move : legal) {
      // Far quicker than writing each move. A notation that names no cells is matched afterwards.
      const BoardMove parts = BoardMove::of(move);
      if (parts.action < Action::pass &&
          wanted.find(this->layout().name_of(parts.to)) == wanted.npos)
        continue;
      const std::string notation = self().notate(move);
      if (notation == text) return {{move}};
      if (detail::bare_spelling(notation) == wanted) reading.matches.push_back(move);
    }
    return reading;
  }

  Paths paths(Move move) const { return this->layout().paths(BoardMove::of(move), this->mover_); }

  View view() const {
    const detail::BoardLayout& layout = this->layout();
    View view = layout.blank_view();
    for_each_plane([&](int kind, Side owner, const Cells& cells) {
      for (const int cell : cells)
        view.cells[layout.index_of(cell)].piece = layout.piece(kind, owner);
    });
    for (int kind = 0; Position::has_hands && kind < this->kinds(); ++kind) {
      for (const Side side : both_sides)
        layout.show_hand(view, side, kind, this->in_hand(side, kind));
    }
    view.marks = in_view(self().highlights());
    if constexpr (Position::has_steps) view.prompt = this->declared().steps[this->turn_step()];
    return view;
  }

  /// Their places in View::cells, for a game that adds to the view.
  std::vector<int> in_view(const Cells& cells) const {
    std::vector<int> indexes;
    for (const int cell : cells& this->all()) indexes.push_back(this->layout().index_of(cell));
    return indexes;
  }

  /// Whether the opponent has fewer pieces on the board afterwards.
  bool captures(Move move) const {
    if constexpr (has_own_play()) {
      Rules next = self();
      next.play(move);
      return next.pieces(this->waiting()).count() < this->enemy().count();
    }
    const BoardMove parts = BoardMove::of(move);
    return parts.action < Action::pass && this->enemy().has(parts.to);
  }

  /// Captures, unless the game has a play() of its own: in Othello every move would be one.
  bool is_noisy(Move move) const { return !has_own_play() && captures(move); }

  void noisy_moves([[maybe_unused]] MoveList& list) const {
    if constexpr (!has_own_play() ||
                  !std::same_as<decltype(&Rules::is_noisy), decltype(&BoardGame::is_noisy)>) {
      const std::size_t before = list.size();
      self().moves(list);
      list.commit(std::remove_if(list.begin() + before, list.end(),
                                 [this](Move move) { return !self().is_noisy(move); }));
    }
  }

  /// A piece's two cells where a table of those stays small, and else its last.
  static constexpr int history_size =
      (Board::capacity <= 128 ? Board::capacity + 4 : 5) * Board::capacity;
  int history_index(Move packed) const {
    const BoardMove move = BoardMove::of(packed);
    const int row = move.action != Action::move ? std::max(static_cast<int>(move.action) - 1, 0)
                                                : 4 + (Board::capacity <= 128 ? move.from : 0);
    return row * Board::capacity + move.to % Board::capacity;
  }

  FeatureSet feature_set() const { return this->layout().feature_set(); }

  void features(Side viewer, Features& features) const {
    const detail::BoardLayout& layout = this->layout();
    for_each_plane([&](int kind, Side owner, const Cells& cells) {
      int base = layout.plane(viewer, kind, owner == viewer);
      if (!layout.sees_cells_as_numbered(viewer)) {
        for (const int cell : cells) features.add(base + layout.seen_as(viewer, cell));
        return;
      }
      for (const std::uint64_t word : cells.words()) {
        if (word != 0) features.add_bits(base, word);
        base += 64;
      }
    });
    layout.add_other_features(viewer, {this->hands_.first, this->hands_.second},
                              this->declared_counters(), features);
  }

  Symmetries symmetries() const { return this->layout().feature_symmetries(); }

  /// Moves the pieces only, so replace it if members of your own hold cells.
  Rules image(int symmetry) const {
    detail::BoardContents turned = contents();
    for (auto& piece : turned.pieces)
      piece.cell = this->layout().cell_symmetries().at(symmetry)[piece.cell];
    Rules game = self();
    static_cast<BoardGame&>(game).load(turned);
    return game;
  }

  // A friend, so that no member of a game can hide it.
  friend std::optional<detail::BoardMap> kit_board_map(const BoardGame& kit) {
    return kit.map_of_features();
  }

  // For endgame tables, and friends for the same reason.
  friend TablePieces kit_table_pieces(const BoardGame& kit) { return kit.pieces_of_tables(); }
  friend bool kit_list_pieces(const BoardGame& kit, const BoardGame& start, int most,
                              Placement& placement) {
    return kit.write_placement(most, placement) && kit.is_all_in(placement, start);
  }
  friend bool kit_set_pieces(BoardGame& kit, const Placement& placement) {
    return kit.read_placement(placement);
  }

 private:
  TablePieces pieces_of_tables() const { return this->layout().table_pieces(); }

  bool write_placement(int most, Placement& placement) const {
    if (this->occupied().count() > most) return false;
    const detail::BoardLayout& layout = this->layout();
    for_each_plane([&](int kind, Side owner, const Cells& cells) {
      for (const int cell : cells) placement.add(owner, kind, layout.index_of(cell));
    });
    for (int kind = 0; Position::has_hands && kind < this->kinds(); ++kind) {
      for (const Side side : both_sides) {
        for (int held = this->in_hand(side, kind); held > 0; --held)
          placement.add(side, kind, Placement::in_hand);
      }
    }
    if constexpr (Declared.counters.size() > 0)
      layout.pack_counters(this->declared_counters(), placement);
    return placement.size <= most && passes_validation();
  }

  // A game with a hash() of its own may have members of its own.
  bool is_all_in([[maybe_unused]] const Placement& placement,
                 [[maybe_unused]] const BoardGame& start) const {
    if constexpr (!std::same_as<decltype(&Rules::hash), decltype(&BoardGame::hash)>) {
      Rules plain = start.self();
      return static_cast<BoardGame&>(plain).read_placement(placement) &&
             plain.hash() == self().hash();
    }
    return true;
  }

  bool read_placement(const Placement& placement) {
    const detail::BoardLayout& layout = this->layout();
    this->clear(this->all());
    this->hands_ = {};
    for (const Placement::Piece& piece : placement) {
      if (piece.cell == Placement::in_hand) {
        this->set_in_hand(piece.owner, piece.kind, this->in_hand(piece.owner, piece.kind) + 1);
      } else {
        this->place(piece.kind, piece.owner, Cells::of(layout.cell_at(piece.cell)));
      }
    }
    if constexpr (Declared.counters.size() > 0) layout.unpack_counters(placement, this->counters_);
    this->end_turn(placement.mover);
    return passes_validation();
  }

  bool passes_validation() const {
    try {
      self().validate();
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  std::optional<detail::BoardMap> map_of_features() const {
    if (!std::same_as<decltype(&Rules::features), decltype(&BoardGame::features)>)
      return std::nullopt;
    return this->layout().board_map();
  }

  const Rules& self() const { return static_cast<const Rules&>(*this); }

  static consteval bool has_own_play() {
    return !std::same_as<decltype(&Rules::play), decltype(&BoardGame::play)>;
  }

  static Rules blank(const Options& options) {
    Rules game = [&] {
      if constexpr (std::constructible_from<Rules, const Options&>) {
        return Rules(options);
      } else {
        return Rules{};
      }
    }();
    BoardGame& kit = game;
    kit.board_.resize(options);
    for (int kind = 0; kind < kit.kinds(); ++kind) {
      for (const Side side : both_sides)
        kit.set_in_hand(side, kind, kit.declared().pieces[kind].in_hand);
    }
    return game;
  }

  bool lands_on_a_piece(Move packed) const {
    const BoardMove move = BoardMove::of(packed);
    return move.action == Action::move && this->occupied().has(move.to);
  }

  /// A neutral kind is visited once, as the first side's.
  template <class Visit>
  void for_each_plane(const Visit& visit) const {
    for (int kind = 0; kind < this->kinds(); ++kind) {
      if (this->declared().pieces[kind].is_neutral()) {
        visit(kind, Side::first, this->of_kind(kind));
        continue;
      }
      for (const Side side : both_sides) visit(kind, side, this->pieces(side, kind));
    }
  }

  detail::BoardContents contents() const {
    const std::span<const std::uint16_t> counted = this->declared_counters();
    detail::BoardContents all{.mover = this->mover_, .counters{counted.begin(), counted.end()}};
    for_each_plane([&all](int kind, Side owner, const Cells& cells) {
      for (const int cell : cells) all.pieces.push_back({cell, kind, owner});
    });
    for (int kind = 0; kind < this->kinds(); ++kind) {
      for (const Side side : both_sides) all.hands[side].push_back(this->in_hand(side, kind));
    }
    return all;
  }

  void load(const detail::BoardContents& all) {
    this->clear(this->all());
    for (const auto& piece : all.pieces)
      this->place(piece.kind, piece.owner, Cells::of(piece.cell));
    for (int kind = 0; kind < this->kinds(); ++kind) {
      for (const Side side : both_sides) this->set_in_hand(side, kind, all.hands[side][kind]);
    }
    std::ranges::copy(all.counters, this->counters_.begin());
    this->mover_ = all.mover;
  }
};

}  // namespace ply
