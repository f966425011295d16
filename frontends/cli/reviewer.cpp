#include "cli/reviewer.hpp"

#include <fmt/format.h>
#include <plyboard/abilities/stakes.hpp>

#include "base/phrases.hpp"
#include "cli/search_arguments.hpp"
#include "play/performance.hpp"
#include "search/levels.hpp"
#include "search/shown_score.hpp"

namespace ply::cli {

namespace {

std::string tally(const Json& marked, const std::string& side, std::optional<double> accuracy) {
  const auto count = [&](std::string_view judgement) {
    return counted(std::ranges::count_if(marked,
                                         [&](const Json& move) {
                                           return move["side"] == side &&
                                                  move["judgement"] == judgement;
                                         }),
                   judgement);
  };
  return fmt::format("  {}: {}, {}, {}{}\n", side, count("inaccuracy"), count("mistake"),
                     count("blunder"),
                     accuracy ? fmt::format("; {:.0f}% accuracy", *accuracy) : "");
}

}  // namespace

Reviewer::Reviewer(const Invocation& call) : call_(call), limits_(limits_from(call.options)) {
  // The time is for a searcher whose every node is a whole game.
  if (!limits_.depth && !limits_.nodes && !limits_.movetime)
    limits_ = {.nodes = 200'000, .movetime = std::chrono::seconds(1)};
}

std::optional<ReviewFindings> Reviewer::review_game(FileGame& game) {
  const State& end = *game.played->state;
  const GameInfo& info = end.game().info();
  std::unique_ptr<Searcher>& searcher = searchers_[&end.game()];
  if (!searcher) searcher = searcher_from(call_, end.game());

  ReviewFindings findings;
  std::vector<ReviewedMove> all;
  terminal::Output progress(stderr);
  const std::unique_ptr<State> before = rewound(end);
  const auto take_note = [&](const ReviewedMove& reviewed) {
    progress.show_status(
        fmt::format("Reviewing ply {} of {}", reviewed.ply + 1, end.history().size()));
    all.push_back(reviewed);
    if (reviewed.judgement == Judgement::sound) return;
    play_up_to(reviewed.ply, end, *before);
    RecordMove& entry = game.record.moves[reviewed.ply];
    annotate(entry, *before, reviewed);
    const std::vector<std::string> better = notate_line(*before, reviewed.best.moves);
    findings.marked.push_back({{"ply", reviewed.ply + 1},
                               {"side", info.sides[entry.side].name},
                               {"move", before->notate(end.history()[reviewed.ply])},
                               {"judgement", name_of(reviewed.judgement)},
                               {"score", reviewed.score.hundredths},
                               {"best_score", reviewed.best.score.hundredths},
                               {"better", better}});
    findings.text += fmt::format("  {}{} {}: {} ({}); {} was best ({})\n", entry.number,
                                 entry.side == Side::first ? "." : "...", entry.text,
                                 name_of(reviewed.judgement), shown_score(reviewed.score, info),
                                 better.front(), shown_score(reviewed.best.score, info));
  };
  const bool whole = review(end, *open_book("default", game.played->setup), *searcher, limits_,
                            stop_.token(), take_note);
  progress.clear_status();
  if (!whole) return std::nullopt;
  const ReviewSummary summary = summarise_review(end, all);
  std::optional<PerSide<Performance>> performance;
  if (end.ability<ability::Stakes>() != nullptr)
    performance = Performance::of(end, all, weights_from(call_));
  for (const Side side : both_sides) {
    findings.text += tally(findings.marked, info.sides[side].name, summary.accuracy[side]);
    if (performance) {
      findings.text += fmt::format("    {}\n", (*performance)[side].text(end.game()));
      findings.performance.push_back((*performance)[side].json<Json>());
    }
    findings.accuracy.push_back(or_null(summary.accuracy[side]));
  }
  for (const Opinion& opinion : summary.after_plies) {
    findings.scores.push_back({{"ply", findings.scores.size() + 1},
                               {"score", opinion.score.hundredths},
                               {"mate", or_null(opinion.score.mate)},
                               {"advantage", opinion.advantage}});
  }
  return findings;
}

}  // namespace ply::cli
