#pragma once

#include "learn/network_examples.hpp"

namespace ply {

/// Examples from more packed games than memory could hold. It goes through their blocks in a random
/// order, a load at a time, and starts again in another when it has been through them all.
class ExampleStream {
 public:
  /// `game` and `inputs` must outlive this.
  ExampleStream(const GameSetup& game, const Inputs& inputs, int threads, std::uint64_t seed);

  /// Throws InputError.
  void add_file(const std::filesystem::path& file, TargetSettings targets);
  /// In all of its games. Some of them make no example.
  std::size_t steps() const { return steps_; }

  /// From blocks of at least that many steps, or from all; the same with any number of threads.
  /// None if `keep_going` said no. Throws InputError.
  std::optional<Examples<NetworkExample>> load(std::size_t steps,
                                               const std::function<bool()>& keep_going);

 private:
  struct Source {
    PackedBlock block;
    TargetSettings targets;
  };

  std::vector<Source> take(std::size_t steps);

  const GameSetup& game_;
  const Inputs& inputs_;
  int threads_;
  Random random_;
  std::vector<Source> sources_;
  std::size_t steps_ = 0;
  std::size_t untaken_ = 0;  // the first so many sources
};

}  // namespace ply
