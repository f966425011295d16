#pragma once

#include "record/record.hpp"

namespace ply {

/// A replayed record's moves and variations as one tree, which is easier to walk and to change.
/// Lines that begin with the same move are merged.
///
/// Moves may follow the end of the game. A record holds those as a variation that repeats the
/// game's last move.
class MoveTree {
 public:
  struct Node {
    RecordMove move{};           ///< without its variations
    std::vector<Note> before{};  ///< these two belong to the variation that it begins
    std::vector<Note> after{};
    int parent = 0;
    std::vector<int> children{};  ///< the first continues its line
  };

  /// The start, which has the notes on the game as a whole.
  static constexpr int root = 0;

  explicit MoveTree(const Record& record);
  /// Replaces the record's moves and notes, and leaves its tags and result.
  void write_to(Record& record) const;

  Node& operator[](int node) { return nodes_[node]; }
  const Node& operator[](int node) const { return nodes_[node]; }

  /// The game's last move.
  int end() const { return end_; }
  /// Makes the game stop at one of its earlier moves, or go on along first children.
  void set_end(int node) { end_ = node; }
  /// The last move of the line that `node` is in.
  int tip_of(int node) const;
  /// The nodes that lead to it, without the root.
  std::vector<int> path_to(int node) const;
  bool is_in_game(int node) const;

  std::optional<int> child(int parent, std::string_view text) const;
  /// Finds the child with that text, or else adds it as the last. It must have no variations.
  int add(int parent, const RecordMove& move);
  /// Puts `node` first among its siblings.
  void put_first(int node);
  /// With all that follows it. A game that had the move now ends before it.
  void remove(int node);

 private:
  /// Returns the node of the last of `moves`.
  int add_line(int parent, std::span<const RecordMove> moves);
  void add_variation(int parent, const Variation& variation);
  Variation variation_from(int first) const;
  /// `notes` are those before the first of `moves`. It stops at `last`, or else at the line's tip.
  void extend(std::vector<Note>& notes, std::vector<RecordMove>& moves, int node,
              std::optional<int> last) const;

  std::vector<Node> nodes_{1};
  int end_ = root;
};

}  // namespace ply
