#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <plyboard/base/options.hpp>
#include <plyboard/game/outcome.hpp>

namespace ply {

/// Something said about a move, kept as written and without its brackets.
struct Note {
  enum class Kind { comment, glyph, variation };

  Kind kind = Kind::comment;
  std::string text{};
};

struct RecordMove {
  std::string text{};
  std::vector<Note> notes{};
  Side side = Side::first;  ///< this and `number` come from the game, not from the reader
  int number = 0;
  std::int64_t line = 0;
};

struct Tag {
  std::string name{};
  std::string value{};
  std::int64_t line = 0;
};

/// One game of PGN, PDN or the generic form, as text. Knows no rules.
struct Record {
  struct Flaw {
    std::string cause;
    std::int64_t line = 0;
  };

  std::vector<Tag> tags{};
  std::vector<Note> preface{};  ///< before the first move
  std::vector<RecordMove> moves{};
  std::string result = "*";

  std::string source{};        ///< the file that it was read from
  std::size_t offset = 0;      ///< where it starts in that file's decoded text
  std::optional<Flaw> flaw{};  ///< the first thing that made it unreadable

  /// Names match without regard to case.
  const Tag* find(std::string_view name) const;
  void set(std::string_view name, std::string value);
  void erase(std::string_view name);
  std::string place(std::int64_t line) const { return source + ":" + std::to_string(line); }
};

/// Export format, ending in a blank line. No tag or comment can break the structure.
std::string write_record(const Record& record);

}  // namespace ply
