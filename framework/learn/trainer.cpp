#include "learn/trainer.hpp"

#include "learn/network_trainer.hpp"
#include "learn/recorded.hpp"
#include "learn/terms_trainer.hpp"

namespace ply {

bool train(const TrainContext& context, const std::filesystem::path& folder,
           std::uint64_t spare_seed) {
  if (!context.settings.network) {
    TrainingRun run(context, folder, spare_seed);
    return train_terms(run);
  }
  // First, so that a game or records that cannot be learnt from leave no folder behind.
  const Inputs inputs = Inputs::of(context.settings.game);
  const Symmetries symmetries = inputs.symmetries(*context.settings.game.start());
  if (const auto& records = context.settings.network->records;
      records && !std::filesystem::exists(folder / weights_of_generation(1)))
    check_first_record(*records, context.settings.game);
  TrainingRun run(context, folder, spare_seed);
  return train_network(run, inputs, symmetries);
}

}  // namespace ply
