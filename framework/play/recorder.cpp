#include "play/recorder.hpp"

#include <fmt/compile.h>
#include <plyboard/base/error.hpp>

#include "play/move_notes.hpp"
#include "record/move_tree.hpp"

namespace ply {

namespace {

// `, n=5000, sd=9, nps=48000`, with the names that fastchess uses.
void add_details(fmt::appender out, const Assessment& said, Duration spent,
                 CommentDetails details) {
  if (details.nodes && said.nodes > 0) fmt::format_to(out, FMT_COMPILE(", n={}"), said.nodes);
  if (details.selective_depth && said.selective_depth > 0)
    fmt::format_to(out, FMT_COMPILE(", sd={}"), said.selective_depth);
  if (details.speed && said.nodes > 0 && spent > Duration{})
    fmt::format_to(out, ", nps={:.0f}", static_cast<double>(said.nodes) / seconds(spent));
}

// `+0.35/12 0.104s`, as engine testers' tools write and read it. Between fast engines this is a
// good part of a batch's own work, so the formats are compiled and take only integers.
std::string comment_on(const PlayedMove& played, CommentDetails details) {
  fmt::memory_buffer text;
  const auto out = fmt::appender(text);
  if (const std::optional<Assessment>& assessment = played.assessment) {
    if (assessment->from_book) fmt::format_to(out, "book ");
    // Whatever reads the comment, the trainer included, would take a bound for an exact score.
    if (assessment->score && !assessment->bound)
      fmt::format_to(out, FMT_COMPILE("{}/{} "), assessment->score->text(), assessment->depth);
    const std::int64_t millis = played.spent.count() / 1000;
    fmt::format_to(out, FMT_COMPILE("{}.{:03}s"), millis / 1000, millis % 1000);
    add_details(out, *assessment, played.spent, details);
    if (played.remaining) text.push_back(' ');
  }
  if (played.remaining) {
    const std::int64_t tenths = played.remaining->count() / 100'000;
    fmt::format_to(out, FMT_COMPILE("[%clk {}:{:02}:{:02}.{}]"), tenths / 36000, tenths / 600 % 60,
                   tenths / 10 % 60, tenths % 10);
  }
  return fmt::to_string(text);
}

std::optional<Duration> clock_time_in(const RecordMove& move) {
  const std::optional<std::string> time = MoveNotes(move.notes).command("clk");
  return time ? parse_time(*time) : std::nullopt;
}

bool is_annotated(const RecordMove& move) {
  return !move.variations.empty() || MoveNotes(move.notes).is_annotation();
}

/// Adds `entry` to a game whose last move has variations, one of which may hold what was taken
/// back.
void follow_variations(Record& record, const RecordMove& entry) {
  MoveTree tree(record);
  const int node =
      tree.add(tree.end(), {.text = entry.text, .side = entry.side, .number = entry.number});
  // The times of the first playing no longer hold.
  std::vector<Note>& notes = tree[node].move.notes;
  drop_figures(notes);
  notes.insert(notes.end(), entry.notes.begin(), entry.notes.end());
  tree.put_first(node);
  tree.set_end(node);
  tree.write_to(record);
}

}  // namespace

void Recorder::game_opened(const State& state, const PerSide<Seat>& seats) {
  const GameInfo& game = state.game().info();
  PerSide<std::string> controls;
  for (const Side side : both_sides) {
    record_.set(game.records.player_tags[side], seats[side].name);
    record_.erase(time_control_tag(game, side));
    controls[side] = seats[side].clock ? seats[side].clock->control().text() : "-";
  }
  if (controls.first == controls.second) return record_.set("TimeControl", controls.first);
  record_.erase("TimeControl");
  for (const Side side : both_sides) record_.set(time_control_tag(game, side), controls[side]);
}

void Recorder::move_played(const State& before, const PlayedMove& played) {
  RecordMove& entry = append_move(record_, before, played.move);
  if (std::string comment = comment_on(played, details_); !comment.empty())
    entry.notes.push_back({.text = std::move(comment)});
  before_take_backs_.clear();
  if (record_.moves.size() < 2 || record_.moves.rbegin()[1].variations.empty()) return;
  const RecordMove latest = std::move(entry);
  record_.moves.pop_back();
  follow_variations(record_, latest);
}

void Recorder::taken_back(const State& after, int /*plies*/) {
  if (record_.result != "*") withdraw_result(record_, after.game().info());
  before_take_backs_.push_back(record_);
  const std::size_t plies = after.history().size();
  if (std::ranges::none_of(std::span(record_.moves).subspan(plies), is_annotated))
    return record_.moves.resize(plies);
  MoveTree tree(record_);
  tree.set_end(plies > 0 ? tree.path_to(tree.end())[plies - 1] : MoveTree::root);
  tree.write_to(record_);
}

void Recorder::redone(const State& /*after*/, int /*plies*/) {
  before_take_backs_.back().tags = std::move(record_.tags);
  record_ = std::move(before_take_backs_.back());
  before_take_backs_.pop_back();
}

void Recorder::game_ended(const State& state, const GameResult& result) {
  conclude(record_, state.game().info(), result);
  if (openings_ == nullptr || !result.finished() || record_.find("Opening") != nullptr) return;
  if (const OpeningName* opening = openings_->opening_of(state)) {
    if (!opening->code.empty()) record_.set("ECO", opening->code);
    record_.set("Opening", opening->name);
  }
}

std::string time_control_tag(const GameInfo& game, Side side) {
  const std::string& own = game.records.time_control_tags[side];
  return own.empty() ? game.records.player_tags[side] + "TimeControl" : own;
}

std::string player_tag(const GameInfo& game, Side side) {
  return game.records.player_tags[side] + "Player";
}

void note_earlier_players(Record& record, const GameInfo& game, const PerSide<std::string>& names) {
  for (const Side side : both_sides) {
    const Tag* name = record.find(game.records.player_tags[side]);
    if (name == nullptr || name->value == "?" || name->value.empty() ||
        name->value == names[side] || record.moves.empty())
      continue;
    record.preface.push_back(
        {.text = fmt::format("{} was played earlier by {}", game.sides[side].name, name->value)});
  }
}

Clocks recorded_clocks(const Record& record, const GameInfo& game) {
  Clocks clocks;
  for (const Side side : both_sides) {
    const Tag* tag = record.find(time_control_tag(game, side));
    if (tag == nullptr) tag = record.find("TimeControl");
    if (tag == nullptr || tag->value == "?") continue;
    const auto control =
        located(record.place(tag->line), [&] { return TimeControl::parse(tag->value); });
    if (!control) continue;
    Duration remaining = control->base;
    int moves_made = 0;
    for (const RecordMove& move : record.moves) {
      const std::optional<Duration> shown = move.side == side ? clock_time_in(move) : std::nullopt;
      if (shown) remaining = *shown, ++moves_made;
    }
    clocks[side] = Clock(*control, remaining, moves_made);
  }
  return clocks;
}

}  // namespace ply
