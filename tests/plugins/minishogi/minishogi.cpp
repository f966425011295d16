// Shogi on five by five squares, spelt as USI has it, so that real USI engines can be tested.
// The rule against perpetual check is left out.

#include <algorithm>
#include <cctype>

#include <plyboard/abilities/protocols.hpp>
#include <plyboard/game.hpp>

namespace {

using ply::Move;
using ply::Side;

constexpr int width = 5;
constexpr int squares = width * width;
enum Kind : std::uint8_t { rook, bishop, gold, silver, pawn, king, none };
constexpr std::string_view letters = "RBGSPK";
constexpr std::array worth{700, 600, 500, 400, 100, 0};

struct Man {
  Kind kind = none;
  Side owner = Side::first;
  bool promoted = false;

  std::string text() const {
    const char letter = letters[kind];
    return std::string(promoted ? "+" : "") +
           static_cast<char>(owner == Side::first ? letter : std::tolower(letter));
  }
};

// A square counts from 5a at the top left. A drop comes from `squares` plus its kind.
Move move_of(int from, int to, bool promotes = false) {
  return {static_cast<std::uint64_t>(from | to << 5 | (promotes ? 1 << 10 : 0))};
}
int from_of(Move move) { return static_cast<int>(move.bits & 31); }
int to_of(Move move) { return static_cast<int>(move.bits >> 5 & 31); }
bool promotes(Move move) { return move.bits >> 10 != 0; }

std::string name_of(int square) {
  return {static_cast<char>('5' - square % width), static_cast<char>('a' + square / width)};
}
int in_view(int square) { return (width - 1 - square / width) * width + square % width; }
bool is_far(Side side, int square) { return square / width == (side == Side::first ? 0 : 4); }

class Minishogi : public ply::WithAbilities<ply::ability::Protocols> {
 public:
  static ply::ProtocolDialects protocols() {
    return {{.protocol = ply::Protocol::usi, .variant = "minishogi"}};
  }

  static Minishogi start(const ply::Options& options) {
    return parse("rbsgk/4p/5/P4/KGSBR b - 1", options);
  }

  static Minishogi parse(std::string_view text, const ply::Options& /*options*/) {
    const std::vector<std::string_view> fields = ply::words(text);
    if (fields.size() < 3 || fields.size() > 4 || (fields[1] != "b" && fields[1] != "w"))
      throw ply::InputError("write SFEN, such as 'rbsgk/4p/5/P4/KGSBR b - 1'");
    Minishogi game;
    game.mover_ = fields[1] == "b" ? Side::first : Side::second;
    game.read_board(fields[0]);
    if (fields[2] != "-") game.read_hands(fields[2]);
    if (game.king_of(Side::first) == squares || game.king_of(Side::second) == squares ||
        game.is_in_check(opponent(game.mover_)))
      throw ply::InputError("each side needs a king that cannot be taken at once");
    return game;
  }

  std::string text() const {
    std::string sfen;
    for (int square = 0; square < squares; ++square) {
      if (square > 0 && square % width == 0) sfen += '/';
      if (board_[square].kind != none) {
        sfen += board_[square].text();
      } else if (!sfen.empty() && std::isdigit(sfen.back()) != 0) {
        ++sfen.back();
      } else {
        sfen += '1';
      }
    }
    std::string held;
    for (const Side side : ply::both_sides) {
      for (const Kind kind : {rook, bishop, gold, silver, pawn}) {
        if (hands_[side][kind] > 1) held += std::to_string(hands_[side][kind]);
        if (hands_[side][kind] > 0) held += Man{kind, side}.text();
      }
    }
    return sfen + (mover_ == Side::first ? " b " : " w ") + (held.empty() ? "-" : held) + " 1";
  }

  Side to_move() const { return mover_; }

  void moves(ply::MoveList& list) const {
    any_move([&list](Move move) { return list.add(move), false; });
  }

  void play(Move move) {
    Man& landing = board_[to_of(move)];
    if (from_of(move) >= squares) {
      landing = {static_cast<Kind>(from_of(move) - squares), mover_};
      --hands_[mover_][landing.kind];
    } else {
      if (landing.kind != none) ++hands_[mover_][landing.kind];
      landing = std::exchange(board_[from_of(move)], {});
      landing.promoted |= promotes(move);
    }
    mover_ = opponent(mover_);
  }

  std::optional<ply::Outcome> outcome() const { return std::nullopt; }
  ply::Outcome no_moves() const { return ply::Outcome::win(opponent(mover_), "checkmate"); }
  ply::Repetition repetition() const {
    return {1000, 4, ply::Outcome::win(Side::second, "fourfold repetition")};
  }
  std::uint64_t hash() const { return std::hash<std::string>{}(text()); }

  int evaluate() const {
    int lead = 0;
    for (const Man& man : board_) {
      if (man.kind != none)
        lead += (man.owner == mover_ ? 1 : -1) * (worth[man.kind] + (man.promoted ? 200 : 0));
    }
    for (int kind = 0; kind < king; ++kind)
      lead += worth[kind] * (hands_[mover_][kind] - hands_[opponent(mover_)][kind]);
    return lead;
  }

  std::string notate(Move move) const {
    const int from = from_of(move);
    return (from < squares ? name_of(from) : std::string{letters[from - squares], '*'}) +
           name_of(to_of(move)) + (promotes(move) ? "+" : "");
  }
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan legal) const {
    for (const Move move : legal) {
      if (notate(move) == text) return {{move}};
    }
    return {};
  }

  ply::Paths paths(Move move) const {
    if (from_of(move) >= squares) return {{{in_view(to_of(move))}, notate(move).substr(0, 1)}};
    return {{{in_view(from_of(move)), in_view(to_of(move))}, promotes(move) ? "+" : "="}};
  }

  ply::View view() const {
    ply::View view = ply::View::grid(width, width);
    view.labels.clear();
    for (int square = 0; square < squares; ++square) {
      ply::Cell& cell = view.cells[in_view(square)];
      const Man& man = board_[square];
      cell.name = name_of(square);
      if (man.kind != none)
        cell.piece = {man.owner, Man{man.kind, Side::first, man.promoted}.text(), man.text()};
    }
    return view;
  }

 private:
  static Man man_lettered(char letter) {
    const std::size_t kind = letters.find(static_cast<char>(std::toupper(letter & 0x7f)));
    if (kind == std::string_view::npos)
      throw ply::InputError(ply::quote({&letter, 1}) + " is no piece");
    return {static_cast<Kind>(kind), letter == letters[kind] ? Side::first : Side::second};
  }

  void read_board(std::string_view rows) {
    int square = 0;
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (rows[at] >= '1' && rows[at] <= '5') {
        square += rows[at] - '0';
      } else if (rows[at] != '/' && rows[at] != '+' && square++ < squares) {
        board_[square - 1] = man_lettered(rows[at]);
        board_[square - 1].promoted = at > 0 && rows[at - 1] == '+';
      }
    }
    if (square != squares) throw ply::InputError("the board must have 25 squares");
  }

  void read_hands(std::string_view held) {
    for (std::size_t at = 0; at < held.size(); ++at) {
      if (held[at] == '2') continue;
      const Man man = man_lettered(held[at]);
      hands_[man.owner][man.kind] = at > 0 && held[at - 1] == '2' ? 2 : 1;
    }
  }

  bool attacks(int from, int to) const {
    const Man& man = board_[from];
    const int across = std::abs(to % width - from % width);
    const int ahead = (from / width - to / width) * (man.owner == Side::first ? 1 : -1);
    const int distance = std::max(across, std::abs(ahead));
    if (distance == 0) return false;
    if (man.kind == rook || man.kind == bishop) {
      const bool in_line = man.kind == rook ? across * ahead == 0 : across == std::abs(ahead);
      if (!in_line) return man.promoted && distance == 1;
      for (int step = 1; step < distance; ++step) {
        if (board_[from + (to - from) / distance * step].kind != none) return false;
      }
      return true;
    }
    if (distance > 1 || man.kind == king) return distance == 1;
    if (man.kind == gold || man.promoted) return ahead >= 0 || across == 0;
    return man.kind == pawn ? ahead == 1 && across == 0 : ahead == 1 || across * ahead != 0;
  }

  bool is_own(Side side, int square) const {
    return board_[square].kind != none && board_[square].owner == side;
  }

  int king_of(Side side) const {
    int square = 0;
    while (square < squares && (!is_own(side, square) || board_[square].kind != king)) ++square;
    return square;
  }

  bool is_in_check(Side side) const {
    const int target = king_of(side);
    for (int from = 0; from < squares; ++from) {
      if (is_own(opponent(side), from) && attacks(from, target)) return true;
    }
    return false;
  }

  bool may_drop_pawn(int to) const {
    for (int square = to % width; square < squares; square += width) {
      if (is_own(mover_, square) && board_[square].kind == pawn && !board_[square].promoted)
        return false;
    }
    Minishogi next = *this;
    next.play(move_of(squares + pawn, to));
    const bool mates = next.is_in_check(next.mover_) && !next.any_move([](Move) { return true; });
    return !is_far(mover_, to) && !mates;
  }

  std::vector<Move> moves_onto(int to) const {
    std::vector<Move> found;
    for (int from = 0; from < squares; ++from) {
      if (!is_own(mover_, from) || !attacks(from, to)) continue;
      const Man& man = board_[from];
      const bool may_promote = !man.promoted && man.kind != gold && man.kind != king &&
                               (is_far(mover_, from) || is_far(mover_, to));
      if (may_promote) found.push_back(move_of(from, to, true));
      if (!may_promote || man.kind != pawn) found.push_back(move_of(from, to));
    }
    for (int kind = 0; kind < king && board_[to].kind == none; ++kind) {
      if (hands_[mover_][kind] > 0) found.push_back(move_of(squares + kind, to));
    }
    return found;
  }

  /// Offers each legal move to `accept`, until that is true.
  bool any_move(const std::function<bool(Move)>& accept) const {
    for (int to = 0; to < squares; ++to) {
      if (is_own(mover_, to)) continue;
      for (const Move move : moves_onto(to)) {
        Minishogi next = *this;
        next.play(move);
        if (next.is_in_check(mover_) || (from_of(move) == squares + pawn && !may_drop_pawn(to)))
          continue;
        if (accept(move)) return true;
      }
    }
    return false;
  }

  std::array<Man, squares> board_{};
  ply::PerSide<std::array<std::uint8_t, none>> hands_{};
  Side mover_ = Side::first;
};

}  // namespace

PLYBOARD_GAME(Minishogi, .name = "minishogi", .help = "Shogi on five by five squares",
              .sides = {{"Sente", ply::Tone::dark}, {"Gote", ply::Tone::light}},
              .engines = {ply::Protocol::usi}, .bench = {.depth = 3}, .max_plies = 400)
