#include "record/recorded_setup.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; });
  return letters;
}

void check_identity(const Record& record, const GameInfo& game) {
  const auto refuse = [&record](const Tag* tag, const std::string& cause) {
    throw LineError(record.source, tag->line, cause);
  };
  if (const Tag* format = record.find(format_tag)) {
    if (parse_integer(format->value).value_or(format_version + 1) > format_version) {
      refuse(format, fmt::format("the record has format {}, and this Plyboard reads up to {}",
                                 quote(format->value), format_version));
    }
    if (const Tag* tag = record.find("Game"); tag != nullptr && lower_case(tag->value) != game.name)
      refuse(tag, fmt::format("this is a game of {}, not {}", quote(tag->value), game.name));
  }
  for (const auto& [name, value] : game.records.fixed_tags) {
    const Tag* tag = record.find(name);
    if (tag != nullptr && !tag->value.empty() && trim(split(tag->value, ',').front()) != value)
      refuse(tag, fmt::format("{} {} is not {}, which is {}", name, quote(tag->value), game.name,
                              value));
  }
}

std::optional<Setting> option_in(const Tag& tag, const GameSetup& base) {
  if (lower_case(tag.name) == lower_case(base.info().records.variant_tag) && !tag.value.empty()) {
    if (const std::optional<std::string> variant = variant_in(tag, base.info().records))
      return Setting::scalar("variant", *variant);
    throw InputError(fmt::format("{} {} is no variant of {} that Plyboard plays", tag.name,
                                 quote(tag.value), base.info().name));
  }
  if (lower_case(tag.name) == "variant") {
    std::string variant = lower_case(trim(tag.value));
    for (const auto& [value, spelling] : base.info().records.variant_names) {
      if (letters_of(spelling) == letters_of(tag.value)) variant = value;
    }
    if (is_name_of(base.info(), variant)) variant = "standard";
    if (variant.empty() || variant == "?" ||
        (variant == "standard" && !base.options.has("variant")))
      return std::nullopt;
    return Setting::scalar("variant", variant);
  }
  if (!lower_case(tag.name).starts_with(lower_case(option_prefix))) return std::nullopt;
  const std::string name = tag.name.substr(option_prefix.size());
  for (const OptionSpec& spec : base.info().options) {
    if (lower_case(spec.name) != lower_case(name) || spec.kind != OptionKind::path) continue;
    // A record may come from anyone, so only the user can name a file to read.
    if (base.options.has(spec.name) && base.options.values().at(spec.name).given)
      return std::nullopt;
    throw InputError(
        fmt::format("a record cannot name a file to read; give --option {}=FILE", name));
  }
  return Setting::scalar(name, tag.value);
}

GameSetup with_tagged_options(const Record& record, const GameSetup& base) {
  Setting options;
  for (const auto& [name, value] : base.options.values()) {
    if (value.given) options.set(Setting::scalar(name, value.text));
  }
  std::optional<std::int64_t> last_line;
  for (const Tag& tag : record.tags) {
    if (std::string_view("VvOo").find(tag.name.front()) == std::string_view::npos &&
        base.info().records.variant_tag.empty())
      continue;
    at_line(record, tag.line, [&] {
      const std::optional<Setting> option = option_in(tag, base);
      if (!option) return;
      read_options({.children = {*option}}, base.info().options, base.info().name + " option");
      options.set(*option);
      last_line = tag.line;
    });
  }
  if (!last_line) return base;
  GameSetup setup = at_line(record, *last_line, [&] { return set_up(*base.game, options); });
  setup.position = base.position;
  return setup;
}

}  // namespace

std::optional<std::string> variant_in(const Tag& tag, const RecordDialect& dialect) {
  const auto named = std::ranges::find(dialect.variant_names, trim(split(tag.value, ',').front()),
                                       &KeyValues::value_type::second);
  return named != dialect.variant_names.end() ? std::optional(named->first) : std::nullopt;
}

GameSetup recorded_setup(const Record& record, const GameSetup& base, Warnings& warnings) {
  check_identity(record, base.info());
  GameSetup setup = with_tagged_options(record, base);
  if (const Tag* tag = record.find("FEN"); tag != nullptr && !trim(tag->value).empty()) {
    Warnings own;
    at_line(record, tag->line, [&] { setup.set_position(tag->value, own); });
    for (const std::string& warning : own)
      warnings.push_back(record.place(tag->line) + ": " + warning);
  }
  return setup;
}

std::optional<std::string> differing_rule_of_play(const GameSetup& recorded,
                                                  const GameSetup& wanted) {
  const auto of_play = [](const GameSetup& setup) {
    Options::Values values = setup.options.values();
    for (const std::string& name : setup.info().records.scoring_options) values.erase(name);
    return Options(std::move(values));
  };
  return differing_rule(of_play(recorded), of_play(wanted));
}

bool is_name_of(const GameInfo& game, std::string_view name) {
  const std::string letters = letters_of(name);
  return !letters.empty() &&
         (letters == letters_of(game.name) || letters == letters_of(game.title) ||
          std::ranges::any_of(game.records.variant_names, [&](const auto& variant) {
            return variant.first == "standard" && letters_of(variant.second) == letters;
          }));
}

}  // namespace ply
