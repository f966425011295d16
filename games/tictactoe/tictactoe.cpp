// A whole game plugin: the eleven members that every game has, and none of the optional ones.

#include <algorithm>
#include <bit>

#include <plyboard/game.hpp>

class TicTacToe {
 public:
  static TicTacToe start(const ply::Options& /*options*/) { return {}; }

  // "x.o/.x./... o": the rows from the top, then the mover.
  static TicTacToe parse(std::string_view written, const ply::Options& /*options*/) {
    const std::string text = ply::lower_case(written);
    const auto fields = ply::words(text);
    TicTacToe game;
    if (fields.size() == 2 && fields[0].size() == 11) {
      for (int cell = 0; cell < 9; ++cell) {
        const char mark = fields[0][offset(cell)];
        if (mark != '.') game.marks_[mark == 'x' ? x : o] |= 1U << cell;
      }
      game.mover_ = fields[1] == "x" ? x : o;
    }
    if (fields != ply::words(game.text())) {
      throw ply::InputError("write three rows and the mover, such as 'x.o/.x./... o'");
    }
    const int lead = std::popcount(game.marks_[x]) - std::popcount(game.marks_[o]);
    if (lead != (game.mover_ == x ? 0 : 1)) throw ply::InputError("x starts, and turns alternate");
    if (game.has_line(game.mover_)) throw ply::InputError("a move follows three in a row");
    return game;
  }

  std::string text() const {
    std::string text = mover_ == x ? ".../.../... x" : ".../.../... o";
    for (int cell = 0; cell < 9; ++cell) {
      if (const auto side = owner(cell)) text[offset(cell)] = side == x ? 'x' : 'o';
    }
    return text;
  }

  ply::Side to_move() const { return mover_; }

  void moves(ply::MoveList& list) const {
    for (unsigned cell = 0; cell < 9; ++cell) {
      if (!owner(cell)) list.add({cell});
    }
  }

  void play(ply::Move move) {
    marks_[mover_] |= 1U << move.bits;
    mover_ = opponent(mover_);
  }

  std::optional<ply::Outcome> outcome() const {
    if (has_line(opponent(mover_))) return ply::Outcome::win(opponent(mover_), "three in a row");
    if ((marks_[x] | marks_[o]) == 0777) return ply::Outcome::draw("the board is full");
    return std::nullopt;
  }

  std::uint64_t hash() const { return ply::mix(marks_[x], marks_[o]); }
  std::string notate(ply::Move move) const { return {"abc"[move.bits % 3], "123"[move.bits / 3]}; }
  ply::Paths paths(ply::Move move) const { return {{.cells = {static_cast<int>(move.bits)}}}; }

  ply::View view() const {
    ply::View view = ply::View::grid(3, 3);
    for (int cell = 0; cell < 9; ++cell) {
      if (const auto side = owner(cell))
        view.cells[cell].piece = {side, "mark", side == x ? "X" : "O"};
    }
    return view;
  }

 private:
  static constexpr ply::Side x = ply::Side::first;
  static constexpr ply::Side o = ply::Side::second;

  static int offset(int cell) { return (2 - cell / 3) * 4 + cell % 3; }

  std::optional<ply::Side> owner(unsigned cell) const {
    if (((marks_[x] | marks_[o]) >> cell & 1) == 0) return std::nullopt;
    return (marks_[x] >> cell & 1) != 0 ? x : o;
  }

  bool has_line(ply::Side side) const {
    constexpr std::array lines{0007U, 0070U, 0700U, 0111U,
                               0222U, 0444U, 0421U, 0124U};  // a digit per row
    return std::ranges::any_of(lines, [&](unsigned line) { return (marks_[side] & line) == line; });
  }

  ply::PerSide<unsigned> marks_;  // a bit per cell, from a1
  ply::Side mover_ = x;
};

PLYBOARD_GAME(TicTacToe, .name = "tictactoe", .title = "Tic-tac-toe",
              .help = "Three in a row on a 3 by 3 board",
              .how_to_move = "Name an empty cell, such as b2.",
              .rules = "Take turns to mark a cell. Three in any straight line win.",
              .sides = {{"X", ply::Tone::dark}, {"O", ply::Tone::light}}, .bench = {.depth = 9})
