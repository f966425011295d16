#pragma once

#include "engine/core.hpp"

namespace ply::engine {

/// A line from the host.
struct HostLine {
  static constexpr std::size_t longest = std::size_t{4} << 20;

  std::string_view text{};
  bool cut_short = false;  ///< it was longer than the limit

  /// Throws InputError if it was cut short.
  void require_whole() const;
};

/// An engine's side of one protocol.
class Session {
 public:
  virtual ~Session() = default;

  /// False once the host has said to quit, by when every search has ended.
  virtual bool obey(const HostLine& line) = 0;
  /// The input has ended. Returns when the searches that have an end have reached it.
  virtual void finish() = 0;
};

/// Answers each line in the protocol of the first, until the host quits or the input ends.
void serve(Core& core, std::istream& in);

}  // namespace ply::engine
