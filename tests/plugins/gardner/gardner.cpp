// Gardner's minichess, written plainly: no kit, no evaluation and no hints for the search.
// Fairy-Stockfish plays it as the variant `gardner`.

#include <array>
#include <cctype>

#include <plyboard/game.hpp>

class Gardner {
 public:
  static Gardner start(const ply::Options& options) {
    return parse("rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1", options);
  }

  static Gardner parse(std::string_view text, const ply::Options& /*options*/) {
    const std::vector<std::string_view> fields = ply::words(text);
    Gardner game;
    std::string squares;
    for (const char mark : fields.empty() ? "" : fields[0]) {
      if (mark >= '1' && mark <= '5') squares.append(mark - '0', '.');
      if (kinds.find(static_cast<char>(std::tolower(mark))) != std::string::npos) squares += mark;
    }
    const auto quiet = fields.size() == 6 ? ply::parse_integer(fields[4]) : std::nullopt;
    if (squares.size() != 25 || !quiet || *quiet < 0 || *quiet > 100 ||
        std::ranges::count(squares, 'K') != 1 || std::ranges::count(squares, 'k') != 1)
      throw ply::InputError("write a FEN of five rows, with a king for each side");
    for (int square = 0; square < 25; ++square)
      game.board_[square] = squares[(4 - square / 5) * 5 + square % 5];
    game.mover_ = fields[1] == "b" ? black : white;
    game.quiet_plies_ = static_cast<int>(*quiet);
    if (game.is_checked(opponent(game.mover_))) throw ply::InputError("a king can be taken");
    return game;
  }

  std::string text() const {
    std::string fen;
    for (int index = 0; index < 25; ++index) {
      if (index > 0 && index % 5 == 0) fen += '/';
      const char mark = board_[(4 - index / 5) * 5 + index % 5];
      if (mark == '.' && !fen.empty() && std::isdigit(fen.back()) != 0) {
        ++fen.back();
      } else {
        fen += mark == '.' ? '1' : mark;
      }
    }
    return fen + (mover_ == white ? " w - - " : " b - - ") + std::to_string(quiet_plies_) + " 1";
  }

  ply::Side to_move() const { return mover_; }

  void moves(ply::MoveList& list) const {
    for (int from = 0; from < 25; ++from) {
      if (!is_of(mover_, from)) continue;
      kind_at(from) == 'p' ? add_pawn_moves(list, from) : add_piece_moves(list, from);
    }
  }

  void play(ply::Move move) {
    const auto [from, to, promotion] = parts_of(move);
    quiet_plies_ = kind_at(from) == 'p' || board_[to] != '.' ? 0 : quiet_plies_ + 1;
    board_[to] = promotion == 0 ? board_[from] : mark_of(mover_, kinds[promotion]);
    board_[from] = '.';
    mover_ = opponent(mover_);
  }

  std::optional<ply::Outcome> outcome() const {
    if (quiet_plies_ >= 100) return ply::Outcome::draw("fifty moves");
    return std::nullopt;
  }
  ply::Outcome no_moves() const {
    return is_checked(mover_) ? ply::Outcome::win(opponent(mover_), "checkmate")
                              : ply::Outcome::draw("stalemate");
  }
  ply::Repetition repetition() const { return {.window = quiet_plies_}; }

  std::uint64_t hash() const {
    std::uint64_t hash = mover_ == white ? 0 : 1;
    for (const char mark : board_) hash = hash * 0x100000001b3 + mark;
    return ply::mix(hash);
  }

  std::string notate(ply::Move move) const {
    const auto [from, to, promotion] = parts_of(move);
    return name(from) + name(to) + (promotion == 0 ? "" : std::string(1, kinds[promotion]));
  }
  ply::Paths paths(ply::Move move) const {
    const auto [from, to, promotion] = parts_of(move);
    return {{.cells = {from, to}, .label = promotion == 0 ? "" : names[promotion]}};
  }

  ply::View view() const {
    ply::View view = ply::View::grid(5, 5);
    for (int square = 0; square < 25; ++square) {
      if (board_[square] == '.') continue;
      view.cells[square].piece = {is_of(white, square) ? white : black,
                                  names[kinds.find(kind_at(square))],
                                  {board_[square]}};
    }
    return view;
  }

 private:
  struct Way {
    int files;
    int ranks;
  };

  static constexpr ply::Side white = ply::Side::first;
  static constexpr ply::Side black = ply::Side::second;
  static constexpr std::string_view kinds = "pnbrqk";
  static constexpr std::array names{"pawn", "knight", "bishop", "rook", "queen", "king"};
  // The rook's four, and then the bishop's.
  static constexpr std::array<Way, 8> lines{
      {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  static constexpr std::array<Way, 8> leaps{
      {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}};

  static std::array<int, 3> parts_of(ply::Move move) {
    const auto bits = static_cast<int>(move.bits);
    return {bits & 31, bits >> 5 & 31, bits >> 10};
  }
  static std::string name(int square) { return {"abcde"[square % 5], "12345"[square / 5]}; }
  static char mark_of(ply::Side side, char kind) {
    return side == white ? static_cast<char>(kind - 'a' + 'A') : kind;
  }
  /// -1 off the board.
  static int step(int square, Way way) {
    const int file = square % 5 + way.files;
    const int rank = square / 5 + way.ranks;
    return file < 0 || file > 4 || rank < 0 || rank > 4 ? -1 : rank * 5 + file;
  }
  static int forward(ply::Side side) { return side == white ? 1 : -1; }

  char kind_at(int square) const { return static_cast<char>(board_[square] | ('a' - 'A')); }
  bool is_of(ply::Side side, int square) const {
    return board_[square] != '.' && (board_[square] < 'a') == (side == white);
  }

  bool is_checked(ply::Side side) const {
    const int king =
        static_cast<int>(std::ranges::find(board_, mark_of(side, 'k')) - board_.begin());
    const auto has_enemy = [&](int square, char kind) {
      return square >= 0 && board_[square] == mark_of(opponent(side), kind);
    };
    for (std::size_t index = 0; index < 8; ++index) {
      int square = step(king, lines[index]);
      if (has_enemy(step(king, leaps[index]), 'n') || has_enemy(square, 'k')) return true;
      while (square >= 0 && board_[square] == '.') square = step(square, lines[index]);
      if (has_enemy(square, 'q') || has_enemy(square, index < 4 ? 'r' : 'b')) return true;
    }
    return has_enemy(step(king, {-1, forward(side)}), 'p') ||
           has_enemy(step(king, {1, forward(side)}), 'p');
  }

  void add_if_safe(ply::MoveList& list, int from, int to, int promotion = 0) const {
    const ply::Move move{static_cast<std::uint64_t>(from | to << 5 | promotion << 10)};
    Gardner next = *this;
    next.play(move);
    if (!next.is_checked(mover_)) list.add(move);
  }

  void add_pawn_moves(ply::MoveList& list, int from) const {
    for (const int files : {-1, 0, 1}) {
      const int to = step(from, {files, forward(mover_)});
      if (to < 0 || (files == 0 ? board_[to] != '.' : !is_of(opponent(mover_), to))) continue;
      const bool promotes = to < 5 || to >= 20;
      for (int kind = promotes ? 4 : 0; kind >= (promotes ? 1 : 0); --kind)
        add_if_safe(list, from, to, kind);
    }
  }

  void add_piece_moves(ply::MoveList& list, int from) const {
    const char kind = kind_at(from);
    for (std::size_t index = kind == 'b' ? 4 : 0; index < (kind == 'r' ? 4U : 8U); ++index) {
      const Way way = kind == 'n' ? leaps[index] : lines[index];
      for (int to = step(from, way); to >= 0 && !is_of(mover_, to); to = step(to, way)) {
        add_if_safe(list, from, to);
        if (board_[to] != '.' || kind == 'n' || kind == 'k') break;
      }
    }
  }

  std::array<char, 25> board_{};
  ply::Side mover_ = white;
  int quiet_plies_ = 0;
};

PLYBOARD_GAME(Gardner, .name = "gardner", .help = "Chess on five by five squares")
