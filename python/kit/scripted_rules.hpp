#pragma once

// The board kit's own rules type, on a board that a Python class declares. Positions stay in C++,
// and Python is called only for the methods that the class has written.

#include <plyboard/board/board_game.hpp>

#include "kit/declaration.hpp"

namespace ply::python {

class ScriptedRules;

/// One game with one set of options. It lives until the process ends.
struct Rulebook {
  /// With the GIL. Runs the game's set_up(). Throws InputError.
  static const Rulebook& make(const Declaration& game, const Options& options);
  /// The kit tells a new position nothing but options, so those name the rulebook.
  static const Rulebook& named_by(const Options& key);

  const Declaration& game;
  Geometry geometry;
  py::dict attributes;  ///< that all of its positions share
  Options key;
  std::shared_ptr<const ScriptedRules> start{};
  /// Hashes of recent questions and of their answers, to find rules that change their minds, which
  /// no search would survive. Guarded by the GIL.
  mutable std::vector<std::pair<std::uint64_t, std::uint64_t>> answers{std::size_t{1} << 16};
};

/// The kit's Board.
class ScriptedBoard {
 public:
  using Cells = Geometry::Cells;
  static constexpr int capacity = Geometry::capacity;
  static constexpr bool is_resizable = true;

  static constexpr Cells within(std::string_view /*outline*/, bool /*from_top*/) {
    return ~Cells{};
  }
  void resize(const Options& key) { rulebook_ = &Rulebook::named_by(key); }

  const Rulebook& rulebook() const { return *rulebook_; }
  const Geometry& geometry() const { return rulebook_->geometry; }
  const Equipment& equipment() const { return rulebook_->game.equipment; }
  const detail::BoardLayout& layout() const { return geometry().layout(); }

  Cells all() const { return geometry().all(); }
  int rows() const { return geometry().rows(); }
  int column_of(int cell) const { return cell % geometry().columns(); }
  int row_of(int cell) const { return cell / geometry().columns(); }
  int offset(Direction way) const { return geometry().offset(way); }
  Cells row(int number) const { return geometry().row(number); }
  Cells column(int number) const { return geometry().column(number); }
  Cells shift(const Cells& cells, Direction way) const { return geometry().shift(cells, way); }
  Cells adjacent(const Cells& cells) const { return geometry().adjacent(cells); }
  Cells in_a_row(const Cells& cells, int length) const {
    return geometry().in_a_row(cells, length);
  }

 private:
  const Rulebook* rulebook_ = nullptr;
};

/// Makes a position large enough for any equipment.
inline constexpr Equipment roomiest_equipment = [] {
  Equipment room{.steps = {"", ""}};
  while (room.pieces.size() < 24) room.pieces.push_back({.most_in_hand = 1});
  while (room.counters.size() < 8) room.counters.push_back({});
  return room;
}();

/// Its members may be called from any thread, and take the GIL where they need it.
class ScriptedRules : public BoardGame<ScriptedRules, ScriptedBoard, roomiest_equipment> {
 public:
  using Kit = BoardGame;

  static ScriptedRules start(const Options& key) { return *Rulebook::named_by(key).start; }

  void set_up();
  void moves(MoveList& list) const;
  void play(Move move);
  std::optional<Outcome> outcome() const;
  Outcome no_moves() const;
  Repetition repetition() const;
  void validate() const;
  int evaluate() const;
  PerSide<double> scores() const;
  bool is_noisy(Move move) const;
  void noisy_moves(MoveList& list) const;
  std::string notate(Move move) const;
  Cells highlights() const;
  View view() const;

  /// Whether the kit can play it without leaving the board or the equipment.
  bool fits(Move packed) const;

 protected:
  // The framework finds these by their names, so only the games that have them make them public.
  bool rolls_next() const;
  int weight_of_roll(Move move) const;
  std::uint64_t key_for_superko() const;

 private:
  const Hooks& hooks() const { return board().rulebook().game.hooks; }
  std::uint64_t hash_with_clocks() const;
  /// `question` tells the hooks apart, and their arguments. With the GIL.
  void require_same_as_before(const py::object& hook, std::uint64_t question,
                              std::uint64_t answer) const;
  template <class T, class... Arguments>
  T ask(const py::object& hook, const char* wanted, Arguments... arguments) const;
};

struct PositionObject {
  static constexpr auto python_name = py::detail::const_name("Position");
  ScriptedRules rules;
  bool is_setting_up = false;
};

struct CellsObject {
  static constexpr auto python_name = py::detail::const_name("Cells");
  Geometry::Cells cells;
};

struct BoardMoveObject {
  static constexpr auto python_name = py::detail::const_name("BoardMove");
  Move move;
};

/// An instance of the game's class. With the GIL.
py::object position_object(const ScriptedRules& rules);

}  // namespace ply::python
