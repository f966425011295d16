#include "network/network.hpp"

#include <utility>

#include <plyboard/detail/network_evaluator.hpp>

#include "network/cell_features.hpp"
#include "network/forward.hpp"
#include "network/heads.hpp"

namespace ply {

Layout layout_of(const Inputs& inputs, const ShapeWindows& windows, int width) {
  return {
      .inputs = static_cast<std::size_t>(inputs.features.size),
      .width = static_cast<std::size_t>(width),
      .heads = inputs.heads,
      .move_rows = static_cast<std::size_t>(inputs.has_policy ? MoveRows(inputs.board).count() : 0),
      .shape_rows = windows.rows(),
      .squares_sums = inputs.squares_sums};
}

}  // namespace ply

namespace ply::detail {

namespace {

Forward fastest_forward() {
  static const Forward fastest = forward_passes().front().run;
  return fastest;
}

}  // namespace

Network::Network(Inputs inputs, int width, int scale, std::span<const std::int16_t> values,
                 SearchSettings search)
    : inputs_(std::move(inputs)),
      windows_(windows_of(inputs_)),
      layout_(layout_of(inputs_, windows_, width)),
      scale_(scale),
      search_(std::move(search)),
      values_(values.begin(), values.end()) {
  for (std::size_t pair = 0; pair < layout_.width; ++pair) {
    for (std::size_t unit = 0; unit < Layout::hidden; ++unit) {
      const std::span<const std::int16_t> two = values.subspan(layout_.hidden_row(unit) + 2 * pair);
      paired_.insert(paired_.end(), {two[0], two[1]});
    }
  }
}

Sums::Sums(const Network& network)
    : features(2 * Features::words_for(network.inputs().features.size)) {
  const Layout& layout = network.layout();
  const auto biases = network.values().subspan(layout.sum_biases(), layout.width);
  for (int side = 0; side < 2; ++side) values.insert(values.end(), biases.begin(), biases.end());
  for (const Side side : both_sides)
    std::ranges::copy(network.windows().empty_rows(side), std::back_inserter(shapes[side]));
  changed.resize(64 * features.size() / 2 + listed_at_once);
  shape_changes.resize(shapes.first.size());
  changed_windows.resize(network.windows().parts());
}

NetworkEvaluator::NetworkEvaluator(const Network& network)
    : network_(network),
      reads_view_(network.inputs().reads_view()),
      has_odds_(network.layout().heads == Layout::all_heads),
      words_(Features::words_for(network.inputs().features.size)),
      stack_(2 * words_),
      sums_(std::make_unique<Sums>(network)) {
  if (!network.inputs().has_policy) return;
  policy_ = std::make_unique<Policy>(network);
  known_ends_.reset(network.inputs().board.cells);
}

NetworkEvaluator::~NetworkEvaluator() = default;

void NetworkEvaluator::read_cells_like(const State& like) {
  readable_ = like.ability<ReadableCells>();
  const CellReader* reader = cell_reader_for(network_.inputs(), like);
  if (std::exchange(reader_, reader) != reader)
    cells_ = reader != nullptr ? std::make_unique<CellFeatures>(network_.inputs().view, *reader)
                               : nullptr;
}

std::optional<std::size_t> NetworkEvaluator::place_among(std::span<const FeatureSet> sets) const {
  return network_.inputs().place_among(sets);
}

bool NetworkEvaluator::judges_state(const State& state) const {
  return network_.inputs().judges(state);
}

void NetworkEvaluator::list_state(const State& state) {
  network_.inputs().list(state, {&stack_[top_], 2 * words_});
}

bool NetworkEvaluator::list_cells(PositionBytes position, Side mover) {
  return cells_->update(position, mover, {stack_.data(), 2 * words_});
}

void NetworkEvaluator::list_view(const View& view) {
  network_.inputs().view.list(view, {seen_by(Side::first), seen_by(Side::second)});
}

int NetworkEvaluator::run(Side mover, int unit) {
  // Below what endgame tables promise, in any game's units.
  constexpr std::int64_t limit = 19'000;
  constexpr std::int64_t divisor = std::int64_t{100} * Network::one * Network::one;
  const std::int64_t output = fastest_forward()(network_, *sums_, features().data(), mover);
  return static_cast<int>(std::clamp(output * network_.scale() * unit / divisor, -limit, limit));
}

Odds NetworkEvaluator::odds_of_last_run(Side roller) const {
  return odds_output(network_, *sums_, roller);
}

std::span<const int> NetworkEvaluator::run_policy(Side mover, int last_cell) {
  static_assert(merit_unit == Network::one);
  if (!std::ranges::equal(sums_->features, features()))
    fastest_forward()(network_, *sums_, features().data(), mover);
  return policy_->merits(*sums_, mover, move_ends_, last_cell);
}

}  // namespace ply::detail
