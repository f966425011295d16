#pragma once

#include <map>

#include "protocol/messages.hpp"

namespace ply::hosting {

/// What an XBoard engine has said of itself in `feature` lines.
class XboardFeatures {
 public:
  /// `can_write_san` is whether to accept a request for standard algebraic notation.
  explicit XboardFeatures(bool can_write_san) : can_write_san_(can_write_san) {}

  /// From the text after `feature`. Gives the lines that accept or reject each.
  std::string take(std::string_view text);

  bool empty() const { return values_.empty() && options_.empty(); }
  /// None if the engine has not said.
  std::optional<std::string> value(std::string_view name) const;
  bool is_on(std::string_view name, bool fallback = false) const;
  /// The options whose text could not be read.
  const std::vector<std::string>& bad_options() const { return bad_options_; }
  /// With `memory`, `cores` and `egtpath TYPE` as options too, if the engine takes those.
  std::vector<protocol::EngineOption> options() const;

  /// The command for one of options(), with its line feed. Throws InputError.
  std::string write_setting(std::string_view name, std::string_view value) const;

 private:
  bool take_one(std::string_view name, std::string_view value);

  bool can_write_san_;
  std::map<std::string, std::string, std::less<>> values_;
  std::vector<protocol::EngineOption> options_;
  std::vector<std::string> bad_options_;
};

}  // namespace ply::hosting
