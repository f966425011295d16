#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <plyboard/base/options.hpp>
#include <plyboard/game/records.hpp>
#include <plyboard/game/state.hpp>

namespace ply {

class Searcher;
namespace detail {
class Network;
struct SharedSolving;
class Solver;
class Tablebases;
}  // namespace detail

/// Remarks on input that was accepted after a repair.
using Warnings = std::vector<std::string>;

enum class Tone { light, dark };

struct SideInfo {
  std::string name{};
  Tone tone = Tone::light;  ///< of its pieces
};

enum class Protocol { ugi, uci, xboard, gtp, usi };

/// How engines for a game are spoken to.
struct EngineDialect {
  Protocol protocol = Protocol::ugi;
  /// Values of the `variant` option, each with the engine's check option that selects it.
  KeyValues variant_switches{};
  std::string tablebase_option{};  ///< the usual name of the option for the folder of its tables
  /// The Elo of the computer's levels from 0 to 9, for the option `UCI_Elo`; empty if not measured.
  std::vector<int> level_ratings{};
};

/// What `plyboard bench` searches.
struct Bench {
  int depth = 6;
  std::vector<std::string> positions{};  ///< none means the start
};

/// How one kind of piece looks in the browser.
struct PieceArt {
  std::string kind{};
  /// Square SVG documents. A piece that belongs to nobody gets the first.
  PerSide<std::string> drawings{};
  /// The same with Latin letters, for a newcomer who asks for those. May be empty.
  PerSide<std::string> lettered{};
  bool points_at_opponent = false;  ///< it is drawn upright, and turned round for the far side
};

struct GameInfo {
  std::string name{};         ///< lower-case letters, digits, `-` and `_`
  std::string title{};        ///< for headings, where the name with a capital will not do
  std::string help{};         ///< one line
  std::string how_to_move{};  ///< shown to a person before play
  std::string rules{};        ///< for a newcomer, in a few paragraphs of a line each
  PerSide<SideInfo> sides{{"White", Tone::light}, {"Black", Tone::dark}};
  /// One named `variant` is what `--variant` sets. One named `notation` may change only how
  /// positions and moves are written: each notation must be read whichever is chosen.
  OptionSpecs options{};
  std::vector<PieceArt> art{};  ///< kinds without any are drawn as discs with glyphs or letters
  RecordDialect records{};
  EngineDialect engines{};
  Bench bench{};
  std::string_view book{};     ///< the default opening book, as a book file's text
  std::string_view weights{};  ///< the default ones for its terms, as a weights file's text
  int winning_lead = 300;  ///< the score at which a side can expect three quarters of the points
  int max_plies = 2000;    ///< a longer game is drawn, so that one that cycles still ends
  /// For a shipped game that users may have written for themselves. It gives way to a plugin of the
  /// same name, and to any other game whose rules fit a record just as well.
  bool gives_way = false;
  /// How many of a hundred well-played games are drawn from a position that scores as level.
  int draw_percent = 0;
  /// People are shown a forced end in the winner's moves, as in "mate in two", and not in plies.
  bool counts_mates_in_moves = false;
  /// Lists that a game may be made to start from, by name. Each is the text of some records.
  KeyValues opening_lists{};
};

/// What endgame tables know of a position.
struct TableVerdict {
  Prospect prospect = Prospect::draw;
  std::vector<Move> moves{};  ///< that keep it, and make progress if it is a win; may be empty
  /// The plies of a win or a loss, if the tables know. Unless they are to the end, they may stop at
  /// a move that starts the count of a rule such as the fifty-move rule again.
  std::optional<int> distance{};
  bool distance_is_to_end = false;
};

/// An ability, or an optional member, of a rules type.
struct Capability {
  std::string_view name{};
  bool present = false;
};

/// A game's metadata and factory. PLYBOARD_GAME implements it. Safe to use from any thread, and
/// alive until the process ends.
class Game {
 public:
  virtual ~Game() = default;

  virtual const GameInfo& info() const = 0;
  virtual bool has_chance() const = 0;
  /// In its code. State::evaluate() also has the game's network, where that fits the options.
  virtual bool has_evaluation() const = 0;
  virtual std::vector<Capability> capabilities() const = 0;

  /// One of `plyboard/abilities/`, or of your own. Null if the game has not opted into it.
  template <class Ability>
  const Ability* ability() const {
    return static_cast<const Ability*>(find_ability(Ability::name));
  }
  virtual const void* find_ability(std::string_view /*name*/) const { return nullptr; }

  /// Both are empty unless the evaluation is a sum of terms.
  virtual const Terms& terms() const = 0;
  virtual const Weights& default_weights() const = 0;
  /// Null if it has none. For the host only. Throws InputError.
  virtual std::shared_ptr<const detail::Network> default_network() const = 0;

  virtual std::unique_ptr<State> start(const Options& options) const = 0;
  /// The same as start(), unless the options ask for a shuffled position.
  virtual std::unique_ptr<State> random_start(const Options& options, Random& random) const = 0;
  /// Throws InputError.
  virtual std::unique_ptr<State> parse(std::string_view text, const Options& options,
                                       Warnings& warnings) const = 0;
  /// What to parse() for the pieces of an edited view; none if the game cannot tell.
  virtual std::optional<std::string> text_of(const View& view, Side mover) const = 0;

  /// The generic alpha-beta, compiled for this game's rules. Takes the options of `alphabeta`.
  virtual std::unique_ptr<Searcher> alpha_beta(const Options& options) const = 0;
  /// The generic solver, likewise; null for a game with chance. For the host only.
  virtual std::unique_ptr<detail::Solver> solver(detail::SharedSolving& shared) const = 0;
  /// For the host only. Throws InputError if `folders` hold none for this game.
  virtual std::unique_ptr<detail::Tablebases> tablebases(const std::string& folders) const = 0;
};

}  // namespace ply
