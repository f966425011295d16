#include "cli/record_json.hpp"

#include <plyboard/base/text.hpp>

#include "game/setup.hpp"
#include "play/clock.hpp"
#include "play/move_notes.hpp"
#include "report/move_comment.hpp"

namespace ply::cli {

namespace {

// Most moves have no notes, so a key that would be empty is left out.
void add_notes(Json& json, std::span<const Note> written) {
  if (written.empty()) return;
  const MoveNotes notes(written);
  const std::string_view between = notes.prose.empty() || notes.verdict.empty() ? "" : "\n";
  if (const std::string comment = std::string(notes.prose).append(between) + notes.verdict;
      !comment.empty())
    json["comment"] = comment;
  for (const std::string& glyph : notes.glyphs) {
    if (const auto number = parse_integer(glyph.substr(1))) json["glyphs"].push_back(*number);
  }
  if (notes.score)
    json.update({{"score", notes.score->hundredths}, {"mate", or_null(notes.score->mate)}});
  const Usage usage = report::usage_in_comments(written);
  for (const auto& [key, figure] :
       {std::pair("depth", usage.depth), {"seconds", usage.seconds}, {"nodes", usage.nodes}}) {
    if (figure.moves > 0) json[key] = number_or_null(figure.sum);
  }
  if (const std::optional<Duration> left = parse_time(notes.command("clk").value_or("")))
    json["clock"] = seconds(*left);
  for (const auto& [name, arguments] : notes.commands) json["commands"][name] = arguments;
}

/// A variation's moves have no tokens, as it need not be one that can be played.
void add_remarks(Json& json, const RecordMove& entry) {
  add_notes(json, entry.notes);
  for (const Variation& variation : entry.variations) {
    Json line = Json::array();
    for (const RecordMove& other : variation.moves) {
      line.push_back({{other.is_setup ? "position" : "move", other.text}});
      add_remarks(line.back(), other);
    }
    json["variations"].push_back(std::move(line));
  }
}

}  // namespace

Json tags_json(const Record& record) {
  Json tags = Json::object();
  for (const Tag& tag : record.tags) tags.emplace(tag.name, tag.value);
  return tags;
}

Json moves_json(const Record& record, const State& end) {
  Json moves = Json::array();
  const std::unique_ptr<State> state = rewound(end);
  for (const Move move : end.history()) {
    Json entry{{"move", state->notate(move)}, {"token", state->token(move)}};
    if (moves.size() < record.moves.size()) add_remarks(entry, record.moves[moves.size()]);
    moves.push_back(std::move(entry));
    state->push(move);
  }
  return moves;
}

}  // namespace ply::cli
