#pragma once

#include <atomic>

#include "retrograde/table_work.hpp"
#include "tables/table_folders.hpp"

namespace ply {

/// Whole tables in memory, each read when it is first asked for.
class LoadedTables {
 public:
  /// `files` has a path for each number that a table may be asked for by.
  explicit LoadedTables(std::vector<std::filesystem::path> files)
      : files_(std::move(files)), tables_(files_.size()) {}

  /// Safe from any thread. Throws InputError for a damaged file.
  const TableValue* values(std::size_t table) {
    const TableValue* loaded = tables_[table].start.load(std::memory_order_acquire);
    return loaded != nullptr ? loaded : load(table, {});
  }
  const TableValue* load(std::size_t table, const TableWork& work);

 private:
  struct Loaded {
    std::mutex mutex;
    std::vector<TableValue> values;
    std::atomic<const TableValue*> start = nullptr;
  };

  std::vector<std::filesystem::path> files_;
  std::vector<Loaded> tables_;
};

}  // namespace ply
