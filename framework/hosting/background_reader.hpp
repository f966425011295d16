#pragma once

#include <functional>
#include <thread>

#include "base/descriptor.hpp"

namespace ply::hosting {

/// Empties a pipe on a thread of its own, so that the process which writes to it never has to wait.
class BackgroundReader {
 public:
  /// Is called on that thread. False ends the reading.
  using Receiver = std::function<bool(std::string_view bytes)>;

  /// `descriptor` must not block, and must outlive this.
  BackgroundReader(int descriptor, Receiver receive);
  BackgroundReader(const BackgroundReader&) = delete;
  BackgroundReader& operator=(const BackgroundReader&) = delete;
  /// Reads once more, and returns at once.
  ~BackgroundReader() { wake_.write_end = {}; }

 private:
  Pipe wake_;  // closed to end the thread
  std::jthread thread_;
};

}  // namespace ply::hosting
