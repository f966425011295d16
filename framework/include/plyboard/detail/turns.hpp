#pragma once

// Whole turns for a game in steps. A turn's bits are the places of its steps in their lists, as the
// digits of one number, so a step may use all 64 bits of its own.

#include <deque>
#include <stdexcept>

#include <plyboard/abilities/history.hpp>
#include <plyboard/abilities/notation.hpp>

namespace ply::detail {

/// The letters and digits of a move in lower case, without an `x` that marks a capture.
std::string bare_spelling(std::string_view text);

/// Stops a turn that never ends before it uses up the stack.
inline void require_bounded_turn(std::size_t steps) {
  constexpr std::size_t most = 100;
  if (steps >= most) [[unlikely]]
    throw std::length_error("a turn has gone on for 100 steps; play() must end it at some point");
}

/// The steps of a turn that have been chosen so far.
class TurnCode {
 public:
  TurnCode with(std::size_t index, std::size_t choices) const {
    TurnCode longer;
    if (__builtin_mul_overflow(radix_, static_cast<std::int64_t>(choices), &longer.radix_))
      throw std::length_error("a turn has more than 2^63 ways through its steps");
    longer.digits_ = digits_ + index * radix_;
    return longer;
  }
  Move move() const { return {digits_}; }

 private:
  std::uint64_t digits_ = 0;
  std::int64_t radix_ = 1;
};

/// Plays `turn` on `position`, and shows `visit` each step before it is played.
template <class R, class Visit>
void play_turn(R& position, Move turn, const Visit& visit) {
  thread_local MoveList steps;
  do {
    steps.clear();
    position.moves(steps);
    if (steps.empty()) [[unlikely]]
      throw std::logic_error("moves() no longer lists a step that it listed in the same position");
    const Move step = steps[turn.bits % steps.size()];
    turn.bits /= steps.size();
    visit(std::as_const(position), step);
    position.play(step);
  } while (is_mid_turn(position));
}

template <class R>
std::vector<Move> split_turn(R position, Move turn) {
  std::vector<Move> steps;
  play_turn(position, turn, [&](const R& /*before*/, Move step) { steps.push_back(step); });
  return steps;
}

/// An unfinished last turn is left out.
template <class R>
std::vector<Move> join_steps(R position, MoveSpan steps) {
  std::vector<Move> turns;
  MoveList choices;
  TurnCode code;
  for (const Move step : steps) {
    choices.clear();
    position.moves(choices);
    code = code.with(std::ranges::find(choices, step) - choices.begin(), choices.size());
    position.play(step);
    if (!is_mid_turn(position)) turns.push_back(std::exchange(code, {}).move());
  }
  return turns;
}

/// Walks through the steps of every turn that is due, to list the turns or to find one by its text.
template <class R>
class TurnLister {
 public:
  void add_all(const R& position, SeenKeys seen, MoveList& turns) {
    add(position, {}, 0, seen, turns);
  }

  /// The turns whose notation or token is `text`, give or take case and punctuation.
  std::vector<Move> spelt(const R& position, std::string_view text, SeenKeys seen) {
    std::vector<Move> turns;
    find(position, {}, 0, seen, bare_spelling(text), turns);
    return turns;
  }

 private:
  const MoveList& steps_at(const R& position, std::size_t level) {
    require_bounded_turn(level);
    if (lists_.size() <= level) lists_.emplace_back();
    lists_[level].clear();
    position.moves(lists_[level]);
    return lists_[level];
  }

  void add(const R& position, TurnCode code, std::size_t level, SeenKeys seen, MoveList& turns) {
    const MoveList& steps = steps_at(position, level);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      if (breaks_superko(position, steps[index], seen)) continue;
      R next = position;
      next.play(steps[index]);
      if (is_mid_turn(next)) {
        add(next, code.with(index, steps.size()), level + 1, seen, turns);
      } else {
        turns.add(code.with(index, steps.size()).move());
      }
    }
  }

  void find(const R& position, TurnCode code, std::size_t level, SeenKeys seen,
            std::string_view text, std::vector<Move>& turns) {
    const MoveList& steps = steps_at(position, level);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      std::string spelling = bare_spelling(position.notate(steps[index]));
      if (HasToken<R> && !text.starts_with(spelling))
        spelling = bare_spelling(token(position, steps[index]));
      if (!text.starts_with(spelling) || breaks_superko(position, steps[index], seen)) continue;
      R next = position;
      next.play(steps[index]);
      const TurnCode longer = code.with(index, steps.size());
      if (is_mid_turn(next)) {
        find(next, longer, level + 1, seen, text.substr(spelling.size()), turns);
      } else if (spelling.size() == text.size()) {
        turns.push_back(longer.move());
      }
    }
  }

  std::deque<MoveList> lists_;  // for each step of the turn
};

/// Joins what `spell` makes of each step.
template <class R, class Spell>
std::string spell_turn(R position, Move turn, const Spell& spell) {
  std::string text;
  play_turn(position, turn, [&](const R& before, Move step) { text += spell(before, step); });
  return text;
}

/// The first path of each step, one after another.
template <class R>
Path path_of_turn(R position, Move turn) {
  Path whole;
  play_turn(position, turn, [&whole](const R& before, Move step) {
    const Paths paths = before.paths(step);
    const Path path = paths.empty() ? Path{} : paths.front();
    whole.cells.insert(whole.cells.end(), path.cells.begin(), path.cells.end());
    whole.label += (whole.label.empty() || path.label.empty() ? "" : ", ") + path.label;
    whole.step_lengths.push_back(static_cast<int>(path.cells.size()));
  });
  return whole;
}

}  // namespace ply::detail
