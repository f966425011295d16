#include "search/deepening.hpp"

#include <algorithm>

#include <plyboard/detail/evaluation.hpp>

namespace ply::detail {

namespace {

Score score_of(const RootMove& move, const SearchParams& params) {
  return toolkit::score_of(
      is_decisive(move.value) ? move.value : in_hundredths(move.value - move.bias, params.unit));
}

}  // namespace

Deepening::Deepening(TreeSearch& tree, SearchControl& control, const SearchLimits& limits,
                     const SearchParams& params, std::vector<RootMove> moves)
    : tree_(tree),
      control_(control),
      limits_(limits),
      params_(params),
      moves_(std::move(moves)),
      candidates_(moves_.size()),
      last_values_(std::clamp<std::size_t>(limits.lines, 1, moves_.size())),
      report_{.lines = {{.moves = {moves_.front().move}}}} {
  tree_.meter.start(control);
}

SearchReport Deepening::run(const SearchProgress& progress) {
  for (int depth = 1; depth <= last_depth(); ++depth) {
    const Value value_before = last_values_.front();
    if (!iterate(depth, progress) || past_soft_nodes() ||
        control_.past_soft_limit(time_factor(depth, value_before)))
      break;
  }
  return current_report();
}

void Deepening::help(int first_depth) {
  for (int depth = first_depth; depth <= last_depth() && iterate(depth, {});) ++depth;
  tree_.meter.flush();
}

int Deepening::last_depth() const {
  return std::clamp(limits_.depth.value_or(max_depth), 1, max_depth);
}

// False if it was stopped, or if a deeper one could learn no more.
bool Deepening::iterate(int depth, const SearchProgress& progress) {
  const std::uint64_t open_ends_before = tree_.open_ends;
  const Move best_before = moves_.front().move;
  if (!(params_.filter_moves > 0 ? search_candidates(depth) : search_depth(depth))) {
    avoid_proven_loss();
    return false;
  }
  steady_iterations_ = moves_.front().move == best_before ? steady_iterations_ + 1 : 0;
  report_.depth = depth;
  control_.have_move();
  if (progress) progress(current_report());
  const bool tree_exhausted = tree_.open_ends == open_ends_before;
  return !tree_exhausted && !has_proved_enough(depth);
}

bool Deepening::search_depth(int depth) {
  for (std::size_t index = 0; index < last_values_.size(); ++index) {
    if (!search_line(index, depth)) return false;
    // A later line can come out better than an earlier one, as the table learns in between.
    const auto line = moves_.begin() + static_cast<std::ptrdiff_t>(index);
    const auto merit = [](const RootMove& move) { return std::pair(move.rank, move.value); };
    const auto place =
        std::ranges::upper_bound(moves_.begin(), line, merit(*line), std::greater{}, merit);
    std::rotate(place, line, line + 1);
  }
  for (std::size_t index = 0; index < last_values_.size(); ++index) {
    last_values_[index] = moves_[index].value;
  }
  publish_lines();
  return true;
}

// The move filter needs each candidate's own value, and not only the knowledge that it is worse.
bool Deepening::search_candidates(int depth) {
  const std::span<RootMove> candidates = std::span(moves_).first(candidates_);
  std::size_t searched = 0;
  for (; searched < candidates.size(); ++searched) {
    RootMove trial = candidates[searched];
    tree_.search_root({&trial, 1}, depth, {});
    if (tree_.meter.stopped()) break;
    candidates[searched] = std::move(trial);
  }
  if (searched < last_values_.size()) return false;
  std::ranges::stable_sort(candidates.first(searched), std::greater{}, &RootMove::value);
  for (std::size_t index = 0; index < last_values_.size(); ++index)
    last_values_[index] = moves_[index].value;
  publish_lines();
  if (searched < candidates.size()) return false;

  const int halvings = std::min(depth - 1, 16);
  const auto close = std::ranges::count_if(candidates, [&](const RootMove& move) {
    return move.value >= moves_.front().value - (params_.filter_margin >> halvings);
  });
  const std::size_t most = std::max(params_.filter_moves >> halvings, 2);
  candidates_ = std::max(std::min<std::size_t>(close, most), last_values_.size());
  return true;
}

// Finds the best of the moves from `index` on that share its rank, in a window that widens until
// the value fits.
bool Deepening::search_line(std::size_t index, int depth) {
  const std::span<RootMove> rest = std::span(moves_).subspan(index);
  const std::span<RootMove> candidates =
      rest.first(std::ranges::count(rest, rest.front().rank, &RootMove::rank));
  Window window = aspiration(index, depth);
  int tried_depth = depth;
  for (int step = params_.aspiration_window;;
       step = std::max(step + 1, step * params_.aspiration_growth / 100)) {
    for (RootMove& candidate : candidates) candidate.value = -infinite_value;
    const Value value = tree_.search_root(candidates, tried_depth, window);
    const auto best = std::ranges::max_element(candidates, {}, &RootMove::value);
    std::rotate(candidates.begin(), best, best + 1);
    // A move that proves best in part of an iteration is worth more than the last whole one's.
    if (last_values_.size() == 1 && moves_.front().value != -infinite_value) {
      publish_lines();
      report_.lines.front().at_least = moves_.front().value >= window.beta;
    }
    if (tree_.meter.stopped()) return false;
    if (window.contains(value)) return true;
    if (value <= window.alpha) {
      window.alpha = std::max(value - step, -infinite_value);
      tried_depth = depth;
    } else {
      // A move that is better than expected need not be seen as deep to be played.
      if (params_.reduction_scale > 0 && !limits_.depth)
        tried_depth = std::max({tried_depth - 1, depth - 3, 1});
      window.beta = std::min(value + step, infinite_value);
    }
  }
}

// An iteration that is cut short may have refuted the best move before it came to any other.
void Deepening::avoid_proven_loss() {
  if (last_values_.size() > 1 || !moves_.front().is_lost || is_decisive(last_values_.front()))
    return;
  const auto open = std::ranges::find_if(moves_, [this](const RootMove& move) {
    return !move.is_lost && move.rank == moves_.front().rank;
  });
  if (open == moves_.end()) return;
  // The last whole iteration has shown only that it is no better than this.
  const RootMove guess{.value = last_values_.front(), .bias = moves_.front().bias};
  report_.lines = {{score_of(guess, params_), {open->move}}};
}

Window Deepening::aspiration(std::size_t index, int depth) const {
  const Value last = last_values_[index];
  if (depth < params_.aspiration_depth || is_decisive(last)) return {};
  return {last - params_.aspiration_window, last + params_.aspiration_window};
}

// A depth that was asked for is always reached.
bool Deepening::has_proved_enough(int depth) const {
  if (limits_.clock && moves_.size() == 1) return true;
  if (limits_.depth) return false;
  constexpr int depth_for_a_fair_score = 2;
  if (params_.filter_moves > 0 && candidates_ == 1 && depth >= depth_for_a_fair_score) return true;
  const int plies_to_be_sure =
      params_.reduction_scale > 0 ? 2 : 1;  // that no faster mate was reduced away
  return std::ranges::all_of(report_.lines, [&](const Line& line) {
    return line.score.mate && std::abs(*line.score.mate) * plies_to_be_sure <= depth;
  });
}

bool Deepening::past_soft_nodes() {
  if (!limits_.nodes || params_.nodes_soft == 100) return false;
  tree_.meter.flush();
  return static_cast<double>(control_.nodes()) >=
         static_cast<double>(*limits_.nodes) * params_.nodes_soft / 100;
}

// A best move that keeps changing, is losing value, or has rivals that are hard to refute, is
// worth more time.
double Deepening::time_factor(int depth, Value value_before) const {
  if (depth < params_.time_depth) return 1;
  const double share =
      static_cast<double>(moves_.front().nodes) / static_cast<double>(tree_.meter.nodes());
  const double fall = static_cast<double>(value_before - last_values_.front()) / params_.unit;
  const int steady = std::min(steady_iterations_, params_.time_steady_iterations);
  const double for_nodes =
      (params_.time_nodes_base / 100.0 - share) * params_.time_nodes_scale / 100;
  const double for_steadiness =
      std::max(params_.time_steady_base - params_.time_steady_step * steady, 10) / 100.0;
  const double for_fall = std::clamp<double>(100 + params_.time_fall_scale * fall,
                                             params_.time_fall_least, params_.time_fall_most) /
                          100;
  return for_nodes * for_steadiness * for_fall;
}

void Deepening::publish_lines() {
  report_.lines.resize(last_values_.size());
  for (std::size_t index = 0; index < last_values_.size(); ++index) {
    const RootMove& move = moves_[index];
    Line& line = report_.lines[index];
    line = {score_of(move, params_), std::move(line.moves)};  // for its storage
    line.moves = move.line;
    if (!line.score.mate)
      line.fraction = 100.0 * (move.value - move.bias) / params_.unit - line.score.hundredths;
  }
}

const SearchReport& Deepening::current_report() {
  tree_.meter.flush();
  report_.nodes = control_.nodes();
  report_.elapsed = control_.elapsed();
  report_.selective_depth = tree_.selective_depth;
  report_.table_hits = tree_.table_hits;
  return report_;
}

}  // namespace ply::detail
