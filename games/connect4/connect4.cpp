// Connect four as the framework sees it. A move is a column, counted from 0.

#include <fmt/format.h>
#include <plyboard/game.hpp>

#include "evaluation.hpp"
#include "features.hpp"
#include "tables.hpp"
#include "tactics.hpp"
#include "text.hpp"

namespace connect4 {

namespace {

using ply::Move;
using ply::Side;

const Geometry& geometry_from(const ply::Options& options) {
  return geometry_of(static_cast<int>(options.integer("width")),
                     static_cast<int>(options.integer("height")));
}

std::string disc_drawing(std::string_view fill, std::string_view ink, std::string_view mark) {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke-linecap='round'>"
      "<circle cx='50' cy='50' r='41' fill='{}' stroke='#1c1815' stroke-width='3'/>"
      "<path d='{}' fill='none' stroke='{}' stroke-width='7'/></svg>",
      fill, mark, ink);
}

ply::PieceArt disc_art() {
  return {"disc",
          {disc_drawing("#a8322a", "#e58a7e", "M36 36L64 64M64 36L36 64"),
           disc_drawing("#f6d365", "#b98a14", "M50 32a18 18 0 1 0 .01 0z")}};
}

int column_of(Move move) { return static_cast<int>(move.bits); }

class ConnectFour : public ply::WithAbilities<ply::ability::Tables> {
 public:
  static ConnectFour start(const ply::Options& options) {
    return ConnectFour(Position(geometry_from(options)));
  }
  static ConnectFour parse(std::string_view text, const ply::Options& options) {
    return ConnectFour(read_position(text, geometry_from(options)));
  }

  std::string text() const { return write_position(position_); }
  Side to_move() const { return position_.mover(); }
  [[gnu::always_inline, gnu::flatten]] void play(Move move) { position_.drop(column_of(move)); }
  std::uint64_t hash() const { return position_.hash(); }

  void moves(ply::MoveList& list) const {
    position_.with_bitboards([&](const auto& board) { add_columns(board, board.empty(), list); });
  }

  std::optional<ply::Outcome> outcome() const {
    if (position_.won()) return ply::Outcome::win(opponent(to_move()), "four in a row");
    if (position_.empty_cells() == 0) return ply::Outcome::draw("the board is full");
    return std::nullopt;
  }

  std::string notate(Move move) const { return std::to_string(column_of(move) + 1); }

  // Only explains a refusal: the framework matches the legal spellings.
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan /*legal*/) const {
    const std::optional<std::int64_t> number = ply::parse_integer(text);
    return {.why = number ? why_unplayable(position_, *number) : ""};
  }

  ply::View view() const {
    const int width = position_.geometry().width;
    const int height = position_.geometry().height;
    ply::View view{.cells = ply::View::grid(width, height).cells};
    const connect4::Cells winning = position_.with_bitboards(
        [](const auto& board) -> connect4::Cells { return board.fours(board.theirs()); });
    for (int column = 0; column < width; ++column) {
      view.labels.push_back(
          {std::to_string(column + 1), static_cast<double>(column), static_cast<double>(height)});
      for (int row = 0; row < position_.height_of(column); ++row) {
        const std::optional<Side> side = position_.owner(column, row);
        view.cells[row * width + column].piece = {side, "disc", side == Side::first ? "X" : "O",
                                                  "●"};
        if ((winning & position_.geometry().cell(column, row)) != 0)
          view.marks.push_back(row * width + column);
      }
    }
    return view;
  }

  // Any empty cell picks its column. The one where the disc lands comes first.
  ply::Paths paths(Move move) const {
    const int column = column_of(move);
    ply::Paths paths;
    for (int row = position_.height_of(column); row < position_.geometry().height; ++row)
      paths.push_back({.cells = {row * position_.geometry().width + column}});
    return paths;
  }

  int evaluate() const { return connect4::evaluate(position_); }
  ply::FeatureSet feature_set() const { return connect4::feature_set(position_.geometry()); }
  void features(Side viewer, ply::Features& features) const {
    list_features(position_, viewer, features);
  }
  ply::Symmetries symmetries() const { return {mirror_image(position_.geometry())}; }

  [[gnu::flatten]] int order_hint(Move move) const {
    return position_.with_bitboards(
        [&](const auto& board) { return promise(board, column_of(move)); });
  }
  static constexpr int history_size = most_width * (most_height + 1);
  int history_index(Move move) const {
    return position_.geometry().index(column_of(move), position_.height_of(column_of(move)));
  }
  static constexpr ply::SearchParams search_params{.expected_moves = 12};

  [[gnu::flatten]] void candidate_moves(ply::MoveList& list) const {
    position_.with_bitboards(
        [&](const auto& board) { add_columns(board, candidate_cells(board), list); });
  }
  std::optional<int> soonest_win(Side side) const {
    const int plies = soonest_or_none(side);
    return plies != no_win ? std::optional(plies) : std::nullopt;
  }
  [[gnu::flatten]] int soonest_or_none(Side side) const {
    return position_.with_bitboards([&](const auto& board) {
      return side == to_move() ? movers_soonest_win(board) : waiters_soonest_win(board);
    });
  }

  ply::TablePieces table_pieces() const { return connect4::table_pieces(position_.geometry()); }
  bool list_pieces(ply::Placement& placement) const {
    connect4::list_pieces(position_, placement);
    return true;
  }
  bool set_pieces(const ply::Placement& placement) {
    return connect4::set_pieces(position_, placement);
  }

 private:
  explicit ConnectFour(const Position& position) : position_(position) {}

  Position position_;
};

}  // namespace

}  // namespace connect4

PLYBOARD_GAME(
    connect4::ConnectFour, .name = "connect4", .title = "Connect four",
    .help = "Drop discs into columns to make four in a row",
    .how_to_move = "Type the number of a column, such as 4. In colour, X has the dark discs.",
    .rules =
        "Take turns to drop a disc into a column, where it falls to the lowest free cell. Four of "
        "yours in a row win: across, upwards or on a diagonal. A full board is a draw.",
    .sides = {{"X", ply::Tone::dark}, {"O", ply::Tone::light}},
    .options = {{.name = "width",
                 .kind = ply::OptionKind::integer,
                 .help = "the number of columns",
                 .fallback = "7",
                 .min = connect4::least_size,
                 .max = connect4::most_width},
                {.name = "height",
                 .kind = ply::OptionKind::integer,
                 .help = "the number of rows",
                 .fallback = "6",
                 .min = connect4::least_size,
                 .max = connect4::most_height}},
    .art = {connect4::disc_art()},
    .records = {.variant_names = {{"standard", "Four in a row"}},
                .split_moves = connect4::split_columns},
    .bench = {.depth = 13, .positions = {"4", "4453", "44444326", "4357443321"}})
