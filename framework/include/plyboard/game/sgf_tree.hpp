#pragma once

// SGF's syntax, with no regard to what the properties mean. It is for a game that sgf.hpp does not
// suit, and that has a RecordFormat of its own. The name of its syntax must be `SGF`.

#include <plyboard/base/error.hpp>
#include <plyboard/game/record_format.hpp>

namespace ply::sgf {

/// What one game may hold.
struct Limits {
  static constexpr std::size_t bytes = std::size_t{32} << 20;
  static constexpr std::size_t value_bytes = std::size_t{1} << 20;
  static constexpr std::size_t nodes = 100'000;
  static constexpr std::size_t values = 1'000'000;
  static constexpr std::size_t notes = 500'000;
  static constexpr std::size_t tags = 900;
  static constexpr int nesting = 200;  ///< of variations, each within another
};

class Error : public InputError {
 public:
  Error(std::int64_t line, const std::string& cause) : InputError(cause), line_(line) {}
  std::int64_t line() const { return line_; }

 private:
  std::int64_t line_;
};

struct Property {
  std::string name{};
  std::vector<std::string> values{};  ///< at least one, each with its escapes
  std::int64_t line = 0;

  /// The first value, on one line and without escapes.
  std::string simple_text() const;
};

struct Node {
  std::vector<Property> properties{};
  std::vector<std::size_t> children{};  ///< the first carries on the line

  const Property* find(std::string_view name) const;
  std::optional<Property> take(std::string_view name);
  void add(std::string_view name, std::string_view plain_value);
};

/// The root comes first. It is flat because some servers nest every move in the one before.
using Tree = std::vector<Node>;

/// Throws Error.
Tree parse_tree(std::string_view text, std::int64_t first_line);
/// As much of the root as can be read.
Node parse_root(std::string_view text);

std::string escape(std::string_view text);
std::string unescape(std::string_view value);
std::string write_property(const Property& property);

/// For a reader that meets the `GM` of a game that is not its own.
Error other_game(const Property& number);

bool starts_game(std::string_view line);
std::unique_ptr<RecordFormat::Collector> make_collector();

}  // namespace ply::sgf
