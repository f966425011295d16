#include "web/tree_walk.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply::web {

int node_at(const MoveTree& tree, std::span<const std::string> at) {
  int node = MoveTree::root;
  for (const std::string& text : at) {
    const std::optional<int> next = tree.child(node, text);
    if (!next)
      throw InputError(fmt::format("the record has no move {} at that point", quote(text)));
    node = *next;
  }
  return node;
}

std::vector<std::string> moves_to(const MoveTree& tree, int node) {
  std::vector<std::string> at;
  for (const int step : tree.path_to(node)) at.push_back(tree[step].move.text);
  return at;
}

std::optional<Move> move_of(const RecordMove& entry, State& state) {
  if (entry.is_setup) return std::nullopt;
  if (const std::optional<Move> move = state.read_move_quickly(entry.text)) return move;
  if (const std::vector<Move> matches = state.read_move(entry.text).matches; matches.size() == 1)
    return matches.front();
  if (entry.text != "--" || !state.push_null()) return std::nullopt;
  state.pop();
  return null_move;
}

std::unique_ptr<State> advanced(std::unique_ptr<State> state, const RecordMove& entry,
                                std::optional<Move> move, const GameSetup& setup) {
  if (move) {
    state->push(*move);
    return state;
  }
  if (!entry.is_setup) return nullptr;
  try {
    return GameSetup{setup.game, setup.options, entry.text}.start();
  } catch (const InputError&) {
    return nullptr;
  }
}

std::unique_ptr<State> state_at(const MoveTree& tree, int node, const GameSetup& setup) {
  std::unique_ptr<State> state = setup.start();
  for (const int step : tree.path_to(node)) {
    const RecordMove& entry = tree[step].move;
    const std::optional<Move> move = move_of(entry, *state);
    state = advanced(std::move(state), entry, move, setup);
    if (!state) throw InputError(fmt::format("{} cannot be played there", quote(entry.text)));
  }
  return state;
}

}  // namespace ply::web
