#pragma once

// For a syntax of records that has variations, is written as well as read, or is shared by several
// games. sgf.hpp gives one.

#include <cstdint>
#include <memory>

#include <plyboard/game/records.hpp>

namespace ply {

class Game;

/// Something said about a move, kept as written and without its brackets.
struct Note {
  enum class Kind {
    comment,
    line_comment,  ///< ran to the end of its line, and has a brace that would end the other kind
    glyph,         ///< `$1`
  };

  Kind kind = Kind::comment;
  std::string text{};
};

struct RecordMove;

/// Moves that could have been played instead of the one that they are attached to. Those that are
/// attached to a set-up start from its position.
struct Variation {
  std::vector<Note> preface;
  std::vector<RecordMove> moves;
  std::vector<Note> after;  ///< its closing bracket
};

struct RecordMove {
  std::string text{};
  std::vector<Note> notes{};
  std::vector<Variation> variations{};
  /// This and `number` are as written, where they are, until a replay sets them from the game.
  Side side = Side::first;
  int number = 0;
  std::int64_t line = 0;
  bool is_setup = false;  ///< `text` is no move, but a position that replaces the board
};

struct Tag {
  std::string name{};
  std::string value{};
  std::int64_t line = 0;
};

/// One game in PGN's terms, with its result in the tag `Result`.
struct RecordTree {
  struct Remark {
    std::string text{};
    std::int64_t line = 0;
  };

  std::vector<Tag> tags{};
  Variation main_line{};
  std::optional<Remark> flaw{};  ///< what made it unreadable
  std::vector<Remark> doubts{};  ///< where it may have been misread
};

/// Its members are called from any thread.
class RecordFormat {
 public:
  /// Finds the end of one game.
  class Collector {
   public:
    virtual ~Collector() = default;

    /// Takes each line as the file has it, from where the game starts. Once the game ends, returns
    /// how many of this line's bytes belong to it. A game with a RecordDialect::encoding gets
    /// UTF-8.
    virtual std::optional<std::size_t> add_line(std::string_view bytes) = 0;
    /// The game in UTF-8. Throws InputError.
    virtual std::string text() const = 0;
  };

  enum class Claim { none, by_default, stated };

  virtual ~RecordFormat() = default;

  /// A game is saved in this format to a file whose name ends so, such as `sgf`.
  virtual std::string extension() const = 0;
  virtual std::unique_ptr<Collector> collector() const = 0;
  /// Of the games whose syntaxes have one name, the one with the best claim reads the text.
  virtual Claim claim(std::string_view text) const = 0;
  virtual RecordTree read(std::string_view text, std::int64_t first_line,
                          const Game& game) const = 0;
  /// For a format whose collector takes several games at once, as they share a heading. The first
  /// tag of each has the line where that game starts.
  virtual std::vector<RecordTree> read_all(std::string_view text, std::int64_t first_line,
                                           const Game& game) const {
    return {read(text, first_line, game)};
  }
  /// The main line can be played from `start`. May throw InputError.
  virtual std::string write(const RecordTree& record, const State& start) const = 0;
  /// For a file that has games already, whose heading this one may share.
  virtual std::string write_next(const RecordTree& record, const State& start) const {
    return write(record, start);
  }

  /// Takes whole lines, up to the first that `starts_next`.
  static std::unique_ptr<Collector> line_collector(
      std::function<bool(std::string_view line)> starts_next);
};

}  // namespace ply
