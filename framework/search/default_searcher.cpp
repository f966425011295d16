#include "search/default_searcher.hpp"

#include <algorithm>
#include <utility>

#include <plyboard/base/error.hpp>

#include "base/setting.hpp"
#include "network/model.hpp"
#include "search/alpha_beta_searcher.hpp"

namespace ply {

namespace {

/// Samples where there is nothing to judge by, or the network asks for that; but not if a depth is
/// asked for. With a network the levels are alpha-beta's, which can play as a learner would.
class EitherSearcher final : public Searcher {
 public:
  EitherSearcher(std::unique_ptr<Searcher> alpha_beta, std::unique_ptr<Searcher> sampler,
                 Model model)
      : alpha_beta_(std::move(alpha_beta)),
        sampler_(std::move(sampler)),
        model_(std::move(model)) {}

  SearchReport search(const State& state, const SearchLimits& limits, const std::stop_token& stop,
                      const SearchProgress& progress) override {
    const detail::Network* network = model_.network_for(state);
    const bool samples = network != nullptr ? network->search().samples && !limits.attention
                                            : !state.game().has_evaluation();
    if (samples && (!limits.depth || limits.simulations))
      return sampler_->search(state, limits, stop, progress);
    alpha_beta_used_ = true;
    return alpha_beta_->search(state, limits, stop, progress);
  }

  // Clearing a hash table that was never used would make it take up its memory.
  void reset(std::uint64_t seed) override {
    if (std::exchange(alpha_beta_used_, false)) alpha_beta_->reset(seed);
    sampler_->reset(seed);
  }

 private:
  std::unique_ptr<Searcher> alpha_beta_;
  std::unique_ptr<Searcher> sampler_;
  Model model_;
  bool alpha_beta_used_ = false;
};

bool has_option(const SearcherType& type, const std::string& name) {
  return std::ranges::find(type.options, name, &OptionSpec::name) != type.options.end();
}

}  // namespace

std::unique_ptr<Searcher> make_default_searcher(const Game& game, const KeyValues& options,
                                                const SearcherType* sampler) {
  if (sampler == nullptr) return make_searcher(alpha_beta_type(), game, options);
  const bool asks_for_sampler = std::ranges::any_of(options, [&](const auto& option) {
    return has_option(*sampler, option.first) && !has_option(alpha_beta_type(), option.first);
  });
  if (asks_for_sampler && !game.has_evaluation()) return make_searcher(*sampler, game, options);

  std::unique_ptr<Searcher> alpha_beta = make_searcher(alpha_beta_type(), game, options);
  const auto weights = std::ranges::find(options, "weights", &KeyValues::value_type::first);
  const std::string choice = weights != options.end() ? weights->second : "default";
  // A pipe has been read already, and holds no network of a format that has settings.
  std::error_code error;
  if (game.has_evaluation() && std::filesystem::is_other(choice, error)) return alpha_beta;
  Model model(choice, game);
  const auto samples = [](const detail::Network* network) { return network->search().samples; };
  if (game.has_evaluation() && std::ranges::none_of(model.networks(), samples)) return alpha_beta;
  try {
    std::unique_ptr<Searcher> sampling = make_searcher(*sampler, game, options);
    return std::make_unique<EitherSearcher>(std::move(alpha_beta), std::move(sampling),
                                            std::move(model));
  } catch (const InputError&) {
    return alpha_beta;  // an option is one that only alpha-beta has
  }
}

std::unique_ptr<Searcher> make_searcher(const SearcherType& type, const Game& game,
                                        const KeyValues& options) {
  return type.create(game, read_options(Setting::from(options), type.options, type.name));
}

}  // namespace ply
