// English checkers as the framework sees it.

#include <fmt/format.h>
#include <plyboard/game.hpp>

#include "evaluation.hpp"
#include "features.hpp"
#include "fen.hpp"
#include "movegen.hpp"
#include "notation.hpp"
#include "records.hpp"
#include "tables.hpp"

namespace checkers {

namespace {

/// Cells run along the rows from the bottom left, as Black sees them: square 1 is at its right.
int cell_of(int number) {
  const int rank = (number - 1) / 4;
  return rank * 8 + 6 - 2 * ((number - 1) % 4) + rank % 2;
}

ply::Piece piece_of(Side side, bool king) {
  return {.owner = side,
          .kind = king ? "king" : "man",
          .letters = {side_name(side).front(), king ? 'K' : 'M'},
          .glyph = king ? "♚" : "●"};
}

/// A ridged disc, with a crown for a king.
ply::PieceArt art_of(bool king) {
  const auto drawing = [king](std::string_view fill, std::string_view ridge,
                              std::string_view crown) {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke-width='3' "
        "stroke-linejoin='round'>"
        "<circle cx='50' cy='50' r='40' fill='{0}' stroke='#1c1815'/>"
        "<circle cx='50' cy='50' r='31' fill='none' stroke='{1}'/><path d='{2}' fill='{3}' "
        "stroke='{4}'/></svg>",
        fill, ridge,
        king ? "M36 63L31 41L42 49L50 34L58 49L69 41L64 63z" : "M50 29a21 21 0 1 0 .01 0z",
        king ? crown : "none", king ? crown : ridge);
  };
  return {king ? "king" : "man",
          {drawing("#38322e", "#5f5751", "#f2c14e"), drawing("#fbf6ea", "#d8cdb6", "#9a6a10")}};
}

class Checkers : public ply::WithAbilities<ply::ability::Tables> {
 public:
  static Checkers start(const ply::Options& /*options*/) {
    const auto home = [](Side side) { return row(side, 0) | row(side, 1) | row(side, 2); };
    return Checkers({.pieces = {home(black), home(white)}});
  }
  static Checkers parse(std::string_view text, const ply::Options& /*options*/,
                        ply::Warnings& warnings) {
    return Checkers(read_fen(text, warnings));
  }

  std::string text() const { return write_fen(board_); }
  Side to_move() const { return board_.mover; }
  void moves(ply::MoveList& list) const { generate_moves(board_, list); }
  void play(Move move) { board_.play(move); }

  std::uint64_t hash() const {
    const Bitboard mover = board_.mover == black ? 0 : Bitboard{1} << 63;
    return ply::mix(ply::mix(board_.pieces[black] | mover, board_.pieces[white]) + board_.kings);
  }

  std::optional<ply::Outcome> outcome() const {
    if (board_.steppers(to_move()) == 0 && !must_capture()) {
      return ply::Outcome::win(opponent(to_move()), board_.pieces[to_move()] == 0
                                                        ? "all pieces captured"
                                                        : "all pieces blocked");
    }
    if (board_.reversible_plies >= 80) return ply::Outcome::draw("40 moves each without progress");
    return std::nullopt;
  }
  ply::Repetition repetition() const {
    return {board_.reversible_plies, 3, ply::Outcome::draw("threefold repetition")};
  }

  std::string notate(Move move) const { return write_move(board_, move); }
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan legal) const {
    return checkers::read_move(board_, text, legal);
  }

  ply::View view() const {
    ply::View view{.cells = ply::View::grid(8, 8).cells, .turns_round = true};
    for (ply::Cell& cell : view.cells) cell.name.clear(), cell.shade = ply::Shade::light;
    for (int number = 1; number <= 32; ++number) {
      ply::Cell& cell = view.cells[cell_of(number)];
      cell.name = std::to_string(number);
      cell.shade = ply::Shade::dark;
      cell.captioned = true;
      for (const Side side : ply::both_sides) {
        if ((board_.pieces[side] & square(number)) != 0)
          cell.piece = piece_of(side, (board_.kings & square(number)) != 0);
      }
    }
    return view;
  }

  static std::string text_of(const ply::View& view, Side mover) {
    Board board{.mover = mover};
    for (int number = 1; number <= 32; ++number) {
      const std::optional<ply::Piece>& piece = view.cells[cell_of(number)].piece;
      if (!piece) continue;
      board.pieces[*piece->owner] |= square(number);
      if (piece->kind == "king") board.kings |= square(number);
    }
    return write_fen(board);
  }
  ply::Paths paths(Move move) const {
    ply::Paths paths;
    for (Route& route : routes(board_, move)) {
      std::ranges::transform(route, route.begin(), cell_of);
      paths.push_back({.cells = std::move(route)});
    }
    return paths;
  }

  static ply::Terms terms() { return all_terms(); }
  ply::Blend count_terms(ply::Tally& tally) const { return checkers::count_terms(board_, tally); }

  ply::FeatureSet feature_set() const { return checkers::feature_set(); }
  void features(Side viewer, ply::Features& features) const {
    list_features(board_, viewer, features);
  }

  static ply::TablePieces table_pieces() { return checkers::table_pieces(); }
  bool list_pieces(ply::Placement& placement) const {
    return checkers::list_pieces(board_, placement);
  }
  bool set_pieces(const ply::Placement& placement) {
    return checkers::set_pieces(board_, placement);
  }

  bool must_capture() const { return board_.jumpers(to_move()) != 0; }
  void noisy_moves(ply::MoveList& list) const { generate_jumps(board_, list); }
  bool is_noisy(Move move) const { return captured(move) != 0; }
  int order_hint(Move move) const {
    return 2 * count(captured(move)) + count(captured(move) & board_.kings);
  }
  static constexpr int history_size = 64 * 64;
  int history_index(Move move) const { return static_cast<int>(move.bits % history_size); }
  static constexpr int continuation_size = 35 * 4;
  int continuation_index(Move move) const {
    const int step = std::countr_zero(destination(move)) - std::countr_zero(origin(move));
    return std::countr_zero(destination(move)) * 4 + (step > 0 ? 2 : 0) + (step % 5 == 0 ? 1 : 0);
  }

  // No passing: having to move is what loses most games.
  static constexpr ply::SearchParams search_params{.aspiration_window = 12,
                                                   .expected_moves = 20,
                                                   .reduction_scale = 40,
                                                   .reduction_base = 50,
                                                   .reverse_futility_depth = 6,
                                                   .reverse_futility_margin = 35,
                                                   .singular_depth = 8,
                                                   .double_extension_margin = 1000,
                                                   .extends_only_move = true};

 private:
  explicit Checkers(const Board& board) : board_(board) {}

  Board board_;
};

constexpr std::string_view default_book =
#include "book.txt.inc"
    ;
constexpr std::string_view ballot =
#include "ballot.txt.inc"
    ;
constexpr std::string_view default_weights =
#include "weights.txt.inc"
    ;

}  // namespace

}  // namespace checkers

PLYBOARD_GAME(checkers::Checkers, .name = "checkers",
              .help = "English checkers (draughts) on 8 by 8 squares",
              .how_to_move =
                  "Type a move's squares, like 11-15, or a jump's, like 9x18x27. Jumps are forced.",
              .rules =
                  "Take all of the opponent's pieces, or leave them without a move.\n"
                  "A man steps diagonally forward, and captures by jumping over a neighbour. Jumps "
                  "are forced, and go on for as long as they can. On the far row a man becomes a "
                  "king, which also goes backwards.",
              .sides = {{"Black", ply::Tone::dark}, {"White", ply::Tone::light}},
              .art = {checkers::art_of(false), checkers::art_of(true)},
              .records = checkers::record_dialect(),
              .bench = {.depth = 13,
                        .positions = {"B:W21-32:B1-12",
                                      "B:W17,21,22,24,25,26,27,29,30,32:B1,2,3,5,6,7,8,10,11,15",
                                      "W:W13,19,21,23,26,27,30:B3,5,6,10,12,14,16",
                                      "B:WK10,21,28:B5,12,K23,K26"}},
              .book = checkers::default_book, .weights = checkers::default_weights,
              .winning_lead = 70, .max_plies = 20000,
              .opening_lists = {{"ballot", std::string(checkers::ballot)}})
