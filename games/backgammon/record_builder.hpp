#pragma once

// Makes a record of what other programs write down, which leaves out each choice not to double.

#include <plyboard/game/record_format.hpp>

#include "position.hpp"

namespace backgammon {

/// A tag with the number of a record's first game within its match, from 1.
inline constexpr std::string_view game_number_tag = "MatchGame";

/// Its members throw InputError for what the rules do not allow.
class RecordBuilder {
 public:
  /// `line` is where the game starts.
  RecordBuilder(const Position& start, std::vector<ply::Tag> tags, std::int64_t line);

  const Position& position() const { return now_; }
  bool has_moves() const { return !tree_.main_line.moves.empty(); }
  /// Of what is added from now on.
  void set_line(std::int64_t line) { line_ = line; }

  void roll(Side side, Dice dice);
  /// Empty if there was no move, or the game ended before it.
  void play(std::string_view text);
  void turn_cube(Side side, Move action);
  void comment(std::string text);
  void doubt(std::string text);
  /// By the board, or else by a resignation.
  void win(Side winner, int points);

  ply::RecordTree finish();

 private:
  void require_turn(Side side);
  void add(Move move, std::string token);
  std::vector<ply::Note>& last_notes();

  Position start_;
  Position now_;
  ply::RecordTree tree_;
  std::int64_t line_;
  std::optional<ply::Outcome> stated_;
};

/// The record of a game that could not be read.
ply::RecordTree flawed_record(std::string cause, std::int64_t first_line, std::int64_t line);

}  // namespace backgammon
