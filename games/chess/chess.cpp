// Chess as the framework sees it.

#include <plyboard/abilities/earlier_features.hpp>
#include <plyboard/abilities/joint_features.hpp>
#include <plyboard/abilities/protocols.hpp>
#include <plyboard/abilities/threats.hpp>
#include <plyboard/abilities/unlimited_tables.hpp>
#include <plyboard/game.hpp>

#include "art.hpp"
#include "bishop_and_knight.hpp"
#include "board_view.hpp"
#include "dangers.hpp"
#include "endgames.hpp"
#include "evaluator.hpp"
#include "exchange.hpp"
#include "features.hpp"
#include "fen.hpp"
#include "material.hpp"
#include "movegen.hpp"
#include "notation.hpp"
#include "polyglot.hpp"
#include "records.hpp"
#include "search_params.hpp"
#include "shannon.hpp"
#include "syzygy.hpp"
#include "tables.hpp"
#include "terms.hpp"

namespace chess {

namespace {

bool is_chess960(const ply::Options& options) { return options.text("variant") == "chess960"; }

class Chess
    : public ply::WithAbilities<ply::ability::Protocols, ply::ability::Tables,
                                ply::ability::UnlimitedTables, ply::ability::Threats,
                                ply::ability::JointFeatures, ply::ability::EarlierFeatures> {
 public:
  static Chess start(const ply::Options& options) {
    if (!options.has("start"))
      return {start_position(standard_start, is_chess960(options)), options};
    if (!is_chess960(options))
      throw ply::InputError("the option 'start' needs the variant chess960");
    return {start_position(static_cast<int>(options.integer("start")), true), options};
  }
  static Chess random_start(const ply::Options& options, ply::Random& random) {
    if (!is_chess960(options) || options.has("start")) return start(options);
    return {start_position(static_cast<int>(random.below(960)), true), options};
  }
  static Chess parse(std::string_view text, const ply::Options& options, ply::Warnings& warnings) {
    const std::optional<std::string> decoded = fen_of_shannon_position(text);
    return {read_fen(decoded ? *decoded : text, is_chess960(options), warnings), options};
  }

  std::string text() const {
    return shannon_ ? write_shannon_position(position_) : standard_text();
  }
  std::string standard_text() const { return write_fen(position_); }
  ply::Side to_move() const { return position_.mover(); }
  void moves(ply::MoveList& list) const { generate_moves(position_, list); }
  void play(Move move) { position_.play(move); }
  void play_null() { position_.play_null(); }
  std::uint64_t hash() const { return position_.hash(); }

  std::optional<ply::Outcome> outcome() const {
    if (insufficient_material(position_)) return ply::Outcome::draw("insufficient material");
    // Mate on the hundredth ply still wins.
    if (position_.reversible_plies() >= 100 && has_legal_move(position_)) {
      return ply::Outcome::draw("fifty-move rule");
    }
    return std::nullopt;
  }
  ply::Outcome no_moves() const {
    return in_check() ? ply::Outcome::win(opponent(to_move()), "checkmate")
                      : ply::Outcome::draw("stalemate");
  }
  ply::Repetition repetition() const {
    return {position_.reversible_plies(), 3, ply::Outcome::draw("threefold repetition")};
  }
  bool can_win(Side side) const { return can_mate(position_, side); }

  std::string notate(Move move) const {
    return shannon_ ? write_shannon_move(position_, move) : write_san(position_, move);
  }
  std::string token(Move move) const { return write_token(position_, move); }
  ply::MoveReading read_move(std::string_view text, ply::MoveSpan legal) const {
    return chess::read_move(position_, text, legal);
  }
  std::optional<Move> read_move_quickly(std::string_view text) const {
    return read_plain_san(position_, text);
  }
  int move_number() const { return position_.move_number(); }
  std::uint64_t polyglot_key() const { return chess::polyglot_key(position_); }
  std::uint16_t polyglot_move(Move move) const { return chess::polyglot_move(move); }
  ply::View view() const { return board_view(position_); }
  static std::string text_of(const ply::View& view, Side mover) { return fen_of_view(view, mover); }
  ply::Paths paths(Move move) const { return move_paths(position_, move); }

  static ply::ProtocolDialects protocols() {
    return {{.protocol = ply::Protocol::xboard,
             .variant = "normal",
             .other_variants = {{"chess960", "fischerandom"}},
             .write_move = write_xboard_move,
             .write_san = [](const ply::State& state, Move move) {
               return write_san(ply::position_of<Chess>(state).position_, move);
             }}};
  }

  static ply::Terms terms() { return ply::terms_of(term_specs); }
  ply::Blend count_terms(ply::Tally& tally) const { return chess::count_terms(position_, tally); }

  bool prefers_own_evaluation() const { return is_basic_ending(position_); }
  ply::FeatureSet feature_set() const { return chess::feature_set(); }
  void features(Side viewer, ply::Features& features) const {
    list_features(position_, viewer, features);
  }
  void joint_features(ply::PerSide<ply::Features>& seen_by) const {
    list_features(position_, seen_by);
  }

  static std::vector<ply::FeatureSet> earlier_feature_sets() { return {plain_feature_set()}; }
  void earlier_features(std::size_t /*set*/, Side viewer, ply::Features& features) const {
    list_plain_features(position_, viewer, features);
  }
  bool is_beyond_earlier(std::size_t /*set*/) const { return is_technical_ending(position_); }

  class Evaluator {
   public:
    explicit Evaluator(const ply::Weights& weights) : evaluator_(weights) {}
    int evaluate(const Chess& game) { return evaluator_.evaluate(game.position_); }

   private:
    chess::Evaluator evaluator_;
  };

  static ply::TablePieces table_pieces() { return chess::table_pieces(); }
  bool list_pieces(ply::Placement& placement) const {
    return chess::list_pieces(position_, placement);
  }
  bool set_pieces(const ply::Placement& placement) {
    return chess::set_pieces(position_, placement);
  }

  class Tablebases {
   public:
    Tablebases(const std::string& folders, ply::Warnings& warnings) : tables_(folders, warnings) {}
    std::optional<ply::Prospect> probe(const Chess& game) const {
      return tables_.probe(game.position_);
    }
    std::optional<ply::TableVerdict> judge(const Chess& game) const {
      return tables_.judge(game.position_);
    }
    std::optional<ply::Prospect> judge_without_move_limit(const Chess& game) const {
      return tables_.judge_without_move_limit(game.position_);
    }

   private:
    Syzygy tables_;
  };

  void perfect_moves(ply::MoveList& list) const { add_bishop_and_knight_mates(position_, list); }

  bool in_check() const { return position_.checkers() != 0; }
  bool gives_check(Move move) const { return checks_directly(position_, move); }
  void noisy_moves(ply::MoveList& list) const { generate_noisy_moves(position_, list); }
  void quiet_moves(ply::MoveList& list) const { generate_quiet_moves(position_, list); }
  bool is_legal(Move move) const { return chess::is_legal(position_, move); }
  bool is_noisy(Move move) const { return chess::is_noisy(position_, move); }
  bool exchange_reaches(Move move, int threshold) const {
    return chess::exchange_reaches(position_, move, threshold);
  }
  // The most valuable victim first, by the least valuable attacker.
  int order_hint(Move move) const {
    if (!is_noisy(move)) return 0;
    return exchange_values[position_.captured_by(move)] +
           (is_promotion(move) ? exchange_values[queen] : 0) - position_.type_on(from_square(move));
  }
  static constexpr int history_size = 64 * 64;
  int history_index(Move move) const { return from_square(move) * 64 + to_square(move); }
  static constexpr int continuation_size = 6 * 64;
  int continuation_index(Move move) const {
    return position_.type_on(from_square(move)) * 64 + to_square(move);
  }
  Dangers threats() const { return Dangers(position_); }
  ply::Exposure exposure(Move move, const Dangers& dangers) const {
    return dangers.exposure(position_, move);
  }
  std::array<std::uint64_t, 3> partial_hashes() const {
    return {position_.pawn_hash(), position_.piece_hash(white), position_.piece_hash(black)};
  }
  // With only pawns, or against a bare king, having to move is often what loses.
  bool may_pass() const {
    return (position_.pieces(to_move()) & ~position_.pieces(pawn) & ~position_.pieces(king)) != 0 &&
           several(position_.pieces(opponent(to_move())));
  }

  static constexpr ply::SearchParams search_params = chess::search_params;

 private:
  Chess(const Position& position, const ply::Options& options)
      : position_(position), shannon_(options.text("notation") == "shannon") {}

  static std::string write_xboard_move(const ply::State& state, Move move) {
    if (kind_of(move) != castling || !is_chess960(state.options())) return state.token(move);
    return is_kingside(move) ? "O-O" : "O-O-O";
  }

  [[no_unique_address]] Position position_;  // the flag fits in its padding
  bool shannon_;
};

constexpr std::string_view default_book =
#include "book.txt.inc"
    ;
constexpr std::string_view default_weights =
#include "weights.txt.inc"
    ;

}  // namespace

}  // namespace chess

PLYBOARD_GAME(
    chess::Chess, .name = "chess", .help = "Chess, and Chess960",
    .how_to_move = "Type a move like e4, Nf3, O-O or e8=Q, or its two squares: e2e4.",
    .rules =
        "Attack the enemy king so that it cannot escape: that is checkmate. No move may leave your "
        "own king attacked.\n"
        "Rooks move along ranks and files, bishops along diagonals, and the queen along both. The "
        "king moves one square, and knights jump in an L. "
        "Pawns step forward, capture diagonally, and become another piece on the far rank. To "
        "castle, move the king onto its rook.\n"
        "Stalemate, a third repetition, fifty moves without a capture or a pawn's move, and too "
        "little material are draws.",
    .options = {{.name = "variant",
                 .kind = ply::OptionKind::choice,
                 .help = "Chess960 shuffles the back rank",
                 .fallback = "standard",
                 .choices = {"standard", "chess960"},
                 .shares_networks = true},
                {.name = "start",
                 .kind = ply::OptionKind::integer,
                 .help = "which Chess960 start, from 0 to 959; without it, one is drawn",
                 .max = 959,
                 .title = "Chess960 number",
                 .shares_networks = true},
                {.name = "notation",
                 .kind = ply::OptionKind::choice,
                 .help = "how positions and moves are written; both are always read",
                 .fallback = "san",
                 .choices = {"san", "shannon"},
                 .choice_titles = {"Algebraic, as in Nf3", "Shannon's numbers"}}},
    .art = chess::piece_art(), .records = chess::record_dialect(),
    .engines = {ply::Protocol::uci,
                {{"chess960", "UCI_Chess960"}},
                "SyzygyPath",
                {1100, 1250, 1500, 1600, 1900, 2050, 2350, 2600, 2850, 3050}},
    .bench =
        {.depth = 12,
         .positions = {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
                       "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
                       "r2q1rk1/1p1nbppp/p2pbn2/4p3/4P3/1NN1BP2/PPPQ2PP/2KR1B1R w - - 5 11",
                       "r1b2rk1/pp1nqppp/2p1p3/3n4/2BP4/2N1PN2/PP3PPP/2RQK2R w K - 0 11",
                       "2r2rk1/pp3ppp/2n1b3/3p4/3N4/2P1B3/PP3PPP/R3R1K1 w - - 0 19",
                       "8/5pk1/R5p1/7p/P6P/6P1/r4PK1/8 w - - 0 40",
                       "8/pp3k2/2p1b1p1/3p3p/3P1P1P/2PN2P1/PP3K2/8 w - - 0 34"}},
    .book = chess::default_book, .weights = chess::default_weights, .max_plies = 20000,
    .draw_percent = 36, .counts_mates_in_moves = true)
