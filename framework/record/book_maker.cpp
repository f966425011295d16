#include "record/book_maker.hpp"

#include <algorithm>
#include <set>

#include <plyboard/base/text.hpp>

#include "record/polyglot.hpp"

namespace ply {

namespace {

OpeningName tagged_name(const Record& record) {
  const auto value = [&record](std::string_view name) {
    const Tag* tag = record.find(name);
    return tag == nullptr || trim(tag->value) == "?" ? "" : std::string(trim(tag->value));
  };
  OpeningName name{value("Opening"), value("ECO")};
  for (const auto& [tag, separator] :
       {std::pair("Variation", ": "), std::pair("SubVariation", ", ")}) {
    if (!value(tag).empty()) name.name += (name.name.empty() ? "" : separator) + value(tag);
  }
  return name;
}

void merge(BookRow& into, const BookRow& row) {
  for (const Side side : both_sides) into.weights[side] += row.weights[side];
  if (into.name.name.empty()) into.name = row.name;
}

}  // namespace

void BookMaker::add_game(const Record& record, const Replay& played) {
  const std::uint64_t first = record.result == "1-0" ? 2 : record.result == "0-1" ? 0 : 1;
  add_weighted(record, played, {first, 2 - first});
}

void BookMaker::add_side(const Record& record, const Replay& played, Side side) {
  PerSide<std::uint64_t> weights{0, 0};
  weights[side] = 1;
  add_weighted(record, played, weights);
}

void BookMaker::add_weighted(const Record& record, const Replay& played,
                             PerSide<std::uint64_t> weights) {
  const std::unique_ptr<State> state = played.setup.start();
  if (record.result == "*") add_variations(record.moves, *state, weights);
  for (const Move move : played.state->history()) {
    if (move == null_move || state->history().size() == limits_.plies) break;
    state->push(move);
  }
  add_line(*state, weights);
  if (const OpeningName name = tagged_name(record); !name.name.empty()) add_name(name, *state);
}

void BookMaker::add_row(const BookRow& row, const State& state) {
  merge(from_books_[path_of(state)], row);
}

// Leaves `state` as it was. A variation that cannot be played to its end counts as far as it goes.
void BookMaker::add_variations(const std::vector<RecordMove>& moves, State& state,
                               PerSide<std::uint64_t> weights) {
  const std::size_t length = state.history().size();
  const auto play_on = [&](const RecordMove& entry) {
    const std::vector<Move> matches = state.read_move(entry.text).matches;
    const bool goes_on = matches.size() == 1 && state.history().size() < limits_.plies;
    if (goes_on) state.push(matches.front());
    return goes_on;
  };
  for (const RecordMove& entry : moves) {
    const std::size_t branch = state.history().size();
    for (const Variation& variation : entry.variations) {
      add_variations(variation.moves, state, weights);
      for (const RecordMove& other : variation.moves) {
        if (!play_on(other)) break;
      }
      if (state.history().size() > branch) add_line(state, weights);
      while (state.history().size() > branch) state.pop();
    }
    if (!play_on(entry)) break;
  }
  while (state.history().size() > length) state.pop();
}

void BookMaker::add_line(const State& state, PerSide<std::uint64_t> weights) {
  merge(from_games_[path_of(state)], {weights});
  if (limits_.min_games <= 1) return;
  unwind({}, *state.clone(), [this](const State& before, Move move, std::uint64_t) {
    ++times_played_[mix(before.hash(), move.bits)];
  });
}

void BookMaker::add_name(const OpeningName& name, const State& state) {
  std::map<std::size_t, std::uint64_t> passed;
  std::set<std::uint64_t> hashes;
  for (const std::unique_ptr<State> past = state.clone(); !past->history().empty(); past->pop())
    hashes.insert(passed[past->history().size()] = past->hash());
  Named& named = names_.try_emplace(name, Named{path_of(state), passed}).first->second;
  std::erase_if(named.shared,
                [&](const auto& position) { return !hashes.contains(position.second); });
  ++named.games;
}

BookMaker::Path BookMaker::path_of(const State& state) const {
  Path path{rewound(state)->standard_text(), {}};
  if (path.first == game_.game->start(game_.options)->standard_text()) path.first.clear();
  for (const Move move : state.history()) path.second.push_back(move.bits);
  return path;
}

std::unique_ptr<State> BookMaker::state_at(const Path& path) const {
  std::unique_ptr<State> state =
      GameSetup{game_.game, game_.options,
                path.first.empty() ? std::nullopt : std::optional(path.first)}
          .start();
  for (const std::uint64_t bits : path.second) state->push({bits});
  return state;
}

BookMaker::Rows BookMaker::rows() const {
  Rows all = from_books_;
  for (const auto& [path, row] : from_games_) {
    Path kept = path;
    if (limits_.min_games > 1) {
      unwind({}, *state_at(path), [&](const State& before, Move move, std::uint64_t) {
        if (times_played_.at(mix(before.hash(), move.bits)) < limits_.min_games)
          kept.second.resize(before.history().size());
      });
    }
    if (!kept.second.empty()) merge(all[kept], row);
  }
  // A name goes to the last position that all its games share; of two names, the commoner wins.
  std::map<std::uint64_t, const decltype(names_)::value_type*> by_position;
  for (const auto& entry : names_) {
    if (entry.second.shared.empty()) continue;
    auto& holder = by_position[entry.second.shared.rbegin()->second];
    if (holder == nullptr || holder->second.games < entry.second.games) holder = &entry;
  }
  for (const auto& [hash, entry] : by_position) {
    Path path = entry->second.first_game;
    path.second.resize(entry->second.shared.rbegin()->first);
    merge(all[path], {.name = entry->first});
  }
  return all;
}

std::string BookMaker::as_text() const {
  std::string text = write_book_head(game_);
  std::string start;
  for (const auto& [path, row] : rows()) {
    if (std::exchange(start, path.first) != path.first)
      text += write_book_start(*state_at({start, {}}));
    text += write_book_row(row, *state_at(path));
  }
  return text;
}

std::string BookMaker::as_polyglot() const {
  if (!game_.start()->polyglot_key())
    throw InputError(game_.info().name +
                     " has no Polyglot books; choose a name that does not end in .bin");
  PolyglotWeights weights;
  for (const auto& [path, row] : rows()) {
    unwind(row, *state_at(path), [&](const State& before, Move move, std::uint64_t weight) {
      weights[*before.polyglot_key()][before.polyglot_move(move)] += weight;
    });
  }
  return write_polyglot_book(weights);
}

}  // namespace ply
