#include "web/tree_json.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "play/clock.hpp"
#include "play/move_notes.hpp"
#include "play/stored_review.hpp"
#include "record/game_record.hpp"
#include "web/opinions.hpp"
#include "web/tree_walk.hpp"

namespace ply::web {

namespace {

/// SGF's triangles, squares, circles, crosses and labels, as in `TR[dd]LB[cc:A][gg:B]`, become
/// rings.
void add_markup(Json& json, std::string_view properties, const View& view) {
  std::string_view name;
  for (const std::string_view part : split(properties, ']')) {
    const std::size_t open = part.find('[');
    if (open == part.npos) continue;
    if (!trim(part.substr(0, open)).empty()) name = trim(part.substr(0, open));
    const std::string_view value = part.substr(open + 1);
    const bool is_mark = name == "TR" || name == "SQ" || name == "CR" || name == "MA";
    const bool names_one_cell = is_mark ? value.size() == 2 : name == "LB" && value.find(':') == 2;
    if (!names_one_cell) continue;
    const auto cell = std::ranges::find_if(view.cells, [value](const Cell& one) {
      return one.x == value[0] - 'a' && one.y == value[1] - 'a';
    });
    if (cell != view.cells.end())
      json["shapes"].push_back('B' + cell->name + std::string(value.substr(2)));
  }
}

/// Lists each node after its parent and its earlier siblings. A tree is sent with every change, so
/// keys that would be empty are left out.
class TreeWriter {
 public:
  TreeWriter(const MoveTree& tree, const GameSetup& setup, PerSide<bool> keeps_secrets)
      : tree_(tree), setup_(setup), keeps_secrets_(keeps_secrets) {}

  Json write() {
    std::unique_ptr<State> start = setup_.start();
    add_notes(nodes_.emplace_back(Json::object()), tree_[MoveTree::root], start.get());
    add_below(MoveTree::root, 0, std::move(start));
    return {{"nodes", std::move(nodes_)}, {"end", end_}};
  }

 private:
  struct Listed {
    std::size_t index;
    std::optional<Move> move;
  };

  /// `state` is null below a move that cannot be played.
  void add_below(int node, std::size_t index, std::unique_ptr<State> state) {
    while (!tree_[node].children.empty()) {
      const std::vector<int>& children = tree_[node].children;
      std::vector<Listed> listed;
      listed.reserve(children.size());
      for (const int child : children) listed.push_back(add_node(child, index, state.get()));
      const auto after = [&](std::size_t which, std::unique_ptr<State> from) {
        return from ? advanced(std::move(from), tree_[children[which]].move, listed[which].move,
                               setup_)
                    : nullptr;
      };
      for (std::size_t other = 1; other < children.size(); ++other)
        add_below(children[other], listed[other].index,
                  after(other, state ? state->clone() : nullptr));
      state = after(0, std::move(state));
      node = children.front();
      index = listed.front().index;
    }
  }

  Listed add_node(int node, std::size_t parent, State* before) {
    const RecordMove& entry = tree_[node].move;
    const std::optional<Move> move = before != nullptr ? move_of(entry, *before) : std::nullopt;
    const std::string shown = move ? before->notate(*move) : entry.is_setup ? "set-up" : entry.text;
    Json& json = nodes_.emplace_back(Json::object());
    json["parent"] = parent;
    json["move"] = shown;
    json["side"] = side_json(entry.side);
    json["number"] = entry.number;
    if (shown != entry.text) json["text"] = entry.text;
    if (move && before->chance_to_move()) json["by_chance"] = true;
    if (!move && !entry.is_setup) json["illegal"] = true;
    add_notes(json, tree_[node], before);
    if (node == tree_.end()) end_ = nodes_.size() - 1;
    return {nodes_.size() - 1, move};
  }

  void add_notes(Json& json, const MoveTree::Node& node, const State* before) const {
    const auto add_text = [&json](const char* key, const std::string& text) {
      if (!text.empty()) json[key] = text;
    };
    const MoveNotes notes(node.move.notes);
    add_text("comment", notes.prose);
    add_text("before", MoveNotes(node.before).prose);
    add_text("after", MoveNotes(node.after).prose);
    add_text("verdict", notes.verdict);
    for (const std::string& glyph : notes.glyphs) {
      if (const auto number = parse_integer(glyph.substr(1))) json["marks"].push_back(*number);
    }
    for (const auto& [name, arguments] : notes.commands) {
      if (name == "sgf" && before != nullptr) add_markup(json, arguments, before->view());
      if (name != "cal" && name != "csl") continue;
      for (const std::string_view shape : split(arguments, ','))
        json["shapes"].push_back(trim(shape));
    }
    if (const auto clock = notes.command("clk");
        const auto left = clock ? parse_time(*clock) : std::nullopt)
      json["clock"] = seconds(*left);
    if (before != nullptr && !keeps_secrets_[node.move.side]) add_opinion(json, notes, *before);
  }

  void add_opinion(Json& json, const MoveNotes& notes, const State& before) const {
    if (const auto eval = parse_eval(notes.command("eval").value_or(""), setup_.info()))
      json["opinion"] = opinion_json(Opinion::of(*eval, Side::first, before));
    if (!notes.score) return;
    json["own_opinion"] =
        opinion_json(Opinion::of(one_ply_on(*notes.score), before.to_move(), before));
    json["own_opinion"]["depth"] = notes.depth;
  }

  const MoveTree& tree_;
  const GameSetup& setup_;
  PerSide<bool> keeps_secrets_;
  Json nodes_ = Json::array();
  std::size_t end_ = 0;
};

}  // namespace

Json tree_json(Record record, const GameSetup& setup, PerSide<bool> keeps_secrets) {
  take_reason(record, setup.info());  // a board shows that by itself
  const MoveTree tree(record);
  return TreeWriter(tree, setup, keeps_secrets).write();
}

}  // namespace ply::web
