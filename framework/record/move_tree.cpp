#include "record/move_tree.hpp"

#include <algorithm>

namespace ply {

namespace {

void append_notes(std::vector<Note>& notes, const std::vector<Note>& more) {
  notes.insert(notes.end(), more.begin(), more.end());
}

RecordMove bare(const RecordMove& move) {
  return {.text = move.text, .side = move.side, .number = move.number, .is_setup = move.is_setup};
}

}  // namespace

MoveTree::MoveTree(const Record& record) {
  const RecordMove* setup = record.before_setup.empty() ? nullptr : &record.before_setup.back();
  nodes_[root].move.notes = setup != nullptr ? setup->notes : record.preface;
  end_ = add_line(root, record.moves);
  if (setup == nullptr) return;
  for (const Variation& variation : setup->variations) add_variation(root, variation);
}

// The line itself goes in before any variation, which could otherwise become its continuation.
int MoveTree::add_line(int parent, std::span<const RecordMove> moves) {
  std::vector<int> line{parent};
  for (const RecordMove& move : moves) {
    line.push_back(add(line.back(), bare(move)));
    append_notes(nodes_[line.back()].move.notes, move.notes);
  }
  for (std::size_t at = 0; at < moves.size(); ++at) {
    for (const Variation& variation : moves[at].variations) {
      const bool follows = moves[at].is_setup || variation.moves.empty();
      add_variation(line[follows ? at + 1 : at], variation);
    }
  }
  return line.back();
}

void MoveTree::add_variation(int parent, const Variation& variation) {
  add_line(parent, variation.moves);
  const std::optional<int> first =
      variation.moves.empty() ? std::nullopt : child(parent, variation.moves.front().text);
  append_notes(first ? nodes_[*first].before : nodes_[parent].move.notes, variation.preface);
  append_notes(first ? nodes_[*first].after : nodes_[parent].move.notes, variation.after);
}

int MoveTree::tip_of(int node) const {
  while (!nodes_[node].children.empty()) node = nodes_[node].children.front();
  return node;
}

std::vector<int> MoveTree::path_to(int node) const {
  std::vector<int> path;
  for (; node != root; node = nodes_[node].parent) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

bool MoveTree::is_in_game(int node) const {
  return node == root || std::ranges::count(path_to(end_), node) > 0;
}

std::optional<int> MoveTree::child(int parent, std::string_view text) const {
  for (const int node : nodes_[parent].children) {
    if (nodes_[node].move.text == text) return node;
  }
  return std::nullopt;
}

int MoveTree::add(int parent, const RecordMove& move) {
  if (const std::optional<int> known = child(parent, move.text)) return *known;
  nodes_.push_back({.move = move, .parent = parent});
  nodes_[parent].children.push_back(static_cast<int>(nodes_.size()) - 1);
  return nodes_[parent].children.back();
}

void MoveTree::put_first(int node) {
  std::vector<int>& siblings = nodes_[nodes_[node].parent].children;
  const auto place = std::ranges::find(siblings, node);
  std::rotate(siblings.begin(), place, place + 1);
}

void MoveTree::remove(int node) {
  if (is_in_game(node)) end_ = nodes_[node].parent;
  std::erase(nodes_[nodes_[node].parent].children, node);
}

void MoveTree::write_to(Record& record) const {
  RecordMove* setup = record.before_setup.empty() ? nullptr : &record.before_setup.back();
  std::vector<Note>& preface = setup != nullptr ? setup->notes : record.preface;
  preface = nodes_[root].move.notes;
  record.moves.clear();
  if (setup != nullptr) setup->variations.clear();
  extend(preface, record.moves, root, end_);
  if (nodes_[end_].children.empty()) return;

  if (end_ != root) {
    Variation sequel{{}, {bare(nodes_[end_].move)}, {}};
    extend(sequel.preface, sequel.moves, end_, std::nullopt);
    record.moves.back().variations.push_back(std::move(sequel));
    return;
  }
  // With no move to hang from, a variation can only be kept as prose.
  for (const int first : nodes_[root].children) {
    if (setup != nullptr) {
      setup->variations.push_back(variation_from(first));
    } else {
      preface.push_back({Note::Kind::line_comment, write_variation(variation_from(first))});
    }
  }
}

Variation MoveTree::variation_from(int first) const {
  Variation variation{nodes_[first].before, {nodes_[first].move}, nodes_[first].after};
  extend(variation.preface, variation.moves, first, std::nullopt);
  return variation;
}

void MoveTree::extend(std::vector<Note>& notes, std::vector<RecordMove>& moves, int node,
                      std::optional<int> last) const {
  while (node != last && !nodes_[node].children.empty()) {
    std::vector<int> children = nodes_[node].children;
    // What is attached to a set-up starts from it, so a move must carry the others if there is one.
    std::ranges::stable_partition(children, [this](int one) { return !nodes_[one].move.is_setup; });
    node = children.front();
    append_notes(moves.empty() ? notes : moves.back().notes, nodes_[node].before);
    RecordMove& move = moves.emplace_back(nodes_[node].move);
    append_notes(move.notes, nodes_[node].after);
    for (const int other : std::span(children).subspan(1))
      move.variations.push_back(variation_from(other));
  }
}

}  // namespace ply
