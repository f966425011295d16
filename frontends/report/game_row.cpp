#include "report/game_row.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "match/game_hash.hpp"
#include "record/reader.hpp"
#include "report/move_comment.hpp"

namespace ply::report {

namespace {

/// Empty where the record does not know.
std::string tag_value(const Record& record, std::string_view name) {
  const Tag* tag = record.find(name);
  const std::string value(tag != nullptr ? trim(printable(tag->value)) : "");
  return value == "?" || value == "-" ? "" : value;
}

void append_part(std::string& text, std::string_view separator, std::string_view part) {
  if (!part.empty()) text.append(text.empty() ? "" : separator).append(part);
}

GameOpening opening_in(const Record& record) {
  GameOpening opening{tag_value(record, "ECO"), tag_value(record, "FEN")};
  append_part(opening.name, " ", tag_value(record, "Opening"));
  append_part(opening.name, ": ", tag_value(record, "Variation"));
  for (const RecordMove& move : record.moves) {
    if (move.notes.empty() || trim(move.notes.front().text) != opening_mark) break;
    append_part(opening.start, " ", move.text);
  }
  return opening;
}

/// The values of Termination that PGN has, and those that cutechess and fastchess add.
Ending ending_in(const Record& record) {
  const std::string termination = lower_case(tag_value(record, "Termination"));
  if (termination == "adjudication") return Ending::adjudication;
  if (termination == "time forfeit") return Ending::time;
  if (termination == "illegal move" || termination == "rules infraction")
    return Ending::illegal_move;
  if (termination == "stalled connection") return Ending::stall;
  if (termination == "abandoned") return Ending::abandoned;
  return Ending::rules;
}

GameResult result_in(const Record& record) {
  if (record.result == "*") return {};
  GameResult result{.ending = ending_in(record), .reason = tag_value(record, "Termination")};
  if (record.result == "1/2-1/2") return result;
  result.winner = record.result == "1-0" ? Side::first : Side::second;
  constexpr std::int64_t most_points = 1'000'000;
  result.points = static_cast<int>(std::clamp<std::int64_t>(
      parse_integer(tag_value(record, "Points")).value_or(1), 1, most_points));
  if (is_fault(result.ending)) result.at_fault = opponent(*result.winner);
  return result;
}

}  // namespace

GameRow row_of(const StoredGame& game, const std::vector<std::string>& players) {
  return {.number = game.id + 1,
          .players = {players.at(game.players.first), players.at(game.players.second)},
          .result = game.result,
          .plies = game.plies,
          .moves_hash = game.moves_hash,
          .usage = game.usage};
}

GameOpening opening_of(const StoredGame& game) {
  const std::string mark = "{" + std::string(opening_mark) + "}";
  const std::size_t tags_end = std::min(game.record.find("\n\n"), game.record.size());
  const std::size_t last_mark = game.record.substr(tags_end).rfind(mark);
  std::string head(game.record.substr(
      0, tags_end + (last_mark == std::string_view::npos ? 0 : last_mark + mark.size())));
  const std::optional<Record> record = RecordReader(LineReader("", std::move(head))).next();
  return record ? opening_in(*record) : GameOpening{};
}

GameRow row_of(const Record& record, const GameInfo& game, std::int64_t number) {
  GameRow row{.number = number,
              .result = result_in(record),
              .plies = static_cast<std::int64_t>(record.plies()),
              .opening = opening_in(record)};
  for (const Side side : both_sides)
    row.players[side] = tag_value(record, game.records.player_tags[side]);
  if (const Tag* start = record.find("FEN")) add_to_hash(row.moves_hash, start->value);
  for (const RecordMove& move : record.moves) {
    add_to_hash(row.moves_hash, move.text);
    row.usage[move.side].add(usage_in_comments(move.notes));
  }
  return row;
}

}  // namespace ply::report
