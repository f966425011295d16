#include "engine/managed_searcher.hpp"

#include <algorithm>

#include <plyboard/base/error.hpp>

#include "search/searcher_options.hpp"

namespace ply::engine {

ManagedSearcher::ManagedSearcher(const Searchers& searchers, std::string name, const Game& game,
                                 const KeyValues& options, Wire& wire)
    : searchers_(searchers), name_(std::move(name)), game_(game), wire_(wire) {
  remake(options);
  searcher_->reset(0);
}

void ManagedSearcher::apply(const SearcherChanges& changes) {
  if (changes.options) {
    try {
      remake(*changes.options);
    } catch (const InputError&) {
      remake_option_by_option(*changes.options);
    }
    for (const std::string& warning : tablebase_warnings(game_, options_)) wire_.remark(warning);
  }
  if (changes.seed) searcher_->reset(*changes.seed);
}

void ManagedSearcher::remake(const KeyValues& options) {
  searcher_ = searchers_.create(name_, game_, options);
  options_ = options;
}

void ManagedSearcher::remake_option_by_option(const KeyValues& wanted) {
  const auto attempt = [this](const KeyValues& options) {
    try {
      if (options != options_) remake(options);
    } catch (const InputError& error) {
      wire_.report(error);
    }
  };
  // Those that are no longer wanted go back to their defaults.
  KeyValues kept = options_;
  std::erase_if(kept, [&](const auto& option) {
    return std::ranges::count(wanted, option.first, &KeyValues::value_type::first) == 0;
  });
  attempt(kept);
  for (const auto& option : wanted) {
    if (std::ranges::count(options_, option) > 0) continue;
    KeyValues changed = options_;
    std::erase_if(changed, [&](const auto& old) { return old.first == option.first; });
    changed.push_back(option);
    attempt(changed);
  }
}

}  // namespace ply::engine
