#pragma once

#include "retrograde/table_plan.hpp"
#include "retrograde/table_work.hpp"

namespace ply {

/// What is still to be made, and about what that takes.
struct TableNeeds {
  std::size_t tables = 0;
  std::uint64_t entries = 0;
  double seconds = 0;
  double memory = 0;  ///< in bytes, at the most
  double disk = 0;
};

/// The bytes of memory that this process could take.
double available_memory();

/// Makes the tables that a folder lacks. Each file is whole or absent, so a run that is killed goes
/// on from the last one.
class TableMaker {
 public:
  /// Hears of the share that is done and the table in hand, from any thread.
  using Progress = std::function<void(double done, const std::string& table)>;

  /// Writes nothing. `memory` is in bytes. Throws InputError if the tables cannot be made, or the
  /// folder has damaged or foreign ones.
  TableMaker(const TableRequest& request, std::filesystem::path folder, double memory,
             TableWork work);

  TableNeeds needs() const;
  /// Throws InputError if memory or the disk has too little room.
  void require_room() const;
  /// Throws InputError or TableWorkStopped.
  void run(const Progress& progress);
  /// After run().
  std::vector<TableFile> files() const;

 private:
  void note_made_tables();
  void make(const TablePlan::Component& component, const Progress& progress);
  void write(PlannedTable& table, std::span<const TableValue> values) const;

  GameSetup game_;
  std::filesystem::path folder_;
  double memory_;
  TableWork work_;
  TablePlan plan_;
  double seconds_done_ = 0;  // by the estimate, on one thread
};

}  // namespace ply
