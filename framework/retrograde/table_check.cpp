#include "retrograde/table_check.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "retrograde/loaded_tables.hpp"
#include "retrograde/successors.hpp"

namespace ply {

namespace {

std::string table_value_in_words(TableValue value) {
  if (value == table_draw) return "a draw";
  return fmt::format("a {} in {}", value > 0 ? "win" : "loss", distance_of(value));
}

}  // namespace

std::uint64_t EntryCheck::run(std::uint64_t begin, std::uint64_t end, std::uint64_t stride) const {
  const std::vector<int> symmetries = scheme.symmetries_of(index.material());
  Successors successors(rules, header);
  Placement placement;
  std::uint64_t positions = 0;
  for (std::uint64_t entry = begin; entry < end; entry += stride) {
    if (!index.placement_at(entry, placement)) continue;
    Random random(entry);
    if (const std::size_t pick = random.below(symmetries.size() + 1); pick < symmetries.size())
      placement = scheme.image(placement, scheme.pieces().symmetries[symmetries[pick]]);
    if (scheme.swaps_sides() && random.below(2) == 1)
      placement = scheme.with_sides_swapped(placement);
    if (!successors.expand(placement)) continue;
    ++positions;
    const TableValue due =
        successors.value([this](const Successors::Node& next, bool /*is_direct*/) {
          return look_up(next.placement);
        });
    if (due != values[entry]) {
      throw InputError(
          printable(file.string()),
          fmt::format("entry {} is {}, but its moves make it {}; the game's rules may lack a "
                      "symmetry that it "
                      "declares",
                      entry, table_value_in_words(values[entry]), table_value_in_words(due)));
    }
  }
  return positions;
}

std::uint64_t verify_tables(const TableFolders& tables, const TableWork& work,
                            const std::function<void(double, const TableFile&)>& progress) {
  constexpr std::uint64_t entries_at_a_time = 8192;
  std::vector<std::filesystem::path> files;
  std::unordered_map<std::uint64_t, std::size_t> numbers;
  double all_entries = 0;
  for (const TableFolders::Table& table : tables.tables()) {
    numbers.emplace(table.index.material().key(), files.size());
    files.push_back(table.file.path());
    all_entries += static_cast<double>(table.index.size());
  }
  std::atomic<std::uint64_t> positions = 0;
  std::atomic<std::uint64_t> entries = 0;
  for (std::size_t number = 0; number < files.size(); ++number) {
    const TableFolders::Table& table = tables.tables()[number];
    LoadedTables loaded(files);
    const auto look_up = [&](const Placement& placement) {
      const auto found = numbers.find(tables.scheme().key_of(placement));
      if (found == numbers.end()) {
        table.file.refuse(
            fmt::format("its moves lead to the table {}, which is missing",
                        tables.scheme().name_of(tables.scheme().material_of(placement))));
      }
      const std::uint64_t entry = tables.tables()[found->second].index.index_of(placement);
      if (entry == TableIndex::absent) table.file.refuse("a move leads out of the tables");
      return loaded.values(found->second)[entry];
    };
    const EntryCheck check{tables.rules(),
                           tables.scheme(),
                           table.index,
                           table.file.header(),
                           table.file.path(),
                           {loaded.load(number, work), table.index.size()},
                           look_up};
    work.share(table.index.size(), entries_at_a_time, [&](std::uint64_t begin, std::uint64_t end) {
      positions += check.run(begin, end, 1);
      progress(static_cast<double>(entries += end - begin) / all_entries, table.file);
    });
  }
  return positions;
}

}  // namespace ply
