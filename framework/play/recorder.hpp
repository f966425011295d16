#pragma once

#include "play/comment_details.hpp"
#include "play/observer.hpp"
#include "play/opening_namer.hpp"
#include "record/game_record.hpp"

namespace ply {

/// Keeps a Record up to date with a game. Moves that are taken back stay as a variation if any of
/// them is annotated.
class Recorder final : public Observer {
 public:
  /// `record` holds the moves played before the loop starts. With `openings`, a finished game's
  /// tags name its opening.
  explicit Recorder(Record record, const OpeningNamer* openings = nullptr)
      : record_(std::move(record)), openings_(openings) {}

  void add_to_comments(CommentDetails details) { details_ = details; }

  const Record& record() const { return record_; }
  void set_tag(std::string_view name, std::string value) { record_.set(name, std::move(value)); }

  void game_opened(const State& state, const PerSide<Seat>& seats) override;
  void move_played(const State& before, const PlayedMove& played) override;
  void taken_back(const State& after, int plies) override;
  void redone(const State& after, int plies) override;
  void game_ended(const State& state, const GameResult& result) override;

 private:
  Record record_;
  const OpeningNamer* openings_;
  CommentDetails details_;
  std::vector<Record> before_take_backs_;  // since the last move
};

/// The tag for a side's player in command-line form.
std::string player_tag(const GameInfo& game, Side side);
/// The tag for a side's clock, where the two differ.
std::string time_control_tag(const GameInfo& game, Side side);

/// For a record whose tags are about to get the `names` of those who play on: they may be the only
/// trace of those who began.
void note_earlier_players(Record& record, const GameInfo& game, const PerSide<std::string>& names);

/// The clocks as they stood after the last move of a replayed record. Throws InputError.
Clocks recorded_clocks(const Record& record, const GameInfo& game);

}  // namespace ply
