#pragma once

#include <mutex>
#include <unordered_map>

#include <plyboard/detail/table_rules.hpp>

#include "game/setup.hpp"
#include "tables/table_file.hpp"
#include "tables/table_index.hpp"

namespace ply {

/// Throws InputError, with the reason, for a game that can have no tables.
std::unique_ptr<detail::TableRules> table_rules_of(const GameSetup& game);

/// The files of tables in a folder, in order; none if it cannot be read.
std::vector<std::filesystem::path> table_files_in(const std::filesystem::path& folder);

/// The tables that `plyboard tables make` has left in some folders, with a cache of their blocks.
/// Safe from any thread. A member that finds a file damaged or foreign throws InputError.
class TableFolders {
 public:
  static constexpr std::size_t cache_bytes = 64 << 20;

  struct Table {
    TableFile file;
    TableIndex index;
  };

  /// What a table says of a position, whatever its clock.
  struct Entry {
    TableValue value = table_draw;
    const TableHeader* header = nullptr;
  };

  /// There must be a file. The options are those that it was made with.
  TableFolders(const Game& game, std::span<const std::filesystem::path> files);

  const detail::TableRules& rules() const { return *rules_; }
  const TableScheme& scheme() const { return *scheme_; }
  int most_pieces() const { return most_pieces_; }
  /// Those with the fewest entries first.
  const std::deque<Table>& tables() const { return tables_; }
  /// Null if there is none.
  const Table* table_for(std::uint64_t material_key) const;

  void require_fit(const Options& options) const;
  std::optional<Entry> find(const Placement& placement) const;

 private:
  struct CachedBlock {
    std::mutex mutex;
    const Table* table = nullptr;
    std::size_t block = 0;
    std::vector<TableValue> values;
  };

  void take_rules_from(const TableFile& file);
  void require_fit(const TableFile& file, const Options& options) const;
  void add(TableFile file);

  GameSetup game_;
  std::unique_ptr<detail::TableRules> rules_;
  std::optional<TableScheme> scheme_;
  std::deque<Table> tables_;
  std::unordered_map<std::uint64_t, const Table*> by_material_;
  int most_pieces_ = 0;
  mutable std::vector<CachedBlock> cache_{cache_bytes / sizeof(TableValue) / TableFile::block_size};
};

}  // namespace ply
