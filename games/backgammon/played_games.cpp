#include "played_games.hpp"

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/game/state.hpp>

#include "position_text.hpp"
#include "record_builder.hpp"

namespace backgammon {

namespace {

void add_comments(std::span<const ply::Note> notes, std::string& text) {
  for (const ply::Note& note : notes) {
    if (note.kind != ply::Note::Kind::glyph) text += (text.empty() ? "" : "\n") + note.text;
  }
}

/// A game whose start has dice, or a double on offer, begins with that entry.
PlayedGame game_from(int number, const Position& start) {
  PlayedGame game{.number = number, .start = start};
  if (start.dice.rolled()) game.entries.push_back({start.mover, start.dice, {}, start.board});
  if (start.phase == Phase::doubled)
    game.entries.push_back({start.mover, {}, offer_double, start.board, start.stakes.cube});
  return game;
}

void add_move(Move move, Position& position, PlayedGame& game) {
  const Position before = position;
  position.play(move);
  game.end = position.outcome();
  game.is_resigned = position.phase == Phase::conceded;
  if (move == no_double || game.is_resigned) return;
  if (is_unusual(move)) {
    game.entries.push_back({before.to_move(), {}, move, before.board, before.stakes.cube});
  } else if (before.dice.rolled()) {
    game.entries.back().move = move;
  } else {
    game.entries.push_back({position.mover, position.dice, {}, position.board});
  }
}

}  // namespace

std::vector<PlayedGame> games_of(const ply::RecordTree& record, const ply::State& start) {
  const auto number_in = [&record](std::string_view tag) {
    return static_cast<int>(std::clamp<std::int64_t>(
        ply::parse_integer(tag_of(record, tag)).value_or(1), 1, 1'000'000));
  };
  const std::unique_ptr<ply::State> state = start.clone();
  Position position = read_position(start.text());
  std::vector<PlayedGame> games{game_from(number_in(game_number_tag), position)};
  add_comments(record.main_line.preface, games.back().comment);
  for (const ply::RecordMove& written : record.main_line.moves) {
    if (written.is_setup)
      throw ply::InputError("only PGN can hold a game that sets up a position among its moves");
    const Move move = state->parse_move(written.text);
    state->push(move);
    if (move == next_game) {
      position.play(move);
      games.push_back(game_from(games.back().number + 1, position));
    } else {
      add_move(move, position, games.back());
    }
    PlayedGame& game = games.back();
    add_comments(written.notes, game.entries.empty() ? game.comment : game.entries.back().comment);
  }
  if (const std::string result = tag_of(record, "Result");
      !games.back().end && (result == "1-0" || result == "0-1")) {
    games.back().end = ply::Outcome::win(result == "1-0" ? white : black, "",
                                         std::max(number_in("Points"), position.stakes.cube));
    games.back().is_resigned = true;
  }
  return games;
}

std::string tag_of(const ply::RecordTree& record, std::string_view name) {
  for (const ply::Tag& tag : record.tags) {
    if (ply::lower_case(tag.name) == ply::lower_case(name))
      return tag.value.starts_with('?') ? "" : tag.value;
  }
  return "";
}

}  // namespace backgammon
