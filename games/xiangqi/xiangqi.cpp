// Xiangqi as the framework sees it.

#include <plyboard/abilities/protocols.hpp>
#include <plyboard/game.hpp>

#include "board_view.hpp"
#include "features.hpp"
#include "fen.hpp"
#include "hints.hpp"
#include "notation.hpp"
#include "records.hpp"
#include "repetition.hpp"

namespace xiangqi {

namespace {

class Xiangqi : public ply::WithAbilities<ply::ability::CycleRule, ply::ability::Protocols> {
 public:
  static Xiangqi start(const ply::Options& options) { return parse(start_fen, options); }
  static Xiangqi parse(std::string_view text, const ply::Options& options) {
    return {read_fen(text), options.text("notation").front()};
  }

  std::string text() const {
    return write_fen(position_.board(), to_move(), position_.plies_since_capture(),
                     position_.move_number());
  }
  Side to_move() const { return position_.mover(); }
  void moves(ply::MoveList& list) const { generate_moves(position_, list); }
  void play(Move move) { position_.play(move); }
  void play_null() { position_.play_null(); }
  std::uint64_t hash() const { return position_.hash(); }

  std::optional<ply::Outcome> outcome() const {
    if (position_.plies_since_capture() < 100 && (can_win(red) || can_win(black)))
      return std::nullopt;
    ply::MoveList legal;
    moves(legal);
    if (legal.empty()) return std::nullopt;
    return ply::Outcome::draw(can_win(red) || can_win(black) ? "fifty moves without a capture"
                                                             : "no piece can cross the river");
  }
  ply::Outcome no_moves() const {
    return ply::Outcome::win(opponent(to_move()), in_check() ? "checkmate" : "stalemate");
  }
  bool can_win(Side side) const {
    return has_long_range(side) || position_.count(side, soldier) > 0;
  }

  ply::Repetition repetition() const { return {.window = position_.plies_since_capture()}; }
  static ply::Outcome judge_cycle(std::span<const Xiangqi* const> cycle) {
    std::vector<const Position*> positions(cycle.size());
    std::ranges::transform(cycle, positions.begin(),
                           [](const Xiangqi* at) { return &at->position_; });
    return judge_repetition(positions);
  }

  std::string notate(Move move) const {
    return notation_ == 'c'   ? write_chinese(position_, move)
           : notation_ == 'i' ? write_iccs(move)
                              : write_wxf(position_, move);
  }
  std::string token(Move move) const { return write_token(move); }
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan legal) const {
    return xiangqi::read_move(position_, text, legal);
  }
  int move_number() const { return position_.move_number(); }
  ply::View view() const { return board_view(position_); }
  static std::string text_of(const ply::View& view, Side mover) { return fen_of_view(view, mover); }
  ply::Paths paths(Move move) const { return {{{origin(move), destination(move)}}}; }

  // XBoard counts the ranks of a board of ten from 0.
  static ply::ProtocolDialects protocols() {
    return {{.protocol = ply::Protocol::xboard,
             .variant = "xiangqi",
             .write_move = [](const ply::State& /*state*/,
                              Move move) { return ply::lower_case(write_iccs(move).erase(2, 1)); },
             .read_move =
                 [](const ply::State& state, std::string_view text) {
                   const std::optional<Move> move = read_points(text, 0);
                   return move && std::ranges::count(state.moves(), *move) > 0 ? move
                                                                               : std::nullopt;
                 }}};
  }

  ply::FeatureSet feature_set() const { return xiangqi::feature_set(); }
  void features(Side viewer, ply::Features& features) const {
    list_features(position_, viewer, features);
  }
  void change_features(Move move, Side viewer, ply::Features& features) const {
    xiangqi::change_features(position_.board(), move, viewer, features);
  }
  ply::Symmetries symmetries() const { return {mirror_image()}; }

  bool in_check() const { return position_.in_check(); }
  bool gives_check(Move move) const { return xiangqi::gives_check(position_, move); }
  void noisy_moves(ply::MoveList& list) const { generate_moves<Moves::captures>(position_, list); }
  void quiet_moves(ply::MoveList& list) const { generate_moves<Moves::others>(position_, list); }
  bool is_legal(Move move) const { return xiangqi::is_legal(position_, move); }
  bool is_noisy(Move move) const { return !position_.board().is_empty(destination(move)); }
  bool exchange_reaches(Move move, int threshold) const {
    return xiangqi::exchange_reaches(position_, move, threshold);
  }
  int order_hint(Move move) const { return xiangqi::order_hint(position_, move); }
  static constexpr int history_size = points * points;
  int history_index(Move move) const { return origin(move) * points + destination(move); }
  static constexpr int continuation_size = no_kind * points;
  int continuation_index(Move move) const {
    return kind_of(position_.board()[origin(move)]) * points + destination(move);
  }
  std::array<std::uint64_t, 3> partial_hashes() const { return position_.partial_hashes(); }
  // A side with nothing else often loses by having to move.
  bool may_pass() const { return has_long_range(to_move()); }

  static constexpr ply::SearchParams search_params{.aspiration_window = 20,
                                                   .expected_moves = 28,
                                                   .reduction_scale = 44,
                                                   .unguided_depth = 4,
                                                   .reverse_futility_depth = 6,
                                                   .reverse_futility_margin = 90,
                                                   .null_move_depth = 3,
                                                   .late_move_depth = 8,
                                                   .late_move_base = 4,
                                                   .futility_depth = 7,
                                                   .bad_history_depth = 4,
                                                   .exchange_depth = 8,
                                                   .singular_depth = 6,
                                                   .delta_margin = 140,
                                                   .quiescence_table = true};

 private:
  Xiangqi(const Position& position, char notation) : position_(position), notation_(notation) {}

  bool has_long_range(Side side) const {
    return position_.count(side, horse) + position_.count(side, cannon) +
               position_.count(side, chariot) >
           0;
  }

  [[no_unique_address]] Position position_;  // the letter fits in its padding
  char notation_;                            // the option's first letter
};

}  // namespace

}  // namespace xiangqi

PLYBOARD_GAME(
    xiangqi::Xiangqi, .name = "xiangqi", .help = "Chinese chess, with cannons, palaces and a river",
    .how_to_move = "Type a move's two points, like h3e3, or write it as C2=5 or 炮二平五.",
    .rules =
        "Leave the enemy general without a legal move, in check or not. The two generals may never "
        "face "
        "each other along an open file.\n"
        "The general (帥 將) steps along a line and the advisors (仕 士) diagonally, all within "
        "the palace. An "
        "elephant (相 象) goes two points diagonally, and never crosses the river. The horse (馬) "
        "goes one "
        "point along a line and then one diagonally onwards. Neither can jump.\n"
        "The chariot (車) slides along the lines. So does the cannon (炮 砲), but it captures by "
        "jumping "
        "exactly one piece. A soldier (兵 卒) steps forward, and once over the river also "
        "sideways.\n"
        "When a position comes up a third time, a side that has checked with every move loses. So "
        "does one "
        "that has chased the same unprotected piece with every move. Any other repetition is a "
        "draw, and "
        "so are fifty moves without a capture.",
    .sides = {{"Red", ply::Tone::light}, {"Black", ply::Tone::dark}},
    .options = {{.name = "notation",
                 .kind = ply::OptionKind::choice,
                 .help = "how moves are written; all are always read",
                 .fallback = "wxf",
                 .choices = {"wxf", "chinese", "iccs"},
                 .choice_titles = {"WXF, as in C2=5", "Chinese, as in 炮二平五",
                                   "ICCS, as in H2-E2"}}},
    .art = xiangqi::piece_art(), .records = xiangqi::record_dialect(),
    .engines = {ply::Protocol::uci}, .bench = {.depth = 10}, .max_plies = 4000, .gives_way = true,
    .draw_percent = 30)
