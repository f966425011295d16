#pragma once

#include <filesystem>
#include <mutex>
#include <stop_token>

#include "base/descriptor.hpp"
#include "record/record.hpp"

namespace ply::web {

/// Its bytes; none if it cannot be read.
std::optional<std::string> contents_of(const std::filesystem::path& file);

/// The file of an open board, locked against other servers. Safe to use from any thread.
class BoardFile {
 public:
  /// For a board that is kept elsewhere: saving does nothing.
  BoardFile() = default;
  /// The file need not exist yet. Throws Refusal if another server has the board open.
  explicit BoardFile(std::filesystem::path path);
  BoardFile(const BoardFile&) = delete;
  BoardFile& operator=(const BoardFile&) = delete;
  ~BoardFile() { unlock(); }

  bool is_kept() const { return !path_.empty(); }
  /// Throws InputError.
  std::string read();
  /// Returns false, and writes nothing, if `stop` came first. Throws Refusal if it cannot be
  /// written, or another program has changed the file.
  bool save(const std::string& record, const std::stop_token& stop);
  /// Waits for a save that is under way, and lets other servers have the board.
  void unlock();

 private:
  std::filesystem::path path_;
  std::mutex mutex_;
  Descriptor lock_;
  std::string contents_;  // as last read or written
};

/// Takes no lock. Throws InputError.
Record read_saved(const std::filesystem::path& file);

}  // namespace ply::web
