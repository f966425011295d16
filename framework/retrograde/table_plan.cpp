#include "retrograde/table_plan.hpp"

#include <chrono>

#include <fmt/format.h>

#include "base/phrases.hpp"
#include "retrograde/components.hpp"
#include "retrograde/move_graph.hpp"
#include "retrograde/samples.hpp"
#include "tables/fingerprint.hpp"

namespace ply {

namespace {

constexpr std::size_t most_tables = 20'000;

int pieces_of_side(const TableScheme& scheme, const Material& material, Side side) {
  int count = 0;
  for (int kind = 0; kind < std::ssize(scheme.pieces().kinds); ++kind) {
    const int group = Material::group_of(kind, side);
    if (!scheme.pieces().kinds[kind].is_neutral)
      count += material.on_board[group] + material.in_hand[group];
  }
  return count;
}

/// Calls `visit` for each way to share out `left` more pieces among the groups from `group` on.
template <class Visit>
void share_out_pieces(const TablePieces& pieces, Material& material, int group, int left,
                      const Visit& visit) {
  if (group == 2 * std::ssize(pieces.kinds)) return left == 0 ? visit() : void();
  const TableKind& kind = pieces.kinds[Material::kind_of(group)];
  const bool is_unused = kind.is_neutral && Material::owner_of(group) == Side::second;
  for (int count = is_unused ? 0 : kind.least; count <= std::min(is_unused ? 0 : kind.most, left);
       ++count) {
    material.on_board[group] = count;
    share_out_pieces(pieces, material, group + 1, left - count, visit);
  }
}

[[noreturn]] void refuse_too_many_tables() {
  throw InputError(fmt::format("that would be more than {} tables; try fewer pieces", most_tables));
}

}  // namespace

std::string bytes_in_words(double bytes) {
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (bytes /= 1024; bytes >= 1000 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, bytes < 10 ? 1 : 0, units.at(unit));
}

TablePlan::TablePlan(TableRequest request, double memory)
    : request_(std::move(request)), memory_(memory), rules_(table_rules_of(request_.game)) {
  scheme_.emplace(rules_->pieces(), false);
  const std::vector<Material> materials = materials_with_empty_hands();
  scheme_.emplace(rules_->pieces(), are_sides_alike(materials));
  for (const Material& material : materials) {
    if (scheme_->swaps_sides() && material.mover == Side::second) continue;
    if (sample_positions(*rules_, TableIndex(*scheme_, material), 1, {}).in_play == 0) continue;
    add(material);
    survey_new_tables();
  }
  if (tables_.empty()) {
    throw InputError(fmt::format("no game of {} goes on with only {}; try more",
                                 request_.game.info().name, counted(request_.pieces, "piece")));
  }
}

std::vector<Material> TablePlan::materials_with_empty_hands() const {
  std::vector<Material> materials;
  Material material;
  for (int pieces = 0; pieces <= std::min(request_.pieces, scheme_->pieces().cells); ++pieces) {
    share_out_pieces(scheme_->pieces(), material, 0, pieces, [&] {
      for (const Side side : both_sides) {
        if (pieces_of_side(*scheme_, material, side) > request_.per_side) return;
      }
      require_room(material);
      if (materials.size() > 2 * most_tables) refuse_too_many_tables();
      for (const Side mover : both_sides) materials.emplace_back(material).mover = mover;
    });
  }
  return materials;
}

void TablePlan::require_room(const Material& material) const {
  const double entries = TableIndex::rough_size(*scheme_, material);
  if (entries * sizeof(TableValue) <= memory_ && entries <= TableIndex::largest) return;
  throw InputError(fmt::format(
      "the table {}, of {}, needs over {} of memory, and {} is to be had; try fewer pieces",
      scheme_->name_of(material), counted(material.pieces(), "piece"),
      bytes_in_words(entries * sizeof(TableValue)), bytes_in_words(memory_)));
}

// The board kit knows only how the sides face each other, and a rule may still favour one.
bool TablePlan::are_sides_alike(std::span<const Material> materials) const {
  constexpr int samples = 60;
  const TableScheme& scheme = *scheme_;
  const auto swapped = [&](const Placement& one) { return scheme.with_sides_swapped(one); };
  bool are_alike = !scheme.pieces().for_other_side.empty();
  detail::Expansion other;
  for (auto material = materials.begin(); are_alike && material != materials.end(); ++material) {
    sample_positions(
        *rules_, TableIndex(scheme, *material), samples, [&](const detail::Expansion& own) {
          are_alike = are_alike && rules_->expand(swapped(own.nodes.front().placement), other) &&
                      digest_of(other) == digest_of(own, swapped);
        });
  }
  return are_alike;
}

std::size_t TablePlan::add(const Material& material) {
  if (const std::optional<std::size_t> known = find(material.key())) return *known;
  const std::string& game = request_.game.info().name;
  if (material.pieces() > request_.pieces) {
    throw InputError(fmt::format(
        "in {}, play leads on to more pieces than were asked for, as in {}; such a game needs "
        "tables up to its full board of {}",
        game, scheme_->name_of(material), counted(scheme_->pieces().cells, "cell")));
  }
  if (std::max(pieces_of_side(*scheme_, material, Side::first),
               pieces_of_side(*scheme_, material, Side::second)) > request_.per_side) {
    throw InputError(fmt::format("in {}, play leads on to more than {} a side, as in {}", game,
                                 counted(request_.per_side, "piece"), scheme_->name_of(material)));
  }
  require_room(material);
  if (tables_.size() >= most_tables) refuse_too_many_tables();
  TableIndex index(*scheme_, material);
  TableHeader header{.game = game,
                     .material = material,
                     .swaps_sides = scheme_->swaps_sides(),
                     .entries = index.size(),
                     .fingerprint = fingerprint_of(*rules_, index)};
  for (const auto& [name, value] : request_.game.options.values()) {
    if (changes_rules(name)) header.options.emplace_back(name, value.text);
  }
  tables_.push_back({fmt::format("{}-{}{}", game, scheme_->name_of(material), TableFile::extension),
                     std::move(index), std::move(header)});
  return by_material_[material.key()] = tables_.size() - 1;
}

void TablePlan::add_need(std::size_t table, const Material& next) {
  const std::size_t needed = add(next);
  tables_[table].needs.insert(needed);
  survey_new_tables();
}

void TablePlan::survey_new_tables() {
  while (surveyed_ < tables_.size()) survey(surveyed_++);
}

void TablePlan::survey(std::size_t table) {
  constexpr int samples = 400;
  PlannedTable& planned = tables_[table];
  const GameClock clock = clock_of(*rules_, planned.index);
  // A table with no position in play among its samples can tell nothing of the clock.
  planned.header.has_clock = clock.exists || tables_.front().header.has_clock;
  planned.header.move_limit = clock.limit.value_or(tables_.front().header.move_limit);

  std::map<std::uint64_t, Material> reached;
  double moves = 0;
  const auto start = std::chrono::steady_clock::now();
  const SampleCounts counts =
      sample_positions(*rules_, planned.index, samples, [&](const detail::Expansion& expansion) {
        for (const detail::Expansion::Node& node : expansion.nodes) {
          if (node.kind != detail::Expansion::Node::Kind::listed) continue;
          const std::uint64_t key = scheme_->key_of(node.placement);
          if (!reached.contains(key)) reached.emplace(key, scheme_->material_of(node.placement));
          if (node.placement.size == expansion.nodes.front().placement.size &&
              (!planned.header.has_clock || node.placement.clock > 0))
            ++moves;
        }
      });
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
  planned.moves_per_entry = moves / std::max(counts.tried, 1);
  planned.seconds_per_entry = spent.count() / std::max(counts.tried, 1);
  for (const auto& [key, material] : reached) planned.needs.insert(add(material));
}

// With the fewest pieces first, and then the fewest that advance, a missed move seldom matters.
std::vector<TablePlan::Component> TablePlan::components() const {
  std::multimap<std::pair<int, int>, std::size_t> in_order;
  for (std::size_t table = 0; table < tables_.size(); ++table) {
    const Material& material = tables_[table].index.material();
    int advancing = 0;
    for (int group = 0; group < 2 * std::ssize(scheme_->pieces().kinds); ++group)
      advancing += scheme_->advances(group) ? material.on_board[group] : 0;
    in_order.emplace(std::pair(material.pieces(), advancing), table);
  }
  std::vector<std::size_t> roots;
  std::vector<std::vector<std::size_t>> needs(tables_.size());
  for (const auto& [order, table] : in_order) {
    if (tables_[table].is_made) continue;
    roots.push_back(table);
    std::ranges::copy_if(tables_[table].needs, std::back_inserter(needs[table]),
                         [this](std::size_t other) { return !tables_[other].is_made; });
  }
  return strong_components(needs, roots);
}

double TablePlan::memory_for(const Component& component) const {
  constexpr double bytes_per_slice = 12;
  // Where pieces advance, the moves are kept for one sum of their advances at a time.
  constexpr double largest_layer = 0.2;
  constexpr double for_the_rest = 40 << 20;
  std::set<std::size_t> held(component.begin(), component.end());
  double bytes = for_the_rest;
  for (const std::size_t table : component) {
    const PlannedTable& planned = tables_[table];
    held.insert(planned.needs.begin(), planned.needs.end());
    const auto entries = static_cast<double>(planned.index.size());
    const double slices = entries / static_cast<double>(planned.index.slice_size());
    bytes += slices * bytes_per_slice +
             entries * (slices > 1 ? largest_layer : 1) *
                 (MoveGraph::bytes_per_node + planned.moves_per_entry * MoveGraph::bytes_per_move);
  }
  for (const std::size_t table : held)
    bytes += static_cast<double>(tables_[table].index.size() * sizeof(TableValue));
  return bytes;
}

}  // namespace ply
