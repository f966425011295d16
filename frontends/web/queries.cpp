#include "web/queries.hpp"

#include <future>

#include <plyboard/detail/tablebases.hpp>

#include "record/file_format.hpp"
#include "web/analysis.hpp"
#include "web/drawing.hpp"
#include "web/record_edits.hpp"
#include "web/search_slots.hpp"
#include "web/setup_queries.hpp"
#include "web/steps.hpp"
#include "web/tree_walk.hpp"

namespace ply::web {

namespace {

Json description_of(const QueryCall& call) {
  const RecordDialect& records = call.game().info().records;
  return {{"game", game_json(call.game())},
          {"extension", records.extension},
          {"player_tags", Json::array({records.player_tags.first, records.player_tags.second})}};
}

Json record_to_download(const QueryCall& call) {
  const std::string format = call.arguments().at("body");
  return write_record(call.record(), call.game(),
                      syntax_for_file(call.game().info(), "game." + format));
}

struct QueryKind {
  Json (*answer)(const QueryCall&);
  bool searches = false;
};

const QueryKind& query_kind(const std::string& name) {
  using Call = const QueryCall&;
  static const std::map<std::string, QueryKind> kinds{
      // About a game.
      {"description", {description_of}},
      {"check tables", {[](Call call) { return Json(call.open_tables()->warnings); }}},
      {"sample", {[](Call call) { return sample_json(call.game()); }}},
      // About a game, with the `body` of a request.
      {"start", {start_json}},
      {"palette", {[](Call call) { return palette_json(call.game(), call.request()); }}},
      {"new record", {new_record}},
      // About a game, with the `path` and `name` of a `file`, or the `spec` of a player.
      {"games of file", {games_of_file}},
      {"check player", {check_player}},
      // About a board, at its last position or at the one that `at` or `ply` names.
      {"position", {[](Call call) { return call.renderer().position_json(call.state()); }}},
      {"moves", {[](Call call) { return call.renderer().position_with_moves(call.state()); }}},
      {"steps", {[](Call call) { return tried_steps_json(call.state(), call.request()); }}},
      {"edit", {edit_record}},
      {"keep review", {keep_review}},
      {"snapshot", {[](Call call) { return changed_board(call, call.record()); }}},
      {"download", {record_to_download}},
      {"rematch",
       {[](Call call) { return Json(write_record(rematch_of(call.record(), call.setup()))); }}},
      {"analysis", {analyse_position, true}},
      {"hint", {find_hint, true}},
      {"judge", {judge_move, true}},
      {"review", {review_moves, true}}};
  return kinds.at(name);
}

}  // namespace

void QueryAnswerer::answer(const Query& query) {
  try {
    const QueryKind& kind = query_kind(query.name);
    const QueryCall call(*this, query);
    // A thread's priority cannot be raised again, so a search gets a thread of its own.
    const auto search = [&] { return lower_thread_priority(), kind.answer(call); };
    Json content = kind.searches ? std::async(std::launch::async, search).get() : kind.answer(call);
    if (kind.searches) send_to_server(server_, SearchEnded{});
    send_to_server(server_, Answer{std::move(content)});
  } catch (...) {
    send_to_server(server_, current_failure(query.game));
  }
}

QueryCall::QueryCall(QueryAnswerer& answerer, const Query& query)
    : answerer_(answerer), query_(query), game_(answerer.registry_.game(query.game)) {
  if (query.record.text.empty()) return;
  Warnings already_given;
  record_ = first_record(query.record.source, query.record.text, game_, already_given);
  played_ = replay_board(record_, game_);
  if (query.arguments.contains("at")) {
    const MoveTree tree(record_);
    played_.state = state_at(
        tree, node_at(tree, query.arguments.at("at").get<std::vector<std::string>>()), setup());
    return;
  }
  if (!query.arguments.contains("ply")) return;
  while (played_.state->history().size() > query.arguments.at("ply").get<std::size_t>())
    played_.state->pop();
}

const Renderer& QueryCall::renderer() const {
  std::string key = query_.game + '\n' + setup().position.value_or("");
  for (const auto& [name, value] : setup().options.values()) key += '\n' + name + '=' + value.text;
  if (!answerer_.renderer_ || answerer_.renderer_key_ != key) {
    answerer_.renderer_.emplace(setup());
    answerer_.renderer_key_ = std::move(key);
  }
  return *answerer_.renderer_;
}

std::unique_ptr<Searcher> QueryCall::make_searcher() const {
  KeyValues options;
  // A board with other options than the tables were made for does without them.
  if (!query_.tablebases.empty() && open_tables()->fit(setup().options))
    options.emplace_back("tablebases", query_.tablebases);
  return answerer_.registry_.create("", game_, options);
}

std::unique_ptr<detail::Tablebases> QueryCall::open_tables() const {
  return game_.tablebases(query_.tablebases);
}

void QueryCall::wait_to_search(Duration expected) const {
  send_to_server(answerer_.server_, WantSearch{.expected = expected});
  if (!answerer_.server_.receive()) throw std::runtime_error("the server has gone");
}

void QueryCall::send_partial(Json content) const {
  send_to_server(answerer_.server_, Answer{std::move(content), true});
}

}  // namespace ply::web
