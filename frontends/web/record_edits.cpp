#include "web/record_edits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "play/move_notes.hpp"
#include "play/stored_review.hpp"
#include "record/game_record.hpp"
#include "web/board_json.hpp"
#include "web/tree_walk.hpp"

namespace ply::web {

namespace {

/// One change to a record, at the node that a request names.
class RecordEdit {
 public:
  RecordEdit(const QueryCall& call, const Setting& request)
      : setup_(call.setup()),
        request_(request),
        record_(call.record()),
        reason_(take_reason(record_, setup_.info())),
        tree_(record_),
        old_end_(tree_.end()),
        node_(node_at(tree_, list_of_texts(required_field(request, "at")))) {}

  void play() {
    const std::unique_ptr<State> state = state_at(tree_, node_, setup_);
    const Move move = requested_move(*state);
    const RecordMove& last = tree_[node_].move;
    const MoveNumber count = next_number(*state, {last.number, last.side});
    const bool goes_on = node_ == old_end_ && (record_.result == "*" || node_ == MoveTree::root);
    node_ = tree_.add(
        node_, {.text = recorded_move(*state, move), .side = count.side, .number = count.number});
    if (!goes_on) return;
    tree_.put_first(node_);
    tree_.set_end(node_);
  }

  /// The variation that the node is in changes places with the line that it branches from.
  void promote() {
    if (tree_.is_in_game(node_)) throw InputError("that move is already in the main line");
    int first = node_;
    const auto continues = [this](int node) {
      const int parent = tree_[node].parent;
      return parent != old_end_ && tree_[parent].children.front() == node;
    };
    while (continues(first)) first = tree_[first].parent;
    tree_.put_first(first);
    if (tree_.is_in_game(tree_[first].parent)) tree_.set_end(tree_.tip_of(first));
  }

  void remove() {
    if (node_ == MoveTree::root) throw InputError("the start cannot be deleted");
    tree_.remove(node_);
    node_ = tree_[node_].parent;
    if (tree_.end() != old_end_) tree_.set_end(tree_.tip_of(node_));
  }

  void annotate() {
    MoveTree::Node& node = tree_[node_];
    if (const Setting* text = request_.find("comment")) set_prose(node.move.notes, text->as_text());
    if (node_ == MoveTree::root) return;
    if (const Setting* text = request_.find("before")) set_prose(node.before, text->as_text());
    if (const Setting* text = request_.find("after")) set_prose(node.after, text->as_text());
    if (const Setting* marks = request_.find("marks")) set_marks(node.move.notes, *marks);
  }

  bool changes_game() const { return tree_.end() != old_end_; }
  std::vector<std::string> at() const { return moves_to(tree_, node_); }

  Record finish() {
    if (changes_game()) return finish_another_game();
    tree_.write_to(record_);
    if (reason_) record_.last_notes().push_back(*reason_);
    return std::move(record_);
  }

 private:
  Move requested_move(const State& state) const {
    if (request_.find("move") != nullptr || !state.chance_to_move() || state.outcome())
      return parse_next_move(state, required_field(request_, "move").as_text());
    Random dice(fresh_seed());
    return state.random_move(dice);
  }

  static void set_marks(std::vector<Note>& notes, const Setting& marks) {
    constexpr int last_glyph = 255;
    list_of_texts(marks);
    std::erase_if(notes, [](const Note& note) { return note.kind == Note::Kind::glyph; });
    auto place = notes.begin();
    for (const Setting& mark : marks.children)
      place = notes.insert(
                  place, {Note::Kind::glyph, fmt::format("${}", whole_number(mark, last_glyph))}) +
              1;
  }

  // The old result belongs to the old last move, and stays with it as a comment.
  Record finish_another_game() {
    if (record_.result == "*" && !is_study(record_))
      throw InputError(
          "the game is being played, so its own moves change only by a move or an undo");
    for (const int node : tree_.path_to(tree_.end())) {
      if (tree_[node].move.is_setup)
        throw InputError("a line that sets up a position cannot become the main line");
    }
    const std::unique_ptr<State> end = state_at(tree_, tree_.end(), setup_);
    if (record_.result != "*")
      tree_[old_end_].move.notes.push_back(
          reason_.value_or(Note{.text = "Result " + record_.result}));
    withdraw_result(record_, setup_.info());
    make_study(record_);
    tree_.write_to(record_);
    if (const GameResult result = GameResult::of_match(*end); result.finished())
      conclude(record_, setup_.info(), result);
    return std::move(record_);
  }

  const GameSetup& setup_;
  const Setting& request_;
  Record record_;
  std::optional<Note> reason_;
  MoveTree tree_;
  int old_end_;
  int node_;
};

}  // namespace

// It is read back, so that what is shown is what would be opened again.
Json changed_board(const QueryCall& call, const Record& record) {
  Warnings already_given;
  Record read = first_record("the record", write_record(record), call.game(), already_given);
  const Replay played = replay_board(read, call.game());
  return {{"board",
           pack_snapshot(board_from(std::move(read), *played.state, call.renderer()).snapshot())}};
}

Json edit_record(const QueryCall& call) {
  using Action = void (RecordEdit::*)();
  static const std::map<std::string, Action> actions{{"play", &RecordEdit::play},
                                                     {"promote", &RecordEdit::promote},
                                                     {"delete", &RecordEdit::remove},
                                                     {"annotate", &RecordEdit::annotate}};
  const Setting request = call.request();
  RecordEdit edit(call, request);
  (edit.*actions.at(call.arguments().at("action")))();
  const std::vector<std::string> at = edit.at();
  const bool the_game_changed = edit.changes_game();
  const Record record = edit.finish();
  Json answer = changed_board(call, record);
  answer["at"] = at;
  answer["the_game_changed"] = the_game_changed;
  if (call.arguments().at("action") != "play") return answer;
  const MoveTree tree(record);
  answer["position"] =
      call.renderer().position_with_moves(*state_at(tree, node_at(tree, at), call.setup()));
  return answer;
}

Json keep_review(const QueryCall& call) {
  const State& game = call.state();
  const std::unique_ptr<State> before = rewound(game);
  std::vector<ReviewedMove> moves;
  for (const Json& found : call.arguments().at("to_keep")) {
    play_up_to(found.at("ply").get<std::size_t>(), game, *before);
    if (const auto reviewed = read_reviewed(found.at("text").get<std::string>(), *before))
      moves.push_back(*reviewed);
  }
  Record record = call.record();
  store_review(record, game, moves);
  return changed_board(call, record);
}

}  // namespace ply::web
