#pragma once

// Checking entries against their successors, with none of the graph that found them.

#include "retrograde/table_work.hpp"
#include "tables/table_folders.hpp"

namespace ply {

struct EntryCheck {
  const detail::TableRules& rules;
  const TableScheme& scheme;
  const TableIndex& index;
  const TableHeader& header;
  std::filesystem::path file;
  std::span<const TableValue> values;
  std::function<TableValue(const Placement&)> look_up;

  /// Checks every `stride`th entry from `begin` to `end`, each as one of its images, so that a
  /// false symmetry shows too. Returns how many were positions. Throws InputError at a wrong one.
  std::uint64_t run(std::uint64_t begin, std::uint64_t end, std::uint64_t stride) const;
};

/// Checks every entry of every table, and returns how many were positions. `progress` hears of the
/// share that is done, from any thread. Throws InputError, with the name of the file.
std::uint64_t verify_tables(const TableFolders& tables, const TableWork& work,
                            const std::function<void(double done, const TableFile&)>& progress);

}  // namespace ply
