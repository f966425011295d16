#include "record/game_record.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&now, &local);
  return fmt::format("{}.{:02}.{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

/// Returns whether any option differs from its default, in a way that no standard tag tells.
bool add_option_tags(Record& record, const GameSetup& setup) {
  bool is_unusual = false;
  for (const OptionSpec& spec : setup.info().options) {
    if (!changes_rules(spec.name) || !setup.options.has(spec.name)) continue;
    const std::string& value = setup.options.text(spec.name);
    const std::string& own_tag = setup.info().records.variant_tag;
    if (value == spec.fallback && (spec.name != "variant" || own_tag.empty())) continue;
    is_unusual = is_unusual || spec.name != "variant" || own_tag.empty();
    if (spec.name != "variant") {
      record.set(std::string(option_prefix) + spec.name, value);
      continue;
    }
    const KeyValues& names = setup.info().records.variant_names;
    const auto named = std::ranges::find(names, value, &KeyValues::value_type::first);
    record.set(own_tag.empty() ? "Variant" : own_tag, named == names.end() ? value : named->second);
  }
  return is_unusual;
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
    record.set("FEN", start.standard_text());
  }
  record.set(format_tag, std::to_string(format_version));
  return record;
}

void complete_tags(Record& record, const GameSetup& setup) {
  Record usual = begin_record(setup, *setup.start());
  usual.set("Date", "????.??.??");
  if (setup.info().records.standard) usual.erase(format_tag);
  std::vector<Tag> tags(usual.tags.begin(), usual.tags.begin() + roster_size);
  for (Tag& tag : tags) {
    const Tag* own = record.find(tag.name);
    // A result that says more than its marker, such as `1-0 ff`, stays.
    const bool is_result = tag.name == "Result";
    if (is_result) tag.value = record.result;
    if (own == nullptr) continue;
    if (!is_result ||
        (!as_result(plain_punctuation(own->value)) && tagged_result(own->value) != "*"))
      tag.value = own->value;
    record.tags.erase(record.tags.begin() + (own - record.tags.data()));
  }
  record.tags.insert(record.tags.begin(), tags.begin(), tags.end());
  for (const Tag& tag : std::span(usual.tags).subspan(roster_size)) {
    // After a set-up among the moves, `setup` no longer tells where the game began.
    if (!record.before_setup.empty() && (tag.name == "FEN" || tag.name == "SetUp")) continue;
    if (record.find(tag.name) == nullptr || tag.name == "FEN" || tag.name == "Game")
      record.set(tag.name, tag.value);
  }
}

MoveNumber next_number(const State& state, MoveNumber previous) {
  const Side side = state.to_move();
  if (previous.number == 0) return {state.move_number().value_or(1), side};
  return {previous.number + (previous.side == Side::second && side == Side::first ? 1 : 0), side};
}

std::string recorded_move(const State& state, Move move) {
  const auto write = state.game().info().records.write_move;
  return write != nullptr && move != null_move ? write(state, move) : one_word(state, move);
}

RecordMove& append_move(Record& record, const State& state, Move move) {
  const RecordMove* previous = record.moves.empty() ? nullptr : &record.moves.back();
  const MoveNumber count = next_number(
      state, previous == nullptr ? MoveNumber{} : MoveNumber{previous->number, previous->side});
  return record.moves.emplace_back(
      RecordMove{.text = recorded_move(state, move), .side = count.side, .number = count.number});
}

void conclude(Record& record, const GameInfo& game, const GameResult& result) {
  record.result = result.marker();
  record.set("Result", record.result);
  record.set("PlyCount", std::to_string(record.plies()));
  record.set("Termination", std::string(termination(result.ending)));
  if (!result.score.empty()) record.set("Score", result.score);
  if (result.points > 1) record.set("Points", std::to_string(result.points));
  if (result.finished()) {
    record.last_notes().push_back({.text = result.sentence(game)});
  }
}

std::optional<Note> take_reason(Record& record, const GameInfo& game) {
  if (record.result == "*" || record.find("Termination") == nullptr) return std::nullopt;
  const std::string headline = record.result == "1-0"   ? game.sides.first.name + " wins"
                               : record.result == "0-1" ? game.sides.second.name + " wins"
                                                        : "Draw";
  std::vector<Note>& notes = record.last_notes();
  const auto reason = std::ranges::find_if(notes.rbegin(), notes.rend(), [&](const Note& note) {
    return note.text.starts_with(headline + ':') ||
           (note.text.starts_with(headline) && note.text.find(" points:") != std::string::npos);
  });
  if (reason == notes.rend()) return std::nullopt;
  Note taken = std::move(*reason);
  notes.erase(std::next(reason).base());
  return taken;
}

void reopen(Record& record) {
  record.result = "*";
  for (const std::string_view name : {"PlyCount", "Termination", "Score"}) record.erase(name);
}

void withdraw_result(Record& record, const GameInfo& game) {
  take_reason(record, game);
  reopen(record);
  record.set("Result", "*");
  for (const std::string_view name : {"Points", "ECO", "Opening"}) record.erase(name);
}

}  // namespace ply
