#pragma once

#include "base/descriptor.hpp"
#include "match/store.hpp"

namespace ply {

/// A batch's `games.pgn`: a copy of the store's records in schedule order. It is written anew at
/// each start, so it cannot disagree with the score for longer than until the next run.
class RecordFile {
 public:
  /// For a file that has something else in place of each record.
  using Converter = std::function<std::string(std::string_view record)>;

  RecordFile(std::filesystem::path path, Store& store, const Schedule& schedule,
             Converter convert = nullptr);

  /// Appends the stored games that no unfinished game comes before.
  void catch_up();
  /// Appends the rest. Call it once no more games will come.
  void finish();

  /// Every scheduled game before this one is stored.
  GameId first_missing() const { return next_; }

 private:
  void append(std::string_view record);

  std::filesystem::path path_;
  Store& store_;
  const Schedule& schedule_;
  Converter convert_;
  Descriptor file_;
  GameId next_ = 0;
};

}  // namespace ply
