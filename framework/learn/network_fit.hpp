#pragma once

#include "learn/backpropagation.hpp"
#include "network/network.hpp"

namespace ply {

/// A network while it is being trained.
struct FloatNetwork {
  Layout layout;
  Loss loss;
  Floats values;

  static FloatNetwork fresh(const Layout& layout, Loss loss, std::uint64_t seed);
  /// `layout` has the network's inputs and width. A part that only `layout` has starts at 0, and so
  /// changes nothing.
  static FloatNetwork from(const detail::Network& network, const Layout& layout, Loss loss);
  std::vector<std::int16_t> quantised() const;

  /// The mean squared error of the value, in points.
  double error_on(std::span<const NetworkExample> examples, LessonMaker lessons) const;
};

struct FitPlan {
  double draws = 0;         ///< how many examples to learn from, counting repeats
  double seconds = 0;       ///< it ends after these instead, if that is sooner
  double rate = 0;          ///< at its highest
  double weight_decay = 0;  ///< the share of each weight that a step takes off, over the rate
  double policy = 0;        ///< how much its loss counts
  int threads = 1;
  std::uint64_t seed = 0;
  /// If set, gives the next examples each time that all have been used. They last until its next
  /// call.
  std::function<std::vector<NetworkExample>(const std::stop_token&)> refill{};
};

/// Minimises the loss over `examples`, in shuffled order and each under a random symmetry or none.
/// Unless time runs out, the result is the same with any number of threads. `keep_going` is told
/// the share that is done; returns false if it said no.
bool fit_network(FloatNetwork& trained, std::vector<NetworkExample> examples,
                 const LessonMaker& lessons, const FitPlan& plan,
                 const std::function<bool(double)>& keep_going);

}  // namespace ply
