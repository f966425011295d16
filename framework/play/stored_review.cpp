#include "play/stored_review.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/setting.hpp"
#include "play/move_notes.hpp"
#include "record/game_record.hpp"

namespace ply {

namespace {

constexpr std::string_view in_book_word = "book";
constexpr char at_least_mark = '>';

/// An error rate needs more places than a score has.
std::string write_bounded(const Score& score, bool at_least, double fraction) {
  const std::string text =
      fraction == 0 ? score.text() : fmt::format("{:+.3f}", (score.hundredths + fraction) / 100);
  return at_least ? at_least_mark + text : text;
}

std::optional<Score> read_bounded(std::string_view text, bool& at_least, double& fraction) {
  at_least = text.starts_with(at_least_mark);
  text.remove_prefix(at_least ? 1 : 0);
  const std::optional<Score> score = parse_score(text);
  if (const std::optional<double> units = parse_number(text.substr(text.starts_with('+') ? 1 : 0));
      score && units)
    fraction = std::round(1000 * *units - 10 * score->hundredths) / 10;
  return score;
}

/// `0.35`, or `#-2` for a forced end.
std::string write_eval(const Opinion& opinion) {
  const std::string& text = opinion.text;
  if (opinion.score.mate) return (text[0] == '-' ? "#-" : "#") + text.substr(2);
  return text.substr(text[0] == '+' ? 1 : 0);
}

}  // namespace

std::string write_reviewed(const ReviewedMove& reviewed, const State& before) {
  std::string text = fmt::format(
      "{} {} {}", write_bounded(reviewed.score, reviewed.at_least, reviewed.fraction),
      write_bounded(reviewed.best.score, reviewed.best.at_least, reviewed.best.fraction),
      reviewed.in_book ? in_book_word : name_of(reviewed.judgement));
  const std::unique_ptr<State> ahead = before.clone();
  for (const Move move : reviewed.best.moves) {
    text += ' ' + ahead->token(move);
    ahead->push(move);
  }
  return text;
}

std::optional<ReviewedMove> read_reviewed(std::string_view text, const State& before) {
  constexpr std::size_t first_move = 3;
  const std::vector<std::string_view> parts = words(text);
  if (parts.size() <= first_move) return std::nullopt;
  ReviewedMove reviewed{.ply = before.history().size(), .in_book = parts[2] == in_book_word};
  const std::optional<Score> played = read_bounded(parts[0], reviewed.at_least, reviewed.fraction);
  const std::optional<Score> best =
      read_bounded(parts[1], reviewed.best.at_least, reviewed.best.fraction);
  for (const Judgement one : {Judgement::inaccuracy, Judgement::mistake, Judgement::blunder}) {
    if (parts[2] == name_of(one)) reviewed.judgement = one;
  }
  const std::unique_ptr<State> ahead = before.clone();
  for (const std::string_view token : std::span(parts).subspan(first_move)) {
    const std::vector<Move> matches = ahead->read_move(token).matches;
    if (matches.size() != 1) break;
    reviewed.best.moves.push_back(matches.front());
    ahead->push(matches.front());
  }
  if (!played || !best || reviewed.best.moves.empty()) return std::nullopt;
  reviewed.score = *played;
  reviewed.best.score = *best;
  return reviewed;
}

void store_review(Record& record, const State& game, std::span<const ReviewedMove> moves) {
  const ReviewSummary summary = summarise_review(game, moves);
  const std::optional<Note> reason = take_reason(record, game.game().info());
  const std::unique_ptr<State> state = rewound(game);
  for (std::size_t ply = 0; ply < summary.after_plies.size(); ++ply) {
    RecordMove& entry = record.moves[ply];
    if (!moves.empty() && moves.front().ply == ply) {
      ReviewedMove reviewed = moves.front();
      moves = moves.subspan(1);
      annotate(entry, *state, reviewed);
      reviewed.best.moves.resize(1);
      set_command(entry.notes, "review", write_reviewed(reviewed, *state));
    }
    state->push(game.history()[ply]);
    if (!state->outcome() && !MoveNotes(entry.notes).command("eval"))
      set_command(entry.notes, "eval", write_eval(summary.after_plies[ply]));
  }
  if (reason) record.last_notes().push_back(*reason);
}

std::optional<std::vector<ReviewedMove>> stored_review(const Record& record, const State& game) {
  std::vector<ReviewedMove> moves;
  const std::unique_ptr<State> state = rewound(game);
  for (const Move move : game.history()) {
    if (is_choice(*state, move)) {
      const MoveNotes notes(record.moves.at(state->history().size()).notes);
      std::optional<ReviewedMove> reviewed =
          read_reviewed(notes.command("review").value_or(""), *state);
      if (!reviewed) return std::nullopt;
      moves.push_back(std::move(*reviewed));
    }
    state->push(move);
  }
  return moves.empty() ? std::nullopt : std::optional(moves);
}

std::optional<Score> parse_eval(std::string_view text, const GameInfo& game) {
  text = text.substr(0, text.find(','));  // a depth may follow
  if (!text.starts_with('#')) return parse_score(text);
  const std::int64_t count = parse_integer(text.substr(1)).value_or(0);
  if (count == 0 || count < -Score::decisive / 4 || count > Score::decisive / 4)
    return std::nullopt;
  return Score::mate_in(static_cast<int>(game.counts_mates_in_moves ? 2 * count : count));
}

}  // namespace ply
