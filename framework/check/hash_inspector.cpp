#include "check/hash_inspector.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

namespace ply {

namespace {

std::multiset<std::string> tokens_of(const State& state) {
  std::multiset<std::string> tokens;
  for (const Move move : state.moves()) tokens.insert(state.token(move));
  return tokens;
}

}  // namespace

MaybeMistake HashInspector::inspect(State& state) {
  if (MaybeMistake found = check_successors(state)) return found;
  if (MaybeMistake found = check_earlier_positions(state)) return found;
  if (game_.is_mid_turn(state)) return check_step(state);
  if (state.outcome()) return std::nullopt;
  if (MaybeMistake found = check_mover(state)) return found;
  return check_other_fields(state);
}

MaybeMistake HashInspector::check_successors(State& state) const {
  const std::uint64_t own = state.hash();
  std::unordered_map<std::uint64_t, Move> by_hash;
  for (const Move move : state.moves()) {
    game_.calling("play() of " + state.token(move));
    state.push(move);
    const auto [earlier, is_new] = by_hash.emplace(state.hash(), move);
    const bool matters = (!is_new || earlier->first == own) && !state.outcome();
    const std::string text = matters ? game_.describe(state) : "";
    const std::uint64_t appearance = matters ? game_.appearance_of(state) : 0;
    state.pop();
    if (!matters) continue;
    if (is_new) {
      if (appearance == game_.appearance_of(state)) continue;
      return mistake("hash", "hash() misses some state: {} changes the position, but not its hash",
                     quote(state.notate(move)));
    }

    state.push(earlier->second);
    const bool same_text = game_.describe(state) == text;
    const bool same_appearance = game_.appearance_of(state) == appearance;
    state.pop();
    const std::string both =
        quote(state.notate(earlier->second)) + " and " + quote(state.notate(move));
    if (!same_appearance)
      return mistake(
          "hash", "hash() misses some state: {} lead to different positions with one hash", both);
    if (same_text && !state.chance_to_move() && game_.steps() == nullptr)
      return mistake("duplicate", "{} have the same effect, so they must be one move", both);
  }
  return std::nullopt;
}

MaybeMistake HashInspector::check_earlier_positions(const State& state) {
  game_.calling("hash() or view()");
  const std::uint64_t appearance = game_.appearance_of(state);
  const auto [earlier, is_new] = seen_.try_emplace(state.hash(), Seen{appearance, ""});
  if (is_new) earlier->second.description = game_.describe(state);
  if (earlier->second.appearance == appearance) return std::nullopt;
  return mistake("hash", "hash() misses some state: {} and {} have one hash",
                 earlier->second.description, game_.describe(state));
}

MaybeMistake HashInspector::check_step(const State& state) {
  constexpr int one_in = 8;
  if (random_.below(one_in) != 0) return std::nullopt;
  game_.calling("text_of() or parse()");
  std::unique_ptr<State> twin;
  try {
    twin = game_.in_steps(
        game_.parse_in_turns(state.game().text_of(state.view(), state.to_move()).value()));
  } catch (const std::exception&) {
    return std::nullopt;
  }
  if (twin->hash() != state.hash() || twin->outcome() ||
      game_.appearance_of(*twin) == game_.appearance_of(state))
    return std::nullopt;
  return mistake("hash", "hash() leaves out the step of the turn: {} and {} have one hash",
                 game_.describe(state), game_.describe(*twin));
}

// A hash of the board as the mover sees it is sound, and ignores the mover where both sides stand
// alike. So only one that never takes notice is a mistake.
MaybeMistake HashInspector::check_mover(const State& state) {
  constexpr int tries_in = 4;
  constexpr int telling = 30;
  if (mover_has_counted_ || (movers_ignored_ == 0 && random_.below(tries_in) != 0))
    return std::nullopt;
  const std::unique_ptr<State> twin = splicer_.with_other_mover();
  if (!twin) return std::nullopt;
  mover_has_counted_ = twin->hash() != state.hash();
  if (mover_has_counted_ || ++movers_ignored_ < telling) return std::nullopt;
  return mistake("hash", "hash() leaves out the mover: {} and {} have one hash",
                 game_.describe(state), game_.describe(*twin));
}

// A hash should leave out counters, so a field is missed only if play shows that it matters.
MaybeMistake HashInspector::check_other_fields(const State& state) {
  constexpr int one_in = 4;
  constexpr int moves_per_position = 10;
  moves_to_spend_ += moves_per_position;
  if (moves_to_spend_ < 0 || random_.below(one_in) != 0) return std::nullopt;
  const TextSplicer::Twin twin = splicer_.with_other_fields();
  if (!twin.state || twin.state->hash() != state.hash()) return std::nullopt;
  const std::string description = game_.describe(*twin.state);
  game_.calling("moves() or play(), from " + description);
  const std::optional<std::string> difference =
      play_until_they_differ(*game_.in_steps(game_.parse_in_turns(state.text())), twin);
  if (!difference) return std::nullopt;
  return mistake("hash",
                 "hash() misses some state, such as pieces in hand: {} and {} have one hash, but "
                 "the same play leads to {}",
                 game_.describe(state), description, *difference);
}

std::optional<std::string> HashInspector::play_until_they_differ(State& one,
                                                                 const TextSplicer::Twin& twin) {
  constexpr int most_moves = 200;
  State& other = *twin.state;
  for (int played = 0; played < most_moves; ++played, --moves_to_spend_) {
    const std::optional<Outcome> ends = one.outcome();
    const std::optional<Outcome> also_ends = other.outcome();
    if (ends || also_ends) {
      const auto winner = [](const auto& end) { return end ? end->winner : std::nullopt; };
      const bool is_only_a_draw = !(ends && also_ends) && !winner(ends) && !winner(also_ends);
      if (twin.has_other_clock || is_only_a_draw || winner(ends) == winner(also_ends)) break;
      return "different results";
    }
    if (!std::ranges::is_permutation(one.moves(), other.moves()))
      return tokens_of(one) != tokens_of(other) ? std::optional("different moves") : std::nullopt;
    const Move move = one.random_move(random_);
    one.push(move);
    other.push(move);
  }
  return std::nullopt;
}

}  // namespace ply
