#include "support/networks.hpp"

#include "base/atomic_file.hpp"
#include "network/board_survey.hpp"
#include "network/network_file.hpp"

namespace ply::test {

detail::Network random_network(const GameSetup& game, int width, double share, bool from_view) {
  return random_network(Inputs::of(game, from_view), width, share);
}

Inputs with_every_part(const GameSetup& game, bool from_view) {
  Inputs inputs = Inputs::of(game, from_view);
  inputs.board = board_map_of(game, inputs).value();
  inputs.shapes = Shapes::all;
  inputs.has_policy = true;
  inputs.heads = Layout::all_heads;
  return inputs;
}

detail::Network random_network(const Inputs& inputs, int width, double share) {
  const Layout layout = layout_of(inputs, windows_of(inputs), width);
  Random random(width);
  std::vector<std::int16_t> values(layout.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto most = static_cast<int>(share * layout.limit(i) * detail::Network::one);
    values[i] = static_cast<std::int16_t>(static_cast<int>(random.below(2 * most + 1)) - most);
  }
  return {inputs, width, 100, values};
}

SavedNetwork::SavedNetwork(const detail::Network& network) {
  write_file(path(), write_network(network));
}

}  // namespace ply::test
