#include "check/history_inspector.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/abilities/history.hpp>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

/// More than any rule of repetition is known to ask for.
constexpr int many_occurrences = 8;

/// One that goes back along `cells`, or else `move` itself, which may be a switch or a pass.
std::optional<Move> way_back(const State& state, Move move, const std::vector<int>& cells) {
  for (const Move other : cells.size() > 1 ? state.moves() : MoveSpan{}) {
    const Paths paths = state.paths(other);
    if (!paths.empty() && std::ranges::equal(paths.front().cells, std::views::reverse(cells)))
      return other;
  }
  return std::ranges::count(state.moves(), move) > 0 ? std::optional(move) : std::nullopt;
}

}  // namespace

void HistoryInspector::follow(const State& state) {
  hashes_.resize(state.history().size());
  hashes_.push_back(state.hash());
}

MaybeMistake HistoryInspector::inspect(State& state) {
  if (MaybeMistake found = check_can_win(state)) return found;
  if (MaybeMistake found = check_superko(state)) return found;
  if (!has_repetition_ || game_.is_mid_turn(state)) return std::nullopt;
  game_.calling("repetition(), or the rules on a cycle of moves");
  if (MaybeMistake found = check_occurrences(state)) return found;
  return play_cycles(state);
}

MaybeMistake HistoryInspector::check_can_win(const State& state) const {
  const std::optional<Outcome> outcome = state.outcome();
  if (!outcome || !outcome->winner || !game_.has("can_win")) return std::nullopt;
  game_.calling("can_win()");
  for (const std::unique_ptr<State> earlier = state.clone(); !earlier->history().empty();) {
    earlier->pop();
    if (game_.is_mid_turn(*earlier) || earlier->can_win(*outcome->winner)) continue;
    return mistake("ending", "can_win() is false for {} in {}, and yet that side goes on to win",
                   game_.name_of(*outcome->winner), game_.describe(*earlier));
  }
  return std::nullopt;
}

// The key may leave out the mover, but positions with one hash must have one key.
MaybeMistake HistoryInspector::check_superko(State& state) const {
  if (state.ability<ability::Superko>() == nullptr) return std::nullopt;
  game_.calling("may_repeat() or superko_key()");
  for (const Move move : state.moves()) {
    state.push(move);
    const bool repeats = !game_.is_mid_turn(state) && occurrences_of(state.hash()) > 0;
    const std::uint64_t pieces = repeats ? pieces_on(state.view()) : 0;
    state.pop();
    if (!repeats || pieces == pieces_on(state.view())) continue;
    return mistake("superko",
                   "{} brings back an earlier position, and is allowed: may_repeat() is false for "
                   "it, or superko_key() holds more than the position",
                   quote(state.notate(move)));
  }
  return std::nullopt;
}

// How many occurrences end a game is not on show, so it is learnt from the games that they end.
MaybeMistake HistoryInspector::check_occurrences(const State& state) {
  const int occurrences = occurrences_of(state.hash());
  if (const std::optional<Outcome> outcome = state.outcome())
    return note_ending(state, *outcome, occurrences), std::nullopt;
  constexpr int telling = 8;
  int enough = many_occurrences;
  for (const auto& [reason, ending] : endings_) {
    if (!ending.needs_no_repetition && ending.on_repetitions >= telling)
      enough = std::min(enough, ending.fewest_occurrences);
  }
  if (occurrences < enough) return std::nullopt;
  const auto span = hashes_.end() - std::ranges::find(hashes_, state.hash()) - 1;
  return mistake("repetition",
                 "the window of repetition() is too short: {} occurs {} times within {} plies, and "
                 "the game goes on; it must reach back to the last move that cannot be undone",
                 game_.describe(state), occurrences, span);
}

void HistoryInspector::note_ending(const State& state, const Outcome& outcome, int occurrences) {
  Ending& ending = endings_[std::string(outcome.reason)];
  if (occurrences == 1 || game_.parse_in_turns(state.text())->outcome())
    ending.needs_no_repetition = true;
  if (ending.needs_no_repetition) return;
  // If another position has occurred as often, the cause may be a counter that text() leaves out.
  std::map<std::uint64_t, int> counts;
  for (const std::uint64_t hash : hashes_ | std::views::take(hashes_.size() - 1)) {
    if (++counts[hash] == occurrences) return;
  }
  ++ending.on_repetitions;
  ending.fewest_occurrences = std::min(ending.fewest_occurrences, occurrences);
}

// Random play hardly ever repeats itself.
MaybeMistake HistoryInspector::play_cycles(State& state) {
  constexpr std::array lengths{1, 1, 1, 1, 2, 2, 3, 5, 8};
  constexpr int one_in = 6;
  if (random_.below(one_in) != 0) return std::nullopt;
  const std::size_t length = state.history().size();
  const std::vector<Move> cycle = find_cycle(state, lengths.at(random_.below(lengths.size())));
  MaybeMistake found;
  for (std::size_t played = 0; played < many_occurrences * cycle.size(); ++played) {
    const Move move = cycle[played % cycle.size()];
    if (state.outcome() || std::ranges::count(state.moves(), move) == 0) break;
    state.push(move);
    follow(state);
    found = game_.is_mid_turn(state) ? std::nullopt : check_occurrences(state);
    if (found) break;
  }
  go_back_to(state, length);
  follow(state);
  if (found)
    found->detail +=
        fmt::format(" (go on by repeating {})", fmt::join(notate_line(state, cycle), " "));
  return found;
}

/// Both sides make so many moves, and then take them back. Empty if that fails.
std::vector<Move> HistoryInspector::find_cycle(State& state, int moves_each) {
  constexpr int most_tries = 8;
  const std::size_t start = state.history().size();
  std::vector<Outing> outings;
  for (int tries = 0; std::ssize(outings) < moves_each && tries < most_tries; ++tries) {
    const std::size_t length = state.history().size();
    const std::uint64_t hash = state.hash();
    const std::optional<Outing> outing = go_out(state);
    const bool returns = outing && come_back(state, *outing) && state.hash() == hash;
    go_back_to(state, length + (returns ? outing->size() : 0));
    if (returns) outings.push_back(*outing), tries = 0;
  }
  const bool returns = std::ranges::all_of(
      std::views::reverse(outings), [&](const Outing& outing) { return come_back(state, outing); });
  const MoveSpan cycle = state.history().subspan(start);
  std::vector<Move> found;
  if (returns && state.hash() == hashes_.back()) found.assign(cycle.begin(), cycle.end());
  go_back_to(state, start);
  return found;
}

std::optional<HistoryInspector::Outing> HistoryInspector::go_out(State& state) {
  Outing outing;
  for (auto& [move, cells] : outing) {
    if (!is_a_sides_turn(state)) return std::nullopt;
    move = state.random_move(random_);
    if (const Paths paths = state.paths(move); !paths.empty()) cells = paths.front().cells;
    state.push(move);
  }
  return outing;
}

bool HistoryInspector::come_back(State& state, const Outing& outing) const {
  for (const auto& [move, cells] : outing) {
    const std::optional<Move> back =
        is_a_sides_turn(state) ? way_back(state, move, cells) : std::nullopt;
    if (!back) return false;
    state.push(*back);
  }
  return true;
}

bool HistoryInspector::is_a_sides_turn(const State& state) const {
  return !state.outcome() && !state.chance_to_move() && !game_.is_mid_turn(state);
}

int HistoryInspector::occurrences_of(std::uint64_t hash) const {
  return static_cast<int>(std::ranges::count(hashes_, hash));
}

}  // namespace ply
