#pragma once

#include "base/scratch_folder.hpp"
#include "network/network.hpp"

namespace ply::test {

/// With weights drawn from `share` of their whole range.
detail::Network random_network(const GameSetup& game, int width, double share,
                               bool from_view = false);

/// With heads, shapes and a policy too.
Inputs with_every_part(const GameSetup& game, bool from_view = false);
detail::Network random_network(const Inputs& inputs, int width, double share);

/// A network, saved where the option `weights` can name it.
class SavedNetwork {
 public:
  explicit SavedNetwork(const detail::Network& network);
  std::string path() const { return folder_.path() / "weights"; }

 private:
  ScratchFolder folder_;
};

}  // namespace ply::test
