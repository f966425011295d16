#include "check/inspector.hpp"

#include <algorithm>

#include <plyboard/abilities/history.hpp>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

template <class... Checks>
MaybeMistake first_finding(const Checks&... checks) {
  MaybeMistake found;
  static_cast<void>(((found = checks()) || ...));
  return found;
}

}  // namespace

Inspector::Inspector(const CheckedGame& game, const Searchers& searchers)
    : game_(game),
      splicer_(game),
      spellings_(game),
      hashes_(game, splicer_),
      views_(game),
      features_(game),
      symmetries_(game),
      history_(game),
      evaluation_(game, splicer_),
      search_(game, searchers) {}

void Inspector::follow(const State& state) {
  game_.calling("hash(), features() or view()");
  history_.follow(state);
  symmetries_.follow(state);
}

MaybeMistake Inspector::inspect(State& state) {
  const std::uint64_t hash = state.hash();
  ++turns_[state.to_move()];
  std::unique_ptr<State> parsed;  // in whole turns; null in the middle of one
  const auto read_back = [&]() -> MaybeMistake {
    if (game_.is_mid_turn(state)) return std::nullopt;
    game_.calling("text() or parse()");
    const std::string text = state.text();
    if (text.find_first_of("\r\n") != std::string::npos)
      return mistake("text", "text() must be one line, not {}", quote(text));
    try {
      parsed = game_.parse_in_turns(text);
    } catch (const InputError& error) {
      return mistake("text", "parse() refuses {}, which text() wrote: {}", in_quotes(text),
                     std::string(error.what()));
    }
    splicer_.take_in(state);
    return check_text(state, *game_.in_steps(parsed->clone()));
  };
  // Each may rely on what those before it have found to be sound.
  return first_finding(
      [&] { return check_moves(state); }, [&] { return check_ending(state); },
      [&] { return check_repeatability(state, hash); }, [&] { return check_steps(state); },
      read_back, [&] { return spellings_.inspect(state, parsed.get()); },
      [&] { return hashes_.inspect(state); }, [&] { return views_.inspect(state); },
      [&] { return features_.inspect(state); }, [&] { return symmetries_.inspect(state); },
      [&] { return history_.inspect(state); }, [&] { return evaluation_.inspect(state); },
      [&] { return search_.inspect(state, parsed.get()); });
}

MaybeMistake Inspector::conclude(Random random) {
  for (const Side side : both_sides) {
    constexpr int telling = 100;
    if (turns_[side] > 0 || turns_[opponent(side)] < telling || game_.setup().position) continue;
    return mistake("moves", "{} never gets a turn; play() must hand it over", game_.name_of(side));
  }
  return first_finding([&] { return views_.conclude(); }, [&] { return features_.conclude(); },
                       [&] { return evaluation_.conclude(random); });
}

MaybeMistake Inspector::check_moves(const State& state) const {
  game_.calling("outcome() or moves()");
  std::vector<Move> moves(state.moves().begin(), state.moves().end());
  game_.calling("notate() or chance_weight()");
  std::ranges::sort(moves, {}, &Move::bits);
  if (const auto twice = std::ranges::adjacent_find(moves); twice != moves.end())
    return mistake("duplicate", "moves() gives {} twice", quote(state.notate(*twice)));
  for (const Move move : moves) {
    if (move == null_move)
      return mistake("moves", "a move has all 64 bits set, which is kept for the null move");
    if (state.chance_to_move() && state.chance_weight(move) <= 0) {
      return mistake("chance", "chance_weight() gives {} for {}; a weight must be above 0",
                     state.chance_weight(move), quote(state.notate(move)));
    }
  }
  return std::nullopt;
}

MaybeMistake Inspector::check_ending(const State& state) const {
  game_.calling("outcome() or scores()");
  const std::optional<Outcome> outcome = state.outcome();
  if (!outcome || game_.is_mid_turn(state)) return std::nullopt;
  if (outcome->reason == "move limit" && std::ssize(state.history()) >= game_.info().max_plies) {
    return mistake("ending",
                   "the game has not ended after {} plies; give it an ending or a repetition rule, "
                   "or raise max_plies",
                   game_.info().max_plies);
  }
  if (state.history().empty() && !game_.setup().position) {
    return mistake("ending",
                   "the game is over before it starts ({}); look at moves() and outcome()",
                   std::string(outcome->reason));
  }
  if (!outcome->winner) return std::nullopt;
  if (outcome->points < 1) return mistake("ending", "a win is worth {} points", outcome->points);
  const auto* margin = state.ability<ability::Margin>();
  // The score has no say in a win by repetition, or over a side that superko leaves no move.
  if (margin == nullptr || !state.moves().empty()) return std::nullopt;
  if (const auto* superko = state.ability<ability::Superko>();
      superko != nullptr && !superko->without_history(state)->outcome())
    return std::nullopt;
  const PerSide<double> scores = margin->scores(state);
  if (scores[*outcome->winner] >= scores[opponent(*outcome->winner)]) return std::nullopt;
  return mistake(
      "margin", "{} wins ({}), but scores() gives {} {} and {} {}; the winner must not be behind",
      game_.name_of(*outcome->winner), std::string(outcome->reason), game_.name_of(Side::first),
      scores.first, game_.name_of(Side::second), scores.second);
}

MaybeMistake Inspector::check_repeatability(const State& state, std::uint64_t hash_before) const {
  game_.calling("start(), moves(), play() or hash()");
  if (state.history().empty() && game_.start()->hash() != hash_before) {
    return mistake("state",
                   "start() gives another hash each time; give every member an initial value, and "
                   "leave shuffling to random_start()");
  }
  const std::unique_ptr<State> copy = state.clone();
  if (!std::ranges::equal(copy->moves(), state.moves()))
    return mistake("state", "moves() gives another list for a copy of the same position");
  if (state.moves().empty()) return std::nullopt;
  const Move move = state.moves()[hash_before % state.moves().size()];
  const std::string name = quote(state.notate(move));
  const auto hash_after = [&] {
    copy->push(move);
    const std::uint64_t after = copy->hash();
    copy->pop();
    return after;
  };
  const std::uint64_t once = hash_after();
  if (state.hash() != hash_before) {
    return mistake("state",
                   "playing {} on a copy changes the original; keep the position in the rules "
                   "type's own members, not in anything static or shared",
                   name);
  }
  if (hash_after() == once) return std::nullopt;
  return mistake("state",
                 "playing {} twice from one position gives two hashes; play() must use nothing "
                 "static or random, so make chance a move",
                 name);
}

MaybeMistake Inspector::check_steps(State& state) const {
  if (game_.steps() == nullptr || state.outcome()) return std::nullopt;
  game_.calling("play(), turn_goes_on() or moves()");
  const Side mover = state.to_move();
  const auto* superko = state.ability<ability::Superko>();
  const auto has_no_step = [&] {
    return state.moves().empty() &&
           (superko == nullptr || game_.in_steps(superko->without_history(state))->moves().empty());
  };
  for (const Move step : state.moves()) {
    state.push(step);
    const bool is_stuck = game_.is_mid_turn(state) && has_no_step();
    const bool changes_sides = game_.is_mid_turn(state) && state.to_move() != mover;
    state.pop();
    if (changes_sides) {
      return mistake("steps", "after {} the turn goes on, but the other side is to move",
                     quote(state.notate(step)));
    }
    if (is_stuck) {
      return mistake("steps",
                     "after {} the turn goes on, but there is no step to take; leave that step "
                     "out, or end the turn there",
                     quote(state.notate(step)));
    }
  }
  return game_.is_mid_turn(state) ? std::nullopt : check_that_turns_end(state);
}

// Along one turn, before anything tries to list them all.
MaybeMistake Inspector::check_that_turns_end(State& state) const {
  constexpr std::size_t most_steps = 1000;
  const std::size_t length = state.history().size();
  Random random(state.hash());
  std::vector<std::uint64_t> passed;
  bool recurs = false;
  while (!recurs && passed.size() < most_steps && !state.moves().empty()) {
    state.push(state.random_move(random));
    if (!game_.is_mid_turn(state)) break;
    passed.push_back(state.hash());
    for (const Move step : state.moves()) {
      state.push(step);
      recurs = recurs || (game_.is_mid_turn(state) && std::ranges::count(passed, state.hash()) > 0);
      state.pop();
    }
  }
  go_back_to(state, length);
  if (!recurs && passed.size() < most_steps) return std::nullopt;
  return mistake("steps",
                 "a turn can go on for ever, or hash() cannot tell its steps apart; each step must "
                 "bring the turn's end nearer");
}

MaybeMistake Inspector::check_text(const State& state, const State& parsed) const {
  const std::string text = in_quotes(state.text());
  if (parsed.text() != state.text())
    return mistake("text", "{} reads back as {}", text, in_quotes(parsed.text()));
  if (game_.appearance_of(parsed) != game_.appearance_of(state)) {
    return mistake("text",
                   "{} reads back with another mover, board or moves: text() or parse() leaves "
                   "something out, or outcome() relies on the last move",
                   text);
  }
  if (state.moves().empty() && parsed.moves().empty() &&
      parsed.outcome().value().winner != state.outcome().value().winner)
    return mistake("text", "{} reads back with another winner; outcome() relies on more", text);
  game_.calling("hash()");
  if (parsed.hash() != state.hash()) {
    return mistake("hash",
                   "hash() depends on the path, or on a member with no initial value: {} has "
                   "another hash when it is read from text",
                   text);
  }
  return std::nullopt;
}

}  // namespace ply
