#include "retrograde/loaded_tables.hpp"

namespace ply {

const TableValue* LoadedTables::load(std::size_t table, const TableWork& work) {
  constexpr int blocks_at_a_time = 64;
  Loaded& loaded = tables_[table];
  const std::scoped_lock lock(loaded.mutex);
  if (loaded.start != nullptr) return loaded.start;
  const TableFile file(files_[table]);
  loaded.values.resize(file.header().entries);
  work.share(file.blocks(), blocks_at_a_time, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t block = begin; block < end; ++block)
      file.read_block(block, std::span(loaded.values).subspan(block * TableFile::block_size));
  });
  return loaded.start = loaded.values.data();
}

}  // namespace ply
