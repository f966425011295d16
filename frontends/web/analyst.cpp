#include "web/analyst.hpp"

#include "base/either_stop.hpp"

namespace ply::web {

namespace {

void forget_review(BoardState& board) { board.review = nullptr; }

}  // namespace

void Analyst::analyse(GameVersion game, Query query, const std::string& tab) {
  const auto found = [this, tab](const Json& findings, bool /*last*/, Stop stop) {
    feed_.announce(EventType::analysis, findings, stop, tab);
  };
  const auto failed = [found, ply = query.arguments.at("ply").get<std::int64_t>()](
                          const std::string& cause, Stop stop) {
    found({{"ply", ply},
           {"position", ""},
           {"depth", 0},
           {"lines", Json::array()},
           {"done", true},
           {"error", cause}},
          true, stop);
  };
  constexpr std::size_t most_tabs = 8;
  stop_analysing(tab);
  if (analyses_.size() == most_tabs) analyses_.pop_front();
  analyses_.emplace_back(tab, start(std::move(game), std::move(query), {found, failed}));
}

void Analyst::stop_analysing(const std::string& tab) {
  analyses_.remove_if([&tab](const auto& analysis) { return analysis.first == tab; });
}

void Analyst::hint(GameVersion game, Query query) {
  const auto found = [this](const Json& findings, bool /*last*/, Stop stop) {
    feed_.announce(EventType::hint, findings, stop);
  };
  hint_ = {};
  hint_ = start(std::move(game), std::move(query), {found});
}

void Analyst::review(GameVersion game, Query query, std::function<void(Json to_keep, Stop)> keep) {
  const auto found = [this, keep = std::move(keep)](Json findings, bool last, Stop stop) {
    if (!last) {
      return feed_.change(
          [&](BoardState& board) { board.review["moves"].push_back(std::move(findings)); }, stop);
    }
    try {
      keep(findings.at("to_keep"), stop);
    } catch (const std::exception& error) {
      feed_.announce(EventType::remark, std::string("The review is not saved: ") + error.what(),
                     stop);
    }
    feed_.change([&](BoardState& board) { board.review = findings.at("review"); }, stop);
  };
  const auto failed = [this](const std::string& /*cause*/, Stop stop) {
    feed_.change(forget_review, stop);
  };
  review_ = {};
  feed_.change(
      [](BoardState& board) { board.review = {{"moves", Json::array()}, {"done", false}}; });
  review_ = start(std::move(game), std::move(query), {found, failed});
}

void Analyst::stop_all() {
  analyses_.clear();
  for (std::jthread* search : {&hint_, &review_}) *search = {};
  if (feed_.look([](const BoardState& board) { return !board.review.is_null(); }))
    feed_.change(forget_review);
}

std::jthread Analyst::start(GameVersion game, Query query, Handlers handlers) {
  return std::jthread([this, game = std::move(game), query = std::move(query),
                       on = std::move(handlers)](Stop cancelled) {
    const EitherStop either(cancelled, closing_);
    const std::stop_token stop = either.token();
    try {
      const auto found_so_far = [&](Json findings) { on.found(std::move(findings), false, stop); };
      on.found(queries_.ask(game, query, stop, found_so_far), true, stop);
    } catch (const std::exception& error) {
      if (on.failed) on.failed(error.what(), stop);
      feed_.announce(EventType::remark, std::string("The search failed: ") + error.what(), stop);
    }
  });
}

}  // namespace ply::web
