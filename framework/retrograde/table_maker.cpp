#include "retrograde/table_maker.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <fstream>

#include <fmt/format.h>

#include "base/atomic_file.hpp"
#include "base/folder_lock.hpp"
#include "base/unicode.hpp"
#include "retrograde/component_solver.hpp"
#include "retrograde/table_check.hpp"

namespace ply {

namespace {

// Indexing and the graph come on top of what the samples were timed for.
constexpr double time_per_sampled_time = 2;
constexpr double disk_bytes_per_entry = 0.25;

double seconds_for(const PlannedTable& table, std::uint64_t entries) {
  return time_per_sampled_time * table.seconds_per_entry * static_cast<double>(entries);
}

double free_disk_for(std::filesystem::path folder) {
  std::error_code error;
  for (folder = std::filesystem::absolute(folder);
       !std::filesystem::exists(folder, error) && folder.has_relative_path();)
    folder = folder.parent_path();
  return static_cast<double>(std::filesystem::space(folder, error).available);
}

}  // namespace

double available_memory() {
  double least = std::numeric_limits<double>::infinity();
  std::ifstream system("/proc/meminfo");
  for (std::string word; system >> word;) {
    if (double kibibytes = 0; word == "MemAvailable:" && system >> kibibytes)
      least = 1024 * kibibytes;
  }
  if (double bytes = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> bytes)
    least = std::min(least, bytes);
  if (rlimit limit{}; ::getrlimit(RLIMIT_AS, &limit) == 0)
    least = std::min(least, static_cast<double>(limit.rlim_cur));
  return least;
}

TableMaker::TableMaker(const TableRequest& request, std::filesystem::path folder, double memory,
                       TableWork work)
    : game_(request.game),
      folder_(std::move(folder)),
      memory_(memory),
      work_(std::move(work)),
      plan_(request, memory) {
  note_made_tables();
}

void TableMaker::note_made_tables() {
  const std::vector<std::filesystem::path> files = table_files_in(folder_);
  if (files.empty()) return;
  const TableFolders made(*game_.game, files);
  made.require_fit(game_.options);
  if (made.scheme().swaps_sides() != plan_.scheme().swaps_sides())
    made.tables().front().file.refuse("these tables cannot be added to; choose another --out");
  for (PlannedTable& table : plan_.tables()) {
    const TableFolders::Table* found = made.table_for(table.index.material().key());
    table.is_made = found != nullptr;
    if (found != nullptr) table.name = found->file.path().filename();
  }
}

TableNeeds TableMaker::needs() const {
  TableNeeds needs;
  for (const TablePlan::Component& component : plan_.components()) {
    needs.memory = std::max(needs.memory, plan_.memory_for(component));
    for (const std::size_t number : component) {
      const PlannedTable& table = plan_.tables()[number];
      ++needs.tables;
      needs.entries += table.index.size();
      needs.seconds += seconds_for(table, table.index.size()) / work_.threads;
    }
  }
  needs.disk = disk_bytes_per_entry * static_cast<double>(needs.entries);
  return needs;
}

void TableMaker::require_room() const {
  const TableNeeds needed = needs();
  if (needed.memory > memory_) {
    throw InputError(
        fmt::format("these tables need about {} of memory, and {} is to be had; try fewer pieces",
                    bytes_in_words(needed.memory), bytes_in_words(memory_)));
  }
  if (const double free = free_disk_for(folder_); needed.disk > free) {
    throw InputError(printable(folder_.string()),
                     fmt::format("these tables need about {} of disk, and {} is free",
                                 bytes_in_words(needed.disk), bytes_in_words(free)));
  }
}

void TableMaker::run(const Progress& progress) {
  const Descriptor lock = lock_folder(folder_, "tables are already being made in this folder");
  for (bool is_done = false; !is_done;) {
    try {
      for (const TablePlan::Component& component : plan_.components()) {
        make(component, progress);
#ifdef __GLIBC__
        ::malloc_trim(0);  // the next tables are of other sizes, and could not reuse it
#endif
      }
      is_done = true;
    } catch (const UnplannedMove& move) {
      plan_.add_need(move.table, move.next);
      note_made_tables();
      require_room();
    }
  }
}

void TableMaker::make(const TablePlan::Component& component, const Progress& progress) {
  constexpr std::uint64_t check_stride = 61;
  constexpr std::uint64_t checked_whole = 50'000;  // entries
  const double total = seconds_done_ + needs().seconds * work_.threads;
  std::atomic<double> done = seconds_done_;
  ComponentSolver solver(plan_, component, folder_, work_,
                         [&](std::size_t number, std::uint64_t entries) {
                           const PlannedTable& table = plan_.tables()[number];
                           progress((done += seconds_for(table, entries)) / total, table.name);
                         });
  solver.solve();
  for (const std::size_t number : component) {
    const PlannedTable& table = plan_.tables()[number];
    const EntryCheck check{plan_.rules(),
                           plan_.scheme(),
                           table.index,
                           table.header,
                           table.name,
                           solver.values_of(number),
                           [&](const Placement& next) { return solver.look_up(number, next); }};
    const std::uint64_t stride = table.index.size() > checked_whole ? check_stride : 1;
    work_.share(table.index.size(), stride * MoveGraph::chunk_size,
                [&](std::uint64_t begin, std::uint64_t end) { check.run(begin, end, stride); });
  }
  for (const std::size_t number : component)
    write(plan_.tables()[number], solver.values_of(number));
  seconds_done_ = done;
}

void TableMaker::write(PlannedTable& table, std::span<const TableValue> values) const {
  constexpr std::size_t size = TableFile::block_size;
  constexpr int blocks_at_a_time = 16;
  std::vector<std::string> blocks((values.size() + size - 1) / size);
  work_.share(blocks.size(), blocks_at_a_time, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t block = begin; block < end; ++block) {
      const std::span<const TableValue> rest = values.subspan(block * size);
      blocks[block] = TableFile::pack_block(rest.first(std::min(size, rest.size())));
    }
  });
  TableHeader header = table.header;
  for (const TableValue value : values) {
    if (value == no_position) continue;
    ++(value > 0 ? header.wins : value < 0 ? header.losses : header.draws);
    if (value != table_draw) header.longest = std::max(header.longest, distance_of(value));
  }
  remove_drafts_of(folder_ / table.name);
  TableFile::write(folder_ / table.name, header, blocks);
  table.is_made = true;
}

std::vector<TableFile> TableMaker::files() const {
  std::vector<TableFile> files;
  for (const PlannedTable& table : plan_.tables()) files.emplace_back(folder_ / table.name);
  return files;
}

}  // namespace ply
