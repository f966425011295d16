#include "learn/trainer.hpp"

#include "learn/network_trainer.hpp"
#include "learn/recorded.hpp"
#include "learn/terms_trainer.hpp"
#include "network/model.hpp"

namespace ply {

namespace {

/// A game may have gained features of its own since a run, or the network that it starts from, was
/// made. It then goes on with the view.
bool goes_on_with_the_view(const TrainContext& context, const std::filesystem::path& folder) {
  const std::filesystem::path fitted = folder / model_path(1);
  if (!std::filesystem::exists(fitted)) return context.settings.network->starts_from_view;
  const Model model(fitted.string(), *context.settings.game.game);
  return model.has_network() && model.network()->inputs().reads_view();
}

}  // namespace

bool train(const TrainContext& context, const std::filesystem::path& folder,
           std::uint64_t spare_seed) {
  if (!context.settings.network) {
    TrainingRun run(context, folder, spare_seed);
    return train_terms(run);
  }
  // First, so that a game or records that cannot be learnt from leave no folder behind.
  const Inputs inputs = Inputs::of(context.settings.game, goes_on_with_the_view(context, folder));
  const Symmetries symmetries = inputs.symmetries(*context.settings.game.start());
  if (const auto& records = context.settings.network->records;
      records && !std::filesystem::exists(folder / model_path(1)))
    check_first_record(*records, context.settings.game);
  TrainingRun run(context, folder, spare_seed);
  return train_network(run, inputs, symmetries);
}

}  // namespace ply
