#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "game/sgf_moves.hpp"
#include "game/sgf_notes.hpp"
#include "game/sgf_tags.hpp"

namespace ply::sgf {

namespace {

bool has_setup(const Node& node) {
  return std::ranges::any_of(node.properties, sets_up, &Property::name);
}

bool gives_up(std::string_view value) { return value == "resign" || value == "forfeit"; }

std::optional<Side> side_that_moves_in(const Node& node) {
  if (node.find("B") != nullptr) return Side::first;
  if (node.find("W") != nullptr) return Side::second;
  return std::nullopt;
}

/// Calls `read`, and gives its InputError the line of the property.
template <class Read>
decltype(auto) at_property(const Property& property, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw Error(property.line, fmt::format("in {}, {}", property.name, std::string(error.what())));
  }
}

class MoveReader {
 public:
  MoveReader(Tree& tree, const SgfGame& game, const State& start, RecordTree& record)
      : tree_(tree),
        game_(game),
        start_(start),
        record_(record),
        points_(game, start.view()),
        board_(game, start) {}

  void read() { record_.main_line = read_line(0, 0); }

 private:
  struct Line {
    Variation played;
    int depth = 0;
    std::vector<Variation> waiting{};  // for the entry that they are alternatives to
    std::string fork{};                // the position that those start from

    std::vector<Note>& last_notes() {
      return played.moves.empty() ? played.preface : played.moves.back().notes;
    }
  };

  Variation read_line(std::size_t index, int depth) {
    Line line{{}, depth};
    while (true) {
      read_node(tree_[index], line);
      const std::vector<std::size_t>& children = tree_[index].children;
      if (children.empty()) break;
      if (children.size() > 1) read_variations(std::span(children).subspan(1), line);
      index = children.front();
    }
    if (!line.waiting.empty()) attach_to_the_end(line);
    return std::move(line.played);
  }

  void read_variations(std::span<const std::size_t> starts, Line& line) {
    if (line.depth == Limits::nesting)
      throw Error(line_, fmt::format("variations are nested more than {} deep", Limits::nesting));
    const Board::Mark fork = board_.mark();
    line.fork = board_.state().standard_text();
    for (const std::size_t start : starts) {
      Variation variation = read_line(start, line.depth + 1);
      board_.go_back(fork);
      if (!variation.moves.empty() || !variation.preface.empty())
        line.waiting.push_back(std::move(variation));
    }
  }

  // A record has no place for a variation after a line's last move, except by repeating that move.
  void attach_to_the_end(Line& line) {
    if (line.played.moves.empty()) return add_entry({.text = line.fork, .is_setup = true}, line);
    RecordMove& last = line.played.moves.back();
    for (Variation& variation : line.waiting) {
      if (!last.is_setup) {
        variation.moves.insert(
            variation.moves.begin(),
            {last.text, std::exchange(variation.preface, {}), {}, last.side, 0, last.line});
      }
      last.variations.push_back(std::move(variation));
    }
  }

  void add_entry(RecordMove entry, Line& line) {
    entry.line = line_;
    entry.variations = std::exchange(line.waiting, {});
    for (Variation& variation : entry.variations) {
      if (!entry.is_setup || variation.moves.empty() || variation.moves.front().is_setup) continue;
      variation.moves.insert(variation.moves.begin(),
                             {.text = line.fork, .line = line_, .is_setup = true});
    }
    line.played.moves.push_back(std::move(entry));
  }

  void read_node(Node& node, Line& line) {
    if (!node.properties.empty()) line_ = node.properties.front().line;
    count_notes(node);
    // Beside a move, it may mean who plays that or the next one, and each has its own colour.
    if (side_that_moves_in(node)) node.take("PL");
    const bool is_root = &node == &tree_.front();
    const bool is_set_up = (is_root || has_setup(node)) && read_setup(node, line);
    const std::optional<Side> mover = read_move(node, line);
    if (mover || is_set_up || is_root) {
      add_notes({std::move(node.properties)}, is_root ? std::nullopt : mover,
                is_root ? line.played.preface : line.last_notes());
    } else {
      add_notes_of_next_node({std::move(node.properties)}, line.last_notes());
    }
  }

  void count_notes(const Node& node) {
    for (const Property& property : node.properties) {
      for (const std::string& value : property.values) notes_ += std::ranges::count(value, '\n');
      if (++notes_ > Limits::notes)
        throw Error(line_, fmt::format("the game has more than {} notes", Limits::notes));
    }
  }

  /// Returns whether the node has become an entry. If it cannot, it keeps its properties.
  bool read_setup(Node& node, Line& line) {
    if (board_.is_lost()) return false;
    const Stones before = board_.stones();
    const bool is_start = line.depth == 0 && line.played.moves.empty() && line.fork.empty() &&
                          before == Stones(before.size());
    const std::string position = board_.position_of(changed(before, node), mover_after(node));
    try {
      board_.set_up(position);
    } catch (const InputError& error) {
      const std::string cause = std::string("the set-up is not possible: ") + error.what();
      if (line.depth == 0) throw Error(line_, cause);
      return doubt(cause), board_.lose_track(), false;
    }
    std::erase_if(node.properties, [](const Property& one) { return sets_up(one.name); });
    if (is_start) return note_start(), false;
    add_entry({.text = board_.state().standard_text(), .is_setup = true}, line);
    return true;
  }

  // The tag is there already if the start has counters, which SGF cannot show.
  void note_start() {
    const std::string position = board_.state().standard_text();
    const Tag* given = find_tag(record_, "FEN");
    if (given != nullptr && !has_noted_start_) {
      at_property({"XT", {}, given->line}, [&] { board_.set_up(given->value); });
      return;
    }
    std::erase_if(record_.tags, [](const Tag& tag) { return tag.name == "FEN"; });
    if (position != start_.standard_text()) add_tag(record_, "FEN", position, line_);
    has_noted_start_ = true;
  }

  Stones changed(Stones stones, const Node& node) const {
    using Change = std::pair<std::string_view, std::optional<Side>>;
    for (const Change& change :
         {Change{"AE", std::nullopt}, Change{"AB", Side::first}, Change{"AW", Side::second}}) {
      const Property* list = node.find(change.first);
      if (list == nullptr) continue;
      for (const std::string& value : list->values) {
        for (const int cell : at_property(*list, [&] { return points_.cells_in(value); }))
          stones[cell] = change.second;
      }
    }
    return stones;
  }

  Side mover_after(const Node& node) const {
    if (const Property* player = node.find("PL")) {
      const std::string text = lower_case(player->simple_text());
      if (text == "b" || text == "1") return Side::first;
      if (text == "w" || text == "2") return Side::second;
      throw Error(player->line, "PL must be B or W, not " + quote(text));
    }
    if (const std::optional<Side> next = next_mover(node)) return *next;
    const Tag* handicap = find_tag(record_, "Handicap");
    const bool gives_handicap = handicap != nullptr && parse_integer(handicap->value) >= 2 &&
                                node.find("AB") != nullptr && board_.state().history().empty();
    return gives_handicap ? Side::second : board_.state().to_move();
  }

  /// In `node` or after it, unless another set-up comes first.
  std::optional<Side> next_mover(const Node& node) const {
    for (const Node* next = &node; next == &node || !has_setup(*next);) {
      if (const std::optional<Side> side = side_that_moves_in(*next)) return side;
      if (next->children.empty()) break;
      next = &tree_[next->children.front()];
    }
    return std::nullopt;
  }

  std::optional<Side> read_move(Node& node, Line& line) {
    const std::optional<Side> side = side_that_moves_in(node);
    if (!side) return std::nullopt;
    const Property move = *node.find(colour_of(*side));
    line_ = move.line;
    if (move.values.size() > 1 || node.find(colour_of(opponent(*side))) != nullptr)
      throw Error(line_, "a node has two moves; a ';' must come between them");
    const std::string value = lower_case(move.simple_text());
    if (stays_idle(value, *side, node)) {
      if (line.depth == 0 && gives_up(value))
        add_tag(record_, "Result", side == Side::first ? "0-1" : "1-0", line_);
      return std::nullopt;
    }
    node.take(move.name);
    const std::string text = at_property(move, [&] { return points_.move_in(value); });
    if (!board_.is_lost() && (board_.state().to_move() != side || !board_.play(text)))
      play_against_our_rules(text, *side, line);
    add_entry({.text = text, .side = *side}, line);
    return side;
  }

  // A word that may be either, as `swap` is, was no move if the same colour plays on.
  bool stays_idle(const std::string& value, Side side, const Node& node) const {
    if (!is_idle(game_, value)) return false;
    if (std::ranges::count(game_.named_moves, value, &KeyValues::value_type::second) == 0)
      return true;
    return !node.children.empty() && next_mover(tree_[node.children.front()]) == side;
  }

  /// SGF lets a colour move twice, play go on after two passes, and other rules allow a long cycle.
  /// The position is then set up anew. A move that is plainly illegal is left for the replay.
  void play_against_our_rules(const std::string& move, Side side, Line& line) {
    const bool is_out_of_turn = board_.state().to_move() != side;
    const bool repeats = !is_out_of_turn && !board_.state().outcome();
    const Stones before_the_last = board_.earlier_stones();
    std::string position;
    try {
      board_.set_up(board_.position_of(board_.stones(), side));
      position = board_.state().standard_text();
    } catch (const InputError& error) {
      if (line.depth == 0) throw Error(line_, error.what());
      return board_.lose_track();
    }
    const Tag* rules = find_tag(record_, "Rules");
    const bool has_other_rules =
        rules != nullptr && lower_case(rules->value) != lower_case(game_.rules);
    const bool is_allowed =
        board_.play(move) && (!repeats || (has_other_rules && board_.stones() != before_the_last));
    if (is_allowed || is_out_of_turn) add_entry({.text = position, .is_setup = true}, line);
    if (!is_allowed) return board_.lose_track();
    if (line.depth > 0) return;
    const std::string& name = start_.game().info().sides[side].name;
    if (is_out_of_turn)
      doubt(fmt::format("{} plays {} out of turn; is a move missing?", name, move));
    if (repeats) doubt(move + " brings back an earlier position, which only other rules allow");
  }

  void doubt(const std::string& text) {
    constexpr std::size_t most = 5;
    if (record_.doubts.size() < most) record_.doubts.push_back({text, line_});
  }

  Tree& tree_;
  const SgfGame& game_;
  const State& start_;
  RecordTree& record_;
  Points points_;
  Board board_;
  std::int64_t line_ = record_.tags.front().line;
  std::size_t notes_ = 0;
  bool has_noted_start_ = false;
};

}  // namespace

bool is_idle(const SgfGame& game, std::string_view value) {
  return gives_up(value) || std::ranges::count(game.idle_moves, value) > 0;
}

void read_moves(Tree& tree, const SgfGame& game, const State& start, RecordTree& record) {
  MoveReader(tree, game, start, record).read();
}

}  // namespace ply::sgf
