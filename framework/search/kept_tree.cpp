#include <plyboard/toolkit/kept_tree.hpp>

#include <fmt/format.h>
#include <plyboard/toolkit/options.hpp>

namespace ply::toolkit {

OptionSpecs kept_tree_options() {
  return {with_fallback(hash_option("the most memory that the tree may take, in MiB"), "16"),
          with_fallback(threads_option("must be 1: this searcher does not work in parallel"), "1")};
}

std::size_t kept_tree_bytes(const Options& options, std::string_view searcher) {
  if (options.integer("threads") > 1) {
    throw InputError(fmt::format("{} searches with one thread, so threads cannot be {}", searcher,
                                 options.integer("threads")));
  }
  return static_cast<std::size_t>(options.integer("hash")) << 20;
}

Lineage::Lineage(const State& state) : moves_(state.history().begin(), state.history().end()) {
  const std::unique_ptr<State> rewound = state.clone();
  while (!rewound->history().empty()) rewound->pop();
  start_ = rewound->text();
}

std::optional<MoveSpan> Lineage::moves_since(const Lineage& earlier) const {
  const auto [ours, theirs] = std::ranges::mismatch(moves_, earlier.moves_);
  if (start_ != earlier.start_ || theirs != earlier.moves_.end()) return std::nullopt;
  return MoveSpan(ours, moves_.end());
}

}  // namespace ply::toolkit
