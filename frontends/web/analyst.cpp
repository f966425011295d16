#include "web/analyst.hpp"

#include <algorithm>

#include "play/review.hpp"
#include "web/drawing.hpp"

namespace ply::web {

namespace {

using std::chrono::milliseconds;

/// For the side that opens, so that a bar or a graph does not swing with the turn.
Json opinion_json(Score score, const State& position) {
  if (position.to_move() == Side::second) {
    score.hundredths = -score.hundredths;
    if (score.mate) score.mate = -*score.mate;
  }
  return {{"score", score.text()},
          {"advantage", std::clamp(expectation(score, position), -1.0, 1.0)}};
}

Json line_json(const State& position, const Line& line) {
  constexpr std::size_t plies_shown = 12;
  Json found = move_json(position, line.moves.front());
  found.update(opinion_json(line.score, position));
  found["pv"] =
      notate_line(position, MoveSpan(line.moves).first(std::min(plies_shown, line.moves.size())));
  return found;
}

Json findings_json(const State& position, const SearchReport& report, bool finished) {
  Json lines = Json::array();
  for (const Line& line : report.lines) lines.push_back(line_json(position, line));
  return {{"ply", position.history().size()},
          {"position", position.text()},
          {"depth", report.depth},
          {"lines", std::move(lines)},
          {"done", finished}};
}

Json reviewed_json(const Scene& scene, const ReviewedMove& reviewed) {
  const std::unique_ptr<State> before = scene.state_at(static_cast<std::int64_t>(reviewed.ply));
  Json found = opinion_json(reviewed.score, *before);
  found.update({{"ply", reviewed.ply + 1},
                {"judgement", name_of(reviewed.judgement)},
                {"best", line_json(*before, reviewed.best)}});
  return found;
}

}  // namespace

void Analyst::analyse(std::unique_ptr<State> position) {
  start(analysis_, [this, state = std::shared_ptr(std::move(position))](
                       Searcher& searcher, const std::stop_token& stop) {
    if (state->outcome() || state->chance_to_move())
      return stage_.announce("analysis", findings_json(*state, {}, true));
    const SearchSlots::Slot slot(services_.searches, stop);
    Instant last_shown{};
    const SearchReport report = searcher.search(
        *state, {.movetime = milliseconds(5000), .lines = 3}, stop,
        [&](const SearchReport& so_far) {
          if (so_far.elapsed < milliseconds(20) || since(last_shown) < milliseconds(150)) return;
          last_shown = std::chrono::steady_clock::now();
          stage_.announce("analysis", findings_json(*state, so_far, false));
        });
    if (!stop.stop_requested()) stage_.announce("analysis", findings_json(*state, report, true));
  });
}

void Analyst::hint(std::unique_ptr<State> position) {
  start(hint_, [this, state = std::shared_ptr(std::move(position))](Searcher& searcher,
                                                                    const std::stop_token& stop) {
    const SearchSlots::Slot slot(services_.searches, stop);
    const SearchReport report =
        searcher.search(*state, {.nodes = 1'000'000, .movetime = milliseconds(700)}, stop, {});
    if (!stop.stop_requested()) stage_.announce("hint", findings_json(*state, report, true));
  });
}

void Analyst::review_game() {
  review_ = {};
  stage_.change([](Scene& scene) { scene.review = {{"moves", Json::array()}, {"done", false}}; });
  start(review_, [this](Searcher& searcher, const std::stop_token& stop) {
    const std::unique_ptr<State> game =
        stage_.look([](const Scene& scene) { return scene.state->clone(); });
    const Book& book = *stage_.look([](const Scene& scene) { return scene.book.get(); });
    std::optional<SearchSlots::Slot> slot(std::in_place, services_.searches, stop);
    const auto take_note = [&](const ReviewedMove& reviewed) {
      stage_.change(
          [&](Scene& scene) { scene.review["moves"].push_back(reviewed_json(scene, reviewed)); });
      slot.emplace(services_.searches, stop);  // to the back of the queue
    };
    if (review(*game, book, searcher, {.nodes = 200'000, .movetime = milliseconds(300)}, stop,
               take_note))
      stage_.change([](Scene& scene) { scene.review["done"] = true; });
  });
}

void Analyst::stop_all() {
  for (std::jthread* job : {&analysis_, &hint_, &review_}) *job = {};
  if (stage_.look([](const Scene& scene) { return !scene.review.is_null(); }))
    stage_.change([](Scene& scene) { scene.review = nullptr; });
}

void Analyst::start(std::jthread& job, Work work) {
  job = {};
  job = std::jthread([this, work = std::move(work)](const std::stop_token& stop) {
    lower_thread_priority();
    try {
      const Game& game = *stage_.look([](const Scene& scene) { return scene.setup.game; });
      work(*services_.registry.create("", game, {}), stop);
    } catch (const std::exception& error) {
      stage_.announce("remark", std::string("The search failed: ") + error.what());
    }
  });
}

}  // namespace ply::web
