// Shogi as the framework sees it.

#include <plyboard/abilities/protocols.hpp>
#include <plyboard/game.hpp>

#include "art.hpp"
#include "board_view.hpp"
#include "features.hpp"
#include "hints.hpp"
#include "movegen.hpp"
#include "notation.hpp"
#include "records.hpp"
#include "sfen.hpp"

namespace shogi {

namespace {

// SFEN cannot show a declaration, so it follows the position before it, as in USI.
constexpr std::string_view declared_suffix = " moves win";

class Shogi : public ply::WithAbilities<ply::ability::CycleRule, ply::ability::Protocols> {
 public:
  static Shogi start(const ply::Options& options) { return parse(start_sfen, options); }
  static Shogi parse(std::string_view text, const ply::Options& options) {
    const bool is_declared = text.ends_with(declared_suffix);
    if (is_declared) text.remove_suffix(declared_suffix.size());
    Position position = read_sfen(text);
    if (is_declared && !may_declare(position))
      throw ply::InputError("impossible position: the mover cannot declare a win");
    if (is_declared) position.play(declaration);
    return {position, options.text("notation").front()};
  }

  std::string text() const {
    Diagram diagram = Diagram::of(position_);
    if (!position_.is_declared()) return diagram.sfen();
    diagram.mover = opponent(diagram.mover);
    --diagram.move_number;
    return diagram.sfen().append(declared_suffix);
  }
  Side to_move() const { return position_.mover(); }
  void moves(ply::MoveList& list) const { generate_moves(position_, list); }
  void play(Move move) { position_.play(move); }
  void play_null() { position_.play_null(); }
  std::uint64_t hash() const { return position_.hash(); }

  std::optional<ply::Outcome> outcome() const {
    if (position_.is_declared())
      return ply::Outcome::win(opponent(to_move()), "declaration of an entering king");
    return std::nullopt;
  }
  ply::Outcome no_moves() const {
    return ply::Outcome::win(opponent(to_move()), in_check() ? "checkmate" : "no legal move");
  }

  // What is taken can be dropped again, so no move rules a repetition out.
  ply::Repetition repetition() const { return {.window = position_.move_number(), .times = 4}; }
  static ply::Outcome judge_cycle(std::span<const Shogi* const> cycle) {
    for (const Side side : ply::both_sides) {
      if (std::ranges::all_of(
              cycle, [side](const Shogi* at) { return at->to_move() != side || at->in_check(); }))
        return ply::Outcome::win(side, "perpetual check");
    }
    return ply::Outcome::draw("fourfold repetition");
  }

  std::string notate(Move move) const {
    return notation_ == 'j'   ? write_japanese(position_, move)
           : notation_ == 'u' ? write_usi(move)
                              : write_western(position_, move);
  }
  std::string token(Move move) const { return write_usi(move); }
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan legal) const {
    return shogi::read_move(position_, text, legal);
  }
  ply::View view() const { return board_view(position_); }
  static std::string text_of(const ply::View& view, Side mover) {
    return sfen_of_view(view, mover);
  }
  ply::Paths paths(Move move) const { return {move_path(position_, move)}; }
  static ply::ProtocolDialects protocols() {
    return {{.protocol = ply::Protocol::usi, .variant = "shogi"}};
  }

  ply::FeatureSet feature_set() const { return shogi::feature_set(); }
  void features(Side viewer, ply::Features& features) const {
    list_features(position_, viewer, features);
  }
  void change_features(Move move, Side viewer, ply::Features& features) const {
    shogi::change_features(position_, move, viewer, features);
  }
  ply::Symmetries symmetries() const { return {mirror_image()}; }

  bool in_check() const { return position_.checkers() != 0; }
  bool gives_check(Move move) const { return checks_directly(position_, move); }
  void noisy_moves(ply::MoveList& list) const { generate_noisy_moves(position_, list); }
  void quiet_moves(ply::MoveList& list) const { generate_quiet_moves(position_, list); }
  bool is_legal(Move move) const { return shogi::is_legal(position_, move); }
  bool is_noisy(Move move) const { return shogi::is_noisy(position_, move); }
  bool exchange_reaches(Move move, int threshold) const {
    return shogi::exchange_reaches(position_, move, threshold);
  }
  int order_hint(Move move) const { return shogi::order_hint(position_, move); }
  static constexpr int history_size = 2 * (squares + hand_kinds + 1) * squares;
  int history_index(Move move) const {
    return (2 * origin(move) + (is_promotion(move) ? 1 : 0)) * squares + destination(move);
  }
  static constexpr int continuation_size = no_kind * squares;
  int continuation_index(Move move) const {
    return kind_after(position_, move) * squares + destination(move);
  }
  std::array<std::uint64_t, 3> partial_hashes() const { return position_.partial_hashes(); }
  bool may_pass() const { return true; }

  static constexpr ply::SearchParams search_params{.expected_moves = 35,
                                                   .reduction_scale = 44,
                                                   .unguided_depth = 4,
                                                   .reverse_futility_depth = 6,
                                                   .reverse_futility_margin = 100,
                                                   .null_move_depth = 3,
                                                   .late_move_depth = 8,
                                                   .late_move_base = 5,
                                                   .futility_depth = 7,
                                                   .bad_history_depth = 4,
                                                   .exchange_depth = 8,
                                                   .singular_depth = 6,
                                                   .delta_margin = 150,
                                                   .quiescence_table = true};

 private:
  Shogi(const Position& position, char notation) : position_(position), notation_(notation) {}

  [[no_unique_address]] Position position_;  // the letter fits in its padding
  char notation_;                            // the option's first letter
};

}  // namespace

}  // namespace shogi

PLYBOARD_GAME(
    shogi::Shogi, .name = "shogi", .help = "Japanese chess, in which captured pieces come back",
    .how_to_move = "Type a move like P-7f or 7g7f. P*5e drops a pawn, and a + at the end promotes.",
    .rules =
        "Checkmate the enemy king. Pieces point away from their owner, and capture as they move.\n"
        "The king (玉) steps one square. The rook (飛) and the bishop (角) move as in chess. A "
        "gold (金) steps "
        "any way but diagonally back, and a silver (銀) forward or diagonally. The knight (桂) "
        "jumps two "
        "forward and one aside, the lance (香) slides forward, and a pawn (歩) steps forward.\n"
        "A piece that moves into, out of or within the far three ranks may promote, and is then "
        "red. The "
        "rook and the bishop gain the king's step, and the others move as a gold. The king and "
        "golds do not promote.\n"
        "Instead of moving, you may drop a piece that you have captured on an empty square. It "
        "must be able "
        "to move from there. A pawn may not join another of yours on its file, or give mate.\n"
        "The same position four times is a draw, but a side that has checked all the while loses. "
        "With your "
        "king and ten more pieces in the far ranks, you may declare a win if those and your hand "
        "make 28 "
        "points for Sente or 27 for Gote. Rooks and bishops count 5, and the rest 1.",
    .sides = {{"Sente", ply::Tone::dark}, {"Gote", ply::Tone::light}},
    .options = {{.name = "notation",
                 .kind = ply::OptionKind::choice,
                 .help = "how moves are written; all are always read",
                 .fallback = "western",
                 .choices = {"western", "japanese", "usi"},
                 .choice_titles = {"Western, as in P-7f", "Japanese, as in ７六歩(77)",
                                   "USI, as in 7g7f"}}},
    .art = shogi::piece_art(), .records = shogi::record_dialect(), .engines = {ply::Protocol::usi},
    .bench = {.depth = 9}, .max_plies = 20000, .gives_way = true)
