#pragma once

// How a game's players write their games down, where that differs from the generic form.

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <plyboard/base/options.hpp>
#include <plyboard/game/move.hpp>
#include <plyboard/game/outcome.hpp>

namespace ply {

class RecordFormat;
class State;

/// One game of a file, as text that has not yet been checked against the rules.
class RecordDraft {
 public:
  virtual ~RecordDraft() = default;

  /// Names match without regard to case.
  virtual std::optional<std::string> tag(std::string_view name) const = 0;
  virtual void set_tag(std::string_view name, std::string_view value) = 0;
  virtual void erase_tag(std::string_view name) = 0;

  virtual void add_move(std::string_view text) = 0;
  /// On the last move, or on the game if it has no move yet.
  virtual void add_comment(std::string_view text) = 0;

  using Edit = std::function<void(std::string&)>;
  /// Each move in the order written, with those of variations.
  virtual void edit_moves(const Edit& edit) = 0;
  /// The `FEN` tag, and each position that is set up among the moves.
  virtual void edit_positions(const Edit& edit) = 0;
};

/// A way to write games that is not PGN's. Its games may stand anywhere in a file.
struct RecordSyntax {
  std::string name{};  ///< for messages, such as "GGF"
  /// Whether a game starts with `line`. `title` is the prose on the line above it, if any.
  bool (*starts)(std::string_view line, std::string_view title) = nullptr;
  /// Takes one game from the front of `text`, and all of it even if it then throws InputError.
  /// Without this or `format`, the file is refused by the syntax's name.
  void (*read)(std::istream& text, RecordDraft& game) = nullptr;
  /// In place of `read`, for a syntax that can do more: see record_format.hpp.
  std::shared_ptr<const RecordFormat> format{};
  /// With a `format`: people get their games in it, unless they name another.
  bool is_usual = true;
};

struct RecordDialect {
  std::string extension = "pgn";
  bool standard = false;  ///< a file with that extension holds this game unless it says otherwise
  PerSide<std::string> player_tags{"White", "Black"};
  KeyValues fixed_tags{};
  /// Values of the `variant` option with their spellings in the Variant tag; the first is written.
  /// A game without that option may list spellings of `standard`.
  KeyValues variant_names{};
  /// Records abbreviate moves so freely that only the following ones may tell which was meant.
  bool later_moves_disambiguate = false;

  /// For unequal clocks. By default, a player's tag followed by `TimeControl`.
  PerSide<std::string> time_control_tags{};
  /// A result may be the two sides' scores, the first side's first: `40-24`.
  bool results_are_scores = false;
  std::vector<RecordSyntax> syntaxes{};

  /// The moves in a word of one or more with no spaces between them, such as `f5d6c3`; none for any
  /// other word. A line of such moves is then a game, and also a position.
  std::vector<std::string> (*split_moves)(std::string_view word) = nullptr;
  /// The game's own text for a position that is written in another program's way, if it is one.
  std::optional<std::string> (*convert_position)(std::string_view text) = nullptr;
  /// Rewrites other programs' habits before a record is checked, and must leave its own work as it
  /// is. May throw InputError.
  void (*normalise)(RecordDraft& game) = nullptr;
  /// One word for a move in a record, where that is not the move's notation.
  std::string (*write_move)(const State& state, Move move) = nullptr;

  /// Options that only change the score, such as komi. A record that has other values for them
  /// still serves as an opening, and for a book.
  std::vector<std::string> scoring_options{};
  /// Players may score a game in another way than the rules here do, so a result that the last
  /// position contradicts is no cause for a warning.
  bool is_scored_in_other_ways = false;

  /// The values of the game's options that a position's text implies. It has been parsed already.
  KeyValues (*options_of_position)(std::string_view text) = nullptr;
  /// The position as other programs write it, for people to copy. Each text has a name in lower
  /// case, such as `xgid`.
  KeyValues (*position_ids)(const State& state) = nullptr;

  /// A tag that takes the place of Variant and is always written, such as PDN's GameType.
  /// `variant_names` has its values, up to any comma.
  std::string variant_tag{};
  /// What a record of this game is in if it is not UTF-8, such as `Shift_JIS`; by ICU's name.
  std::string encoding{};
};

}  // namespace ply
