#include "learn/trainer.hpp"

#include <cmath>

#include <fmt/format.h>
#include <plyboard/abilities/margin.hpp>
#include <plyboard/abilities/stakes.hpp>

#include "learn/network_trainer.hpp"
#include "learn/recorded.hpp"
#include "learn/terms_trainer.hpp"
#include "network/board_survey.hpp"
#include "network/model.hpp"

namespace ply {

namespace {

/// A game may have gained other features since a run, or the network that it starts from, was made.
/// It then goes on with those that it had.
std::optional<FeatureSet> features_so_far(const TrainContext& context,
                                          const std::filesystem::path& folder) {
  const std::filesystem::path fitted = folder / model_path(1);
  if (!std::filesystem::exists(fitted)) return context.settings.network->first_features;
  const Model model(fitted.string(), *context.settings.game.game);
  if (!model.has_network()) return std::nullopt;
  return model.network()->inputs().features;
}

Inputs inputs_for(const TrainContext& context, const std::filesystem::path& folder) {
  const GameSetup& game = context.settings.game;
  const NetworkSettings& network = *context.settings.network;
  Inputs inputs = Inputs::going_on_with(features_so_far(context, folder), game);
  inputs.squares_sums = network.squares_sums;
  const bool has_margin = game.game->ability<ability::Margin>() != nullptr;
  inputs.heads = has_margin                ? Layout::margin_head + 1
                 : game.game->has_chance() ? 0
                                           : Layout::draw_head + 1;
  if (game.game->ability<ability::Stakes>() != nullptr) inputs.heads = Layout::all_heads;
  if (has_margin) inputs.margin_share = static_cast<int>(std::lround(100 * network.margin_share));
  if (network.policy > 0 || network.shapes != Shapes::none) {
    inputs.board = board_map_of(game, inputs).value();
    inputs.shapes = network.shapes;
    inputs.has_policy = network.policy > 0;
  }
  if (2 * layout_of(inputs, windows_of(inputs), network.width).size() >
      Model::largest_file - (2 << 20))
    throw InputError(fmt::format("a network of width {} for {} would take more than {} MiB",
                                 network.width, inputs.game, Model::largest_file >> 20));
  return inputs;
}

}  // namespace

bool train(const TrainContext& context, const std::filesystem::path& folder,
           std::uint64_t spare_seed) {
  if (!context.settings.network) {
    TrainingRun run(context, folder, spare_seed);
    return train_terms(run);
  }
  // First, so that a game or records that cannot be learnt from leave no folder behind.
  const Inputs inputs = inputs_for(context, folder);
  const Symmetries symmetries = inputs.symmetries(*context.settings.game.start());
  if (const auto& records = context.settings.network->records;
      records && !std::filesystem::exists(folder / model_path(1)))
    check_first_record(*records, context.settings.game);
  TrainingRun run(context, folder, spare_seed);
  return train_network(run, inputs, symmetries);
}

}  // namespace ply
