#pragma once

#include <set>

#include "tables/table_folders.hpp"

namespace ply {

struct TableRequest {
  GameSetup game;
  int pieces = 0;  ///< the most, on the board and in hand
  int per_side = Placement::most_pieces;
};

/// A table that is wanted, with what a sample of its entries has shown.
struct PlannedTable {
  std::string name;  ///< of its file
  TableIndex index;
  TableHeader header;
  std::set<std::size_t> needs{};  ///< the tables that its moves lead to
  double moves_per_entry = 0;     ///< that keep the number of pieces, and do not reset the clock
  double seconds_per_entry = 0;
  bool is_made = false;
};

/// Which tables a request needs, and in what order they can be made.
class TablePlan {
 public:
  /// Tables whose moves lead to each other, and which must be made together.
  using Component = std::vector<std::size_t>;

  /// `memory` is in bytes. Throws InputError if the tables cannot be made, or one would not fit.
  TablePlan(TableRequest request, double memory);

  const detail::TableRules& rules() const { return *rules_; }
  const TableScheme& scheme() const { return *scheme_; }
  std::deque<PlannedTable>& tables() { return tables_; }
  const std::deque<PlannedTable>& tables() const { return tables_; }
  std::optional<std::size_t> find(std::uint64_t material_key) const {
    const auto found = by_material_.find(material_key);
    return found != by_material_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// Those not yet made, each after all that it is known to need.
  std::vector<Component> components() const;
  /// In bytes.
  double memory_for(const Component& component) const;
  /// Takes note of a move that the samples missed. Throws InputError as the constructor does.
  void add_need(std::size_t table, const Material& next);

 private:
  std::vector<Material> materials_with_empty_hands() const;
  void require_room(const Material& material) const;
  bool are_sides_alike(std::span<const Material> materials) const;
  std::size_t add(const Material& material);
  void survey_new_tables();
  void survey(std::size_t table);

  TableRequest request_;
  double memory_;
  std::unique_ptr<detail::TableRules> rules_;
  std::optional<TableScheme> scheme_;
  std::deque<PlannedTable> tables_;
  std::size_t surveyed_ = 0;
  std::unordered_map<std::uint64_t, std::size_t> by_material_;
};

/// Such as `1.5 GiB`.
std::string bytes_in_words(double bytes);

}  // namespace ply
