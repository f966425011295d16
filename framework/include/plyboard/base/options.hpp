#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ply {

enum class OptionKind {
  integer,
  number,
  flag,
  text,
  choice,
  path,  ///< a relative one is taken from the folder of the file that gave it
  list,
  map,
};

/// Declares one setting of a game, a player or a searcher.
struct OptionSpec {
  std::string name{};
  OptionKind kind = OptionKind::text;
  std::string help{};
  std::optional<std::string> fallback{};  ///< the value when the user gives none
  std::int64_t min = 0;                   ///< for integers and numbers
  std::int64_t max = 1'000'000'000;
  /// In lower case. For a path, words that are no path; for an integer, `true` and `false`.
  std::vector<std::string> choices{};
  bool required = false;
  bool advanced = false;  ///< for tuning: lists for people leave it out unless asked
  /// For the browser's form, where the name or the `choices` would puzzle a newcomer.
  std::string title{};
  std::vector<std::string> choice_titles{};
  /// For a game's option that leaves what a position is worth alone, such as the choice of a start.
  /// A network then serves for all of its values.
  bool shares_networks = false;
};

using OptionSpecs = std::vector<OptionSpec>;
using KeyValues = std::vector<std::pair<std::string, std::string>>;

/// Settings that the host has already checked against their OptionSpecs.
/// Reading a single value that has neither been given nor a fallback throws std::logic_error.
class Options {
 public:
  struct Value {
    std::string text{};
    KeyValues items{};   ///< of a map, or of a list with empty keys
    bool given = false;  ///< by the user, rather than a fallback
  };
  using Values = std::map<std::string, Value, std::less<>>;

  Options() = default;
  explicit Options(Values values) : values_(std::move(values)) {}

  bool has(std::string_view name) const { return values_.contains(name); }
  std::int64_t integer(std::string_view name) const;
  double number(std::string_view name) const;
  bool flag(std::string_view name) const;
  const std::string& text(std::string_view name) const;  ///< also for a choice or a path
  std::vector<std::string> list(std::string_view name) const;
  KeyValues map(std::string_view name) const;  ///< in the order given

  const Values& values() const { return values_; }

 private:
  Values values_;
};

}  // namespace ply
