#include "cli/explanation.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/detail/network_evaluator.hpp>

#include "terminal/text_table.hpp"

namespace ply::cli {

Explanation::Explanation(const State& state, const Model& model)
    : mover_(state.game().info().sides[state.to_move()].name) {
  const Game& game = state.game();
  const Weights& weights = model.weights();
  const detail::Network* network = model.network_for(state);
  by_network_ = network != nullptr && network->inputs().judges(state);
  if (!game.has_evaluation() && !by_network_)
    throw InputError("--explain", game.info().name + " has no evaluation");
  std::vector<Tally::Count> counts;
  Tally tally(weights, &counts);
  blend_ = state.count_terms(tally);
  sum_ = tally.sum();
  score_ = by_network_            ? detail::NetworkEvaluator(*network).evaluate(state)
           : game.terms().empty() ? state.evaluate_without_network().value_or(0)
                                  : blend_.score(sum_);
  int first = 0;
  for (const Term& term : game.terms()) {
    const int end = first + static_cast<int>(term.untrained.size());
    Tally part(weights);
    for (const auto& [index, count] : counts) {
      if (index >= first && index < end) part.add(index, count);
    }
    parts_.push_back({term.name, part.sum()});
    first = end;
  }
}

double Explanation::scale() const {
  return static_cast<double>(unscaled(sum_) > 0 ? blend_.scale_ahead : blend_.scale_behind) /
         Blend::full;
}

Json Explanation::as_json() const {
  Json terms = Json::array();
  for (const auto& [name, sum] : parts_)
    terms.push_back(
        {{"name", name}, {"middle", sum.middle()}, {"end", sum.end()}, {"score", unscaled(sum)}});
  return {{"score", score_},
          {"network", by_network_},
          {"phase", static_cast<double>(blend_.phase) / Blend::full},
          {"scale", scale()},
          {"bonus", blend_.bonus},
          {"terms", terms}};
}

std::string Explanation::as_text() const {
  std::string total =
      fmt::format("Evaluation for {}, without search: {}{}\n\n", mover_, Score{score_}.text(),
                  !by_network_     ? ""
                  : parts_.empty() ? ", by the network"
                                   : ", by the network and not these terms");
  if (parts_.empty()) return total;
  terminal::Rows rows{{"term", "middle", "end", "now"}};
  const auto add_row = [&](const std::string& name, Weight sum) {
    rows.push_back(
        {name, Score{sum.middle()}.text(), Score{sum.end()}.text(), Score{unscaled(sum)}.text()});
  };
  for (const auto& [name, sum] : parts_) {
    if (sum != Weight{}) add_row(name, sum);
  }
  add_row("all", sum_);
  return fmt::format(
      "{}\n{}% middlegame, scaled to {:.0f}%{}\n{}", terminal::align_columns(rows, "lr"),
      100 * blend_.phase / Blend::full, 100 * scale(),
      blend_.bonus == 0 ? "" : ", and " + Score{blend_.bonus}.text() + " for a known ending",
      total);
}

}  // namespace ply::cli
