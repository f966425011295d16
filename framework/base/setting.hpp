#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <plyboard/base/options.hpp>

namespace ply {

/// A value as a user wrote it, in a file or on the command line, before it has a type.
struct Setting {
  enum class Form { empty, scalar, list, map };

  std::string key{};
  Form form = Form::map;
  std::string text{};
  std::vector<Setting> children{};
  std::string place{};             ///< for messages, such as `match.yaml:7`
  std::filesystem::path folder{};  ///< that a relative path starts from

  static Setting scalar(std::string key, std::string text, std::string place = {});
  static Setting from(const KeyValues& pairs, const std::string& place = {});

  /// Keys match without regard to case, here and below.
  const Setting* find(std::string_view child_key) const;
  /// Replaces the child with the same key, if there is one.
  void set(Setting child);
  /// A copy without the children that have these keys.
  Setting without(const std::vector<std::string>& keys) const;

  /// Throws InputError unless this is a map whose keys are all among `known`, and occur once.
  void expect_keys(const std::vector<std::string>& known, std::string_view owner) const;
  /// Throws InputError unless this is a single value.
  const std::string& as_text() const;
};

/// A finite decimal number and nothing else.
std::optional<double> parse_number(std::string_view text);

/// Checks a map against `specs`, and adds their fallbacks. Keys in `handled` are allowed and left
/// to the caller. `owner` names what is being configured. Throws InputError.
Options read_options(const Setting& map, const OptionSpecs& specs, std::string_view owner,
                     const std::vector<std::string>& handled = {});

/// What a spec accepts: "a whole number from 0 to 10".
std::string describe_values(const OptionSpec& spec);

}  // namespace ply
