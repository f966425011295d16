// International, Brazilian and Russian draughts as the framework sees them.

#include <plyboard/game.hpp>

#include "board_view.hpp"
#include "features.hpp"
#include "movegen.hpp"
#include "notation.hpp"
#include "records.hpp"
#include "tables.hpp"

namespace draughts {

namespace {

const Variant& variant_of(const ply::Options& options) {
  return variants.at(std::ranges::find(variant_names, options.text("variant")) -
                     variant_names.begin());
}

class Draughts : public ply::WithAbilities<ply::ability::Tables> {
 public:
  static Draughts start(const ply::Options& options) {
    ply::Warnings none;
    return parse(variant_of(options).size == 10 ? "W:W31-50:B1-20" : "W:W21-32:B1-12", options,
                 none);
  }
  static Draughts parse(std::string_view text, const ply::Options& options,
                        ply::Warnings& warnings) {
    return Draughts(read_fen(variant_of(options), text, warnings));
  }

  std::string text() const { return write_fen(position_); }
  Side to_move() const { return position_.mover; }
  void moves(ply::MoveList& list) const { generate_moves(position_, list); }
  void play(Move move) { position_.play(move); }
  std::uint64_t hash() const {
    return ply::mix(ply::mix(2 * position_.pieces.first + static_cast<int>(to_move()),
                             position_.pieces.second) +
                    position_.kings);
  }

  std::optional<ply::Outcome> outcome() const {
    if (position_.pieces[to_move()] == 0)
      return ply::Outcome::win(opponent(to_move()), "all pieces captured");
    const char* reason = position_.kings != 0 ? position_.draw_by_count() : nullptr;
    if (reason == nullptr) return std::nullopt;
    ply::MoveList legal;
    moves(legal);
    return legal.empty() ? std::nullopt : std::optional(ply::Outcome::draw(reason));
  }
  ply::Outcome no_moves() const {
    return ply::Outcome::win(opponent(to_move()), "all pieces blocked");
  }
  // The window also tells the search that a position's future depends on a count.
  ply::Repetition repetition() const {
    return {std::max(position_.king_plies, position_.ending_plies), 3,
            ply::Outcome::draw("threefold repetition")};
  }

  std::string notate(Move move) const { return write_move(position_, move); }
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan legal) const {
    return draughts::read_move(position_, text, legal);
  }
  ply::View view() const { return board_view(position_); }
  static std::string text_of(const ply::View& view, Side mover) { return fen_of_view(view, mover); }
  ply::Paths paths(Move move) const { return move_paths(position_, move); }

  ply::FeatureSet feature_set() const { return draughts::feature_set(); }
  void features(Side viewer, ply::Features& features) const {
    list_features(position_, viewer, features);
  }

  ply::TablePieces table_pieces() const { return draughts::table_pieces(*position_.variant); }
  bool list_pieces(ply::Placement& placement) const {
    return draughts::list_pieces(position_, placement);
  }
  bool set_pieces(const ply::Placement& placement) {
    return draughts::set_pieces(position_, placement);
  }

  bool must_capture() const { return draughts::must_capture(position_); }
  void noisy_moves(ply::MoveList& list) const { generate_captures(position_, list); }
  bool is_noisy(Move move) const { return taken_by(move) != 0; }
  int order_hint(Move move) const {
    return std::popcount(taken_by(move)) + 2 * std::popcount(taken_by(move) & position_.kings);
  }
  static constexpr int history_size = 64 * 64;
  int history_index(Move move) const { return static_cast<int>(move.bits % history_size); }

  static constexpr ply::SearchParams search_params{.aspiration_window = 20,
                                                   .expected_moves = 30,
                                                   .reduction_scale = 40,
                                                   .reduction_base = 50,
                                                   .reverse_futility_depth = 5,
                                                   .reverse_futility_margin = 90,
                                                   .singular_depth = 8,
                                                   .double_extension_margin = 1000,
                                                   .extends_only_move = true};

 private:
  explicit Draughts(const Position& position) : position_(position) {}

  Position position_;
};

}  // namespace

}  // namespace draughts

PLYBOARD_GAME(
    draughts::Draughts, .name = "draughts",
    .help = "International, Brazilian and Russian draughts, with flying kings",
    .how_to_move =
        "Type a move's first and last square, like 32-28 or 28x19; on 8 by 8, like c3-d4.",
    .rules =
        "Take all of the opponent's pieces, or leave them without a move.\n"
        "A man steps diagonally forward, and captures by jumping a neighbour, forwards or "
        "backwards. On the "
        "far row it becomes a king, which flies along whole diagonals and captures from afar.\n"
        "Captures are forced, and go on while they can. The pieces come off at the end, and none "
        "may be "
        "jumped twice. In international draughts, on 10 by 10, and in Brazilian, on 8 by 8, you "
        "must take as "
        "many as you can, and a man is crowned only if it stops on the far row. In Russian "
        "draughts you may "
        "choose any capture, and a man that touches the far row goes on as a king.\n"
        "A third repetition is a draw. So are 25 moves each by kings alone, or 20 in Brazilian and "
        "15 in "
        "Russian draughts. Some endings against a lone king must be won sooner.",
    .options = {{.name = "variant",
                 .kind = ply::OptionKind::choice,
                 .help = "which rules",
                 .fallback = "international",
                 .choices = {"international", "brazilian", "russian"},
                 .choice_titles = {"International, on 10 by 10", "Brazilian", "Russian"}}},
    .art = draughts::piece_art(), .records = draughts::record_dialect(), .bench = {.depth = 11},
    .max_plies = 20000, .gives_way = true, .draw_percent = 60)
