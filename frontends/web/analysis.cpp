#include "web/analysis.hpp"

#include "play/stored_review.hpp"
#include "search/solve.hpp"
#include "search/stakes_json.hpp"
#include "web/opinions.hpp"

namespace ply::web {

namespace {

using std::chrono::milliseconds;

constexpr milliseconds analysis_time{5000};
constexpr milliseconds hint_time{700};
constexpr milliseconds review_time{300};  // for each of a move's two searches

bool has_stakes(const State& state) { return state.ability<ability::Stakes>() != nullptr; }

/// `searcher` is null while it is still at work on the report.
Json findings_json(const State& position, const SearchReport& report, bool finished,
                   Searcher* searcher = nullptr) {
  StakesAnalysis stakes;
  if (has_stakes(position) && !report.lines.empty()) {
    stakes = searcher != nullptr ? StakesAnalysis::of(position, report, *searcher)
                                 : StakesAnalysis::so_far(position, report);
  }
  Json lines = Json::array();
  for (const Line& line : report.lines) {
    Json json = line_json(position, line);
    if (!stakes.lines.empty())
      json.update(outlook_json<Json>(stakes.lines.at(lines.size()), position));
    lines.push_back(std::move(json));
  }
  return {{"ply", position.history().size()},
          {"position", position.text()},
          {"depth", report.depth},
          {"lines", std::move(lines)},
          {"cube", stake_json<Json>(stakes.stake)},
          {"table", report.table ? Json(name_of(verdict_of(*report.table))) : Json(nullptr)},
          {"done", finished}};
}

SearchLimits review_limits() { return {.nodes = 200'000, .movetime = review_time}; }

}  // namespace

Json analyse_position(const QueryCall& call) {
  const State& state = call.state();
  if (state.outcome() || state.chance_to_move()) return findings_json(state, {}, true);
  const std::unique_ptr<Searcher> searcher = call.make_searcher();
  call.wait_to_search(analysis_time);
  Instant last_shown{};
  const auto show_progress = [&](const SearchReport& so_far) {
    if (so_far.elapsed < milliseconds(20) || since(last_shown) < milliseconds(150)) return;
    last_shown = std::chrono::steady_clock::now();
    call.send_partial(findings_json(state, so_far, false));
  };
  return findings_json(
      state,
      searcher->search(
          state, {.movetime = analysis_time, .lines = has_stakes(state) ? usual_candidates : 3}, {},
          show_progress),
      true, searcher.get());
}

Json find_hint(const QueryCall& call) {
  const std::unique_ptr<Searcher> searcher = call.make_searcher();
  call.wait_to_search(hint_time);
  const SearchReport report =
      searcher->search(call.state(),
                       {.nodes = 1'000'000,
                        .movetime = hint_time,
                        .lines = has_stakes(call.state()) ? usual_candidates : 1},
                       {}, {});
  return findings_json(call.state(), report, true, searcher.get());
}

Json review_moves(const QueryCall& call) {
  const std::unique_ptr<Searcher> searcher = call.make_searcher();
  const Book& book = call.renderer().book();
  call.wait_to_search(2 * review_time);
  const State& game = call.state();
  const std::unique_ptr<State> before = rewound(game);
  std::vector<ReviewedMove> moves;
  Json to_keep = Json::array();
  const auto take = [&](const ReviewedMove& reviewed) {
    play_up_to(reviewed.ply, game, *before);
    moves.push_back(reviewed);
    to_keep.push_back({{"ply", reviewed.ply}, {"text", write_reviewed(reviewed, *before)}});
    if (!reviewed.in_book) call.send_partial(reviewed_json(*before, reviewed));
    call.wait_to_search(2 * review_time);  // at the back of the queue
  };
  review(game, book, *searcher, review_limits(), {}, take);
  return {{"review", review_json(game, moves)}, {"to_keep", std::move(to_keep)}};
}

Json judge_move(const QueryCall& call) {
  const State& state = call.state();
  const Move move = parse_next_move(state, required_field(call.request(), "move").as_text());
  if (state.chance_to_move()) throw InputError("a roll cannot be judged");
  const std::unique_ptr<Searcher> searcher = call.make_searcher();
  call.wait_to_search(2 * review_time);
  return reviewed_json(state, judge(state, move, *searcher, review_limits(), {}));
}

}  // namespace ply::web
