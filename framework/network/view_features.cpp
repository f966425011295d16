#include "network/view_features.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

constexpr int positions_surveyed = 20'000;

}  // namespace

ViewFeatures ViewFeatures::seen_in(const GameSetup& game, int positions_wanted) {
  ViewFeatures found;
  Random random(1);
  for (int positions = 0; positions < positions_wanted; ++positions) {
    const std::unique_ptr<State> state = game.start(random.next());
    for (; !state->outcome(); ++positions) {
      // A search evaluates only after a side's move, so dice that are gone by then do not matter.
      const bool decided = !state->chance_to_move();
      state->push(state->random_move(random));
      if (decided) found.take_in(state->view());
    }
  }
  return found;
}

ViewFeatures ViewFeatures::survey(const GameSetup& game) {
  ViewFeatures found = seen_in(game, positions_surveyed);
  std::ranges::sort(found.kinds, {},
                    [](const Kind& kind) { return std::tie(kind.owner, kind.name); });
  if (found.kinds.empty() || found.size() > FeatureSet::largest) {
    throw InputError(fmt::format("the view of {} shows {} to learn from; give it features()",
                                 game.info().name,
                                 found.kinds.empty() ? "no pieces" : "too many kinds of piece"));
  }
  return found;
}

std::optional<std::string> ViewFeatures::renamed_piece(const GameSetup& game) const {
  // Every player asks, so a glance comes first.
  constexpr int glance = 200;
  if (seen_in(game, glance).first_unknown_to(*this) == nullptr) return std::nullopt;
  const ViewFeatures now = seen_in(game, positions_surveyed);
  const Kind* gone = first_unknown_to(now);
  if (gone == nullptr) return std::nullopt;
  return fmt::format(
      "the network was trained on a view with the piece {}, and this one has {} instead",
      quote(gone->name), quote(now.first_unknown_to(*this)->name));
}

const ViewFeatures::Kind* ViewFeatures::first_unknown_to(const ViewFeatures& other) const {
  const auto unknown = std::ranges::find_if(kinds, [&](const Kind& own) {
    return std::ranges::none_of(other.kinds, [&](const Kind& known) {
      return known.owner == own.owner && known.name == own.name;
    });
  });
  return unknown != kinds.end() ? &*unknown : nullptr;
}

void ViewFeatures::take_in(const View& view) {
  cells = std::max(cells, static_cast<int>(view.cells.size()));
  dice = std::max(dice, static_cast<int>(view.dice.size()));
  for (const int face : view.dice) faces = std::max(faces, std::min(face, tallest));
  for (const Cell& cell : view.cells) {
    if (!cell.piece) continue;
    auto kind = std::ranges::find_if(kinds, [&](const Kind& known) {
      return known.owner == cell.piece->owner && known.name == cell.piece->kind;
    });
    if (kind == kinds.end()) kind = kinds.insert(kind, {cell.piece->owner, cell.piece->kind});
    kind->heights = std::clamp(cell.count, kind->heights, tallest);
  }
}

int ViewFeatures::per_cell() const {
  int slots = 0;
  for (const Kind& kind : kinds) slots += kind.heights;
  return slots;
}

std::int64_t ViewFeatures::size() const {
  return 2 * (std::int64_t{cells} * per_cell() + std::int64_t{dice} * faces);
}

ViewFeatures::Slots ViewFeatures::slots_of(std::optional<Side> owner, std::string_view kind,
                                           int count) const {
  int first = 0;
  for (const Kind& known : kinds) {
    if (known.owner == owner && known.name == kind)
      return {first, std::clamp(count, 0, known.heights)};
    first += known.heights;
  }
  return {};
}

void ViewFeatures::list(const View& view, PerSide<Features> seen_by) const {
  const int slots = per_cell();
  const int half = cells * slots + dice * faces;
  const auto add = [&](int first, int count) {
    const std::uint64_t bits = (std::uint64_t{1} << count) - 1;
    seen_by.first.add_bits(first, bits);
    seen_by.second.add_bits(half + first, bits);
  };
  for (int index = 0; index < std::min<std::ptrdiff_t>(cells, std::ssize(view.cells)); ++index) {
    const Cell& cell = view.cells[index];
    if (!cell.piece) continue;
    const auto [first, count] = slots_of(cell.piece->owner, cell.piece->kind, cell.count);
    if (count > 0) add(index * slots + first, count);
  }
  for (int die = 0; die < std::min<std::ptrdiff_t>(dice, std::ssize(view.dice)); ++die) {
    const int face = view.dice[die];
    if (face >= 1 && face <= faces) add(cells * slots + die * faces + face - 1, 1);
  }
}

Symmetry ViewFeatures::from_cells(const Symmetry& of_cells) const {
  const int slots = per_cell();
  Symmetry all(size());
  std::iota(all.begin(), all.end(), 0);
  for (const int half : {0, static_cast<int>(size() / 2)}) {
    for (int feature = 0; feature < cells * slots; ++feature)
      all[half + feature] = half + of_cells.at(feature / slots) * slots + feature % slots;
  }
  return all;
}

}  // namespace ply
