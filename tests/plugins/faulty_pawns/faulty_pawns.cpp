// A race of pawns, written without the board kit. A pawn steps forward or sideways and captures
// diagonally, and each side has two more in hand for its home row. Sound as it stands; the option
// `fault` puts in one of the mistakes that `plyboard check` must find.

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/game.hpp>

namespace {

using ply::Move;
using ply::Side;

constexpr int size = 6;
constexpr int cells = size * size;
constexpr int hand = cells;  // where a drop comes from

class Pawns {
 public:
  static Pawns start(const ply::Options& options) {
    return parse(".bbbb./..bb../....../....../..ww../.wwww. w 2 2 0", options);
  }

  // The rows, the mover, the hands, and the plies since a move that cannot be undone.
  static Pawns parse(std::string_view text, const ply::Options& options) {
    const auto fields = ply::words(text);
    if (fields.size() != 5 || fields[0].size() != cells + size - 1)
      throw ply::InputError("write the rows, the mover and three numbers");
    const auto number = [&](int at) {
      return static_cast<int>(
          std::clamp<std::int64_t>(ply::parse_integer(fields[at]).value_or(0), 0, 999));
    };
    Pawns game;
    options.text("fault").copy(game.fault_.data(), game.fault_.size() - 1);
    for (int cell = 0; cell < cells; ++cell) game.board_[cell] = fields[0][offset(cell)];
    game.mover_ = fields[1] == "w" ? Side::first : Side::second;
    game.hands_ = {number(2), number(3)};
    game.quiet_ = number(4);
    return game;
  }

  std::string text() const {
    std::string rows(cells + size - 1, '/');
    for (int cell = 0; cell < cells; ++cell) rows[offset(cell)] = board_[cell];
    return fmt::format("{} {} {} {} {}", rows, letter(mover_), hands_.first, hands_.second, quiet_);
  }

  Side to_move() const { return mover_; }

  void moves(ply::MoveList& list) const {
    for (int cell = 0; cell < cells; ++cell) {
      if (board_[cell] == '.' && hands_[mover_] > 0 && advance(cell, mover_) == 0)
        list.add(packed(hand, cell));
      if (board_[cell] != letter(mover_)) continue;
      const int ahead = mover_ == Side::first ? size : -size;
      for (const int sideways : {-1, 0, 1}) {
        if (cell % size + sideways < 0 || cell % size + sideways >= size) continue;
        if (board_[cell + ahead + sideways] == (sideways == 0 ? '.' : letter(opponent(mover_))))
          list.add(packed(cell, cell + ahead + sideways));
        if (board_[cell + sideways] == '.') list.add(packed(cell, cell + sideways));
      }
    }
  }

  void play(Move move) {
    static int plays = 0;
    const bool is_sideways = from(move) != hand && from(move) / size == to(move) / size;
    quiet_ = is_sideways ? quiet_ + 1 : 0;
    if (from(move) == hand) --hands_[mover_];
    if (from(move) != hand) board_[from(move)] = '.';
    board_[to(move)] = has("static") && ++plays % 2 == 0 ? '.' : letter(mover_);
    if (!has("solo")) mover_ = opponent(mover_);
  }

  std::optional<ply::Outcome> outcome() const {
    for (int cell = 0; cell < cells; ++cell) {
      if (has("corner") && cell == cells - 1 && board_[cell] == 'w')
        return ply::Outcome::draw("a slip");
      for (const Side side : ply::both_sides) {
        if (board_[cell] == letter(side) && advance(cell, side) == size - 1)
          return ply::Outcome::win(side, "a pawn got through");
      }
    }
    return std::nullopt;
  }

  ply::Repetition repetition() const {
    if (has("window-4") || has("window-12")) return {std::min(quiet_, has("window-4") ? 4 : 12)};
    return {quiet_ - (has("window-less-1") ? 1 : 0)};
  }

  bool can_win(Side side) const { return count(side) + hands_[side] > (has("can-win") ? 7 : 0); }

  std::optional<int> soonest_win(Side /*side*/) const { return has("soonest") ? 4 : 0; }

  std::uint64_t hash() const {
    std::uint64_t key = has("mover") ? 0 : static_cast<int>(mover_);
    for (const char piece : board_) key = ply::mix(key, piece);
    return has("hands") ? key : ply::mix(key, hands_.first * 1000 + hands_.second);
  }

  std::string notate(Move move) const {
    return (from(move) == hand ? "P@" : name(from(move)) + '>') + name(to(move));
  }

  std::optional<Move> read_move_quickly(std::string_view text) const {
    if (!has("lax") || text.size() != 5) return std::nullopt;
    return packed(text[0] - 'a' + size * (text[1] - '1'), text[3] - 'a' + size * (text[4] - '1'));
  }

  ply::Paths paths(Move move) const {
    if (from(move) == hand)
      return {{.cells = {has("upside-down") ? cells - 1 - to(move) : to(move)}}};
    if (has("reversed")) return {{.cells = {to(move), from(move)}}};
    return {{.cells = {from(move), to(move)}}};
  }

  ply::View view() const {
    ply::View view = ply::View::grid(size, size);
    for (int cell = 0; cell < cells; ++cell) {
      if (board_[cell] == 'w') view.cells[cell].piece = {Side::first, "pawn", "W"};
      if (board_[cell] == 'b')
        view.cells[cell].piece = {Side::second, "pawn", has("letters") ? "W" : "B"};
    }
    for (ply::Cell& cell : view.cells) {
      if (cell.piece && has("owners")) cell.piece->owner = opponent(cell.piece->owner.value());
    }
    return view;
  }

  ply::Symmetries symmetries() const {
    ply::Symmetry image;
    for (int cell = 0; cell < cells; ++cell)
      image.push_back(has("half-turn") ? cells - 1 - cell : cell + size - 1 - 2 * (cell % size));
    return {image};
  }

  int evaluate() const {
    int lead = 0;
    for (int cell = 0; cell < cells; ++cell) {
      if (board_[cell] == 'w')
        lead += 50 + 10 * advance(cell, Side::first) * advance(cell, Side::first);
      if (board_[cell] == 'b')
        lead -= 50 + 10 * advance(cell, Side::second) * advance(cell, Side::second);
    }
    if (has("one-sided")) return lead;
    // Too large a bonus for the move to leave it the same for both sides.
    if (has("one-sided-tempo")) return lead + (mover_ == Side::first ? 200 : -200);
    return (mover_ == Side::first) != has("sign") ? lead : -lead;
  }

  bool is_noisy(Move move) const { return board_[to(move)] != '.'; }
  void noisy_moves(ply::MoveList& list) const { add_those(list, true); }
  void quiet_moves(ply::MoveList& list) const {
    if (!has("no-quiet")) add_those(list, false);
  }
  bool is_legal(Move move) const {
    ply::MoveList all;
    moves(all);
    return std::ranges::count(all, move) > 0;
  }

 private:
  static Move packed(int from, int to) { return {static_cast<unsigned>(from * cells + to)}; }
  static int from(Move move) { return static_cast<int>(move.bits / cells); }
  static int to(Move move) { return static_cast<int>(move.bits % cells); }
  static char letter(Side side) { return side == Side::first ? 'w' : 'b'; }
  static int offset(int cell) { return (size - 1 - cell / size) * (size + 1) + cell % size; }
  static int advance(int cell, Side side) {
    return side == Side::first ? cell / size : size - 1 - cell / size;
  }
  static std::string name(int cell) {
    return fmt::format("{:c}{}", 'a' + cell % size, cell / size + 1);
  }

  bool has(std::string_view fault) const { return fault_[0] == fault[0] && fault == fault_.data(); }
  std::ptrdiff_t count(Side side) const { return std::ranges::count(board_, letter(side)); }

  void add_those(ply::MoveList& list, bool noisy) const {
    const std::size_t before = list.size();
    moves(list);
    list.commit(std::remove_if(list.begin() + before, list.end(),
                               [&](Move move) { return is_noisy(move) != noisy; }));
  }

  std::array<char, 16> fault_{};
  std::array<char, cells> board_{};
  ply::PerSide<int> hands_;
  Side mover_ = Side::first;
  int quiet_ = 0;
};

}  // namespace

PLYBOARD_GAME(Pawns, .name = "faulty_pawns", .help = "A race of pawns, broken on request",
              .options = {{.name = "fault", .help = "the mistake to make", .fallback = "none"}},
              .gives_way = true)
