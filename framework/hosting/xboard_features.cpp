#include "hosting/xboard_features.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply::hosting {

namespace {

using protocol::EngineOption;

/// XBoard's kinds of option, each with the nearest of UCI's.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> option_kinds{
    {{"-button", "button"},
     {"-save", "button"},
     {"-reset", "button"},
     {"-check", "check"},
     {"-spin", "spin"},
     {"-slider", "spin"},
     {"-combo", "combo"},
     {"-string", "string"},
     {"-file", "string"},
     {"-path", "string"}}};

std::vector<std::string> combo_choices(std::string_view text) {
  std::vector<std::string> choices;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find("///"), text.size());
    const std::string_view choice = trim(text.substr(0, end));
    choices.emplace_back(choice.substr(choice.starts_with('*') ? 1 : 0));  // it marks the default
    text.remove_prefix(std::min(end + 3, text.size()));
  }
  return choices;
}

/// Reads `Resign Threshold -spin 800 200 1200` and the like.
std::optional<EngineOption> read_option_feature(std::string_view text) {
  const std::vector<std::string_view> all = words(text);
  for (std::size_t at = 1; at < all.size(); ++at) {
    const auto* kind = std::ranges::find_if(
        option_kinds, [&](const auto& known) { return known.first == all[at]; });
    if (kind == option_kinds.end()) continue;
    const std::size_t start = all[at].data() - text.data();
    EngineOption option{.name = std::string(trim(text.substr(0, start))),
                        .type = std::string(kind->second)};
    if (option.type == "combo") option.choices = combo_choices(text.substr(start + all[at].size()));
    if (option.type != "spin") return option;
    if (at + 3 >= all.size()) return std::nullopt;
    option.min = parse_integer(all[at + 2]);
    option.max = parse_integer(all[at + 3]);
    return option.min && option.max ? std::optional(option) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

std::string XboardFeatures::take(std::string_view text) {
  std::string replies;
  for (std::size_t equals = 0; (equals = text.find('=')) != std::string_view::npos;) {
    // A word without a value may come first, such as the rest of a name that lacks its quotes.
    const std::vector<std::string_view> before = words(text.substr(0, equals));
    text.remove_prefix(equals + 1);
    const bool is_quoted = text.starts_with('"');
    if (is_quoted) text.remove_prefix(1);
    const std::size_t end = std::min(text.find_first_of(is_quoted ? "\"" : " \t"), text.size());
    if (!before.empty()) {
      const bool accepted = take_one(before.back(), text.substr(0, end));
      replies += fmt::format("{} {}\n", accepted ? "accepted" : "rejected", before.back());
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return replies;
}

bool XboardFeatures::take_one(std::string_view name, std::string_view value) {
  // Some of these ask for nothing: a host need not send signals, `analyze`, `pause` and so on.
  static constexpr std::array<std::string_view, 23> understood{
      "ping",    "setboard", "playother", "san",    "usermove", "time", "draw",  "sigint",
      "sigterm", "reuse",    "analyze",   "myname", "variants", "ics",  "name",  "pause",
      "nps",     "debug",    "memory",    "smp",    "egt",      "done", "colors"};
  constexpr std::size_t most_options = 10'000;
  if (name == "option") {
    if (options_.size() + bad_options_.size() >= most_options) return false;
    const std::optional<EngineOption> option = read_option_feature(value);
    if (option) {
      options_.push_back(*option);
    } else {
      bad_options_.emplace_back(value);
    }
    return option.has_value();
  }
  if (std::ranges::find(understood, name) == understood.end() ||
      (name == "san" && value == "1" && !can_write_san_))
    return false;
  values_[std::string(name)] = value;
  return true;
}

std::optional<std::string> XboardFeatures::value(std::string_view name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? std::optional(found->second) : std::nullopt;
}

bool XboardFeatures::is_on(std::string_view name, bool fallback) const {
  return value(name).value_or(fallback ? "1" : "0") == "1";
}

std::vector<EngineOption> XboardFeatures::options() const {
  std::vector<EngineOption> all = options_;
  if (is_on("memory")) all.push_back({.name = "memory", .type = "spin", .min = 1});
  if (is_on("smp")) all.push_back({.name = "cores", .type = "spin", .min = 1});
  const std::string formats = value("egt").value_or("");
  for (const std::string_view format : split(formats, ',')) {
    if (!trim(format).empty())
      all.push_back({.name = fmt::format("egtpath {}", trim(format)), .type = "string"});
  }
  return all;
}

std::string XboardFeatures::write_setting(std::string_view name, std::string_view value) const {
  const std::vector<EngineOption> all = options();
  const EngineOption& option = protocol::find_option(all, name);
  std::string checked = option.check(value);
  if (option.type == "check") checked = checked == "true" ? "1" : "0";
  const bool is_a_command = &option - all.data() >= std::ssize(options_);
  if (is_a_command) return printable(fmt::format("{} {}", option.name, checked)) + '\n';
  return printable(fmt::format("option {}{}{}", option.name, option.type == "button" ? "" : "=",
                               checked)) +
         '\n';
}

}  // namespace ply::hosting
