#include "record/game_record.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>

#include <fmt/core.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

constexpr std::string_view format_tag = "PlyboardFormat";
constexpr int format_version = 1;
constexpr std::string_view option_prefix = "Option_";

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  return fmt::format("{}.{:02}.{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

/// Returns whether any option differs from its default.
bool add_option_tags(Record& record, const GameSetup& setup) {
  const std::size_t before = record.tags.size();
  for (const OptionSpec& spec : setup.info().options) {
    if (!setup.options.has(spec.name) || setup.options.text(spec.name) == spec.fallback) continue;
    const std::string& value = setup.options.text(spec.name);
    if (spec.name != "variant") {
      record.set(std::string(option_prefix) + spec.name, value);
      continue;
    }
    const KeyValues& names = setup.info().records.variant_names;
    const auto named = std::ranges::find(names, value, &KeyValues::value_type::first);
    record.set("Variant", named == names.end() ? value : named->second);
  }
  return record.tags.size() > before;
}

/// The values of PGN's Termination tag.
std::string_view termination(Ending ending) {
  switch (ending) {
    case Ending::unfinished: return "unterminated";
    case Ending::adjudication: return "adjudication";
    case Ending::time: return "time forfeit";
    case Ending::illegal_move:
    case Ending::flood: return "rules infraction";
    case Ending::crash:
    case Ending::stall:
    case Ending::abandoned: return "abandoned";
    default: return "normal";
  }
}

void describe_move(RecordMove& entry, const RecordMove* previous, const State& state, Move move) {
  entry.text = state.notate(move);
  if (entry.text.find(' ') != std::string::npos) entry.text = state.token(move);
  entry.side = state.to_move();
  if (previous == nullptr) {
    entry.number = state.move_number().value_or(1);
  } else {
    entry.number =
        previous->number + (previous->side == Side::second && entry.side == Side::first ? 1 : 0);
  }
}

void check_version(const Record& record) {
  const Tag* tag = record.find(format_tag);
  if (tag != nullptr && parse_integer(tag->value).value_or(format_version + 1) > format_version) {
    throw InputError(record.place(tag->line),
                     fmt::format("the record has format {}, and this Plyboard reads up to {}",
                                 quote(tag->value), format_version));
  }
}

Setting read_option_tags(const Record& record, const GameSetup& base) {
  Setting options{.place = record.source};
  for (const auto& [name, value] : base.options.values()) {
    if (value.given) options.set(Setting::scalar(name, value.text));
  }
  for (const Tag& tag : record.tags) {
    if (!tag.name.starts_with(option_prefix)) continue;
    const std::string name = tag.name.substr(option_prefix.size());
    // A record may come from anyone, so only the user can name a file to read.
    const auto spec = std::ranges::find(base.info().options, name, &OptionSpec::name);
    if (spec == base.info().options.end() || spec->kind != OptionKind::path) {
      options.set(Setting::scalar(name, tag.value, record.place(tag.line)));
    } else if (options.find(name) == nullptr) {
      throw InputError(
          record.place(tag.line),
          fmt::format("a record cannot name a file to read; give --option {}=FILE", name));
    }
  }
  if (const Tag* tag = record.find("Variant")) {
    std::string variant = lower_case(tag->value);
    for (const auto& [value, spelling] : base.info().records.variant_names) {
      if (lower_case(spelling) == variant) variant = value;
    }
    if (variant != "standard" || base.options.has("variant")) {
      options.set(Setting::scalar("variant", variant, record.place(tag->line)));
    }
  }
  return options;
}

GameSetup read_setup(const Record& record, const GameSetup& base, Warnings& warnings) {
  if (const Tag* tag = record.find("Game");
      tag != nullptr && record.find(format_tag) != nullptr && tag->value != base.info().name) {
    throw InputError(record.place(tag->line), fmt::format("this is a game of {}, not {}",
                                                          quote(tag->value), base.info().name));
  }
  GameSetup setup = set_up(*base.game, read_option_tags(record, base));
  setup.position = base.position;
  if (const Tag* tag = record.find("FEN")) {
    Warnings own;
    located(record.place(tag->line), [&] { setup.set_position(tag->value, own); });
    for (const std::string& warning : own)
      warnings.push_back(record.place(tag->line) + ": " + warning);
  }
  return setup;
}

}  // namespace

Record begin_record(const GameSetup& setup, const State& start) {
  const RecordDialect& dialect = setup.info().records;
  Record record{.tags = {{"Event", "?"},
                         {"Site", "?"},
                         {"Date", today()},
                         {"Round", "?"},
                         {dialect.player_tags.first, "?"},
                         {dialect.player_tags.second, "?"},
                         {"Result", "*"}}};
  if (!dialect.standard) record.set("Game", setup.info().name);
  for (const auto& [name, value] : dialect.fixed_tags) record.set(name, value);
  const bool unusual_options = add_option_tags(record, setup);
  if (unusual_options || start.text() != setup.game->start(setup.options)->text()) {
    record.set("SetUp", "1");
    record.set("FEN", start.text());
  }
  record.set(format_tag, std::to_string(format_version));
  return record;
}

RecordMove& append_move(Record& record, const State& state, Move move) {
  RecordMove& entry = record.moves.emplace_back();
  describe_move(entry, record.moves.size() > 1 ? &entry - 1 : nullptr, state, move);
  return entry;
}

void conclude(Record& record, const GameInfo& game, const GameResult& result) {
  record.result = result.marker();
  record.set("Result", record.result);
  record.set("PlyCount", std::to_string(record.moves.size()));
  record.set("Termination", std::string(termination(result.ending)));
  if (result.points > 1) record.set("Points", std::to_string(result.points));
  if (result.finished()) {
    (record.moves.empty() ? record.preface : record.moves.back().notes)
        .push_back({.text = result.sentence(game)});
  }
}

void reopen(Record& record) {
  record.result = "*";
  for (const std::string_view name : {"PlyCount", "Termination"}) record.erase(name);
}

const Game* game_of(const Record& record, std::span<const Game* const> games) {
  const Tag* tag = record.find("Game");
  const std::string extension =
      lower_case(std::filesystem::path(record.source).extension().string());
  const Game* by_extension = nullptr;
  const Game* by_tags = nullptr;
  for (const Game* game : games) {
    const RecordDialect& dialect = game->info().records;
    if (tag != nullptr && lower_case(tag->value) == game->info().name) return game;
    if (!dialect.standard) continue;
    if (extension == "." + dialect.extension) by_extension = game;
    const bool has_its_tags = std::ranges::all_of(dialect.fixed_tags, [&](const auto& fixed) {
      const Tag* found = record.find(fixed.first);
      return found != nullptr && split(found->value, ',').front() == fixed.second;
    });
    if (has_its_tags && !dialect.fixed_tags.empty()) by_tags = game;
  }
  if (tag != nullptr && record.find(format_tag) != nullptr) {
    throw InputError(record.place(tag->line),
                     fmt::format("the game {} is not loaded", quote(tag->value)));
  }
  return by_tags != nullptr ? by_tags : by_extension;
}

Replay replay(Record& record, const GameSetup& base, Warnings& warnings) {
  if (record.flaw) throw InputError(record.place(record.flaw->line), record.flaw->cause);
  check_version(record);
  Replay played{.setup = read_setup(record, base, warnings), .state = nullptr};
  played.state = played.setup.start();
  const RecordMove* previous = nullptr;
  for (RecordMove& entry : record.moves) {
    try {
      const Move move = played.state->parse_move(entry.text);
      describe_move(entry, previous, *played.state, move);
      played.state->push(move);
    } catch (const InputError& error) {
      throw InputError(record.place(entry.line), error.what());
    }
    previous = &entry;
  }
  if (const Tag* tag = record.find("PlyCount");
      tag != nullptr && std::cmp_less(record.moves.size(), parse_integer(tag->value).value_or(0))) {
    throw InputError(record.place(tag->line),
                     fmt::format("the game is cut off: it has {} of its {} plies",
                                 record.moves.size(), tag->value));
  }
  return played;
}

}  // namespace ply
