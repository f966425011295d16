#include "search/deepening.hpp"

#include <gtest/gtest.h>

namespace ply::detail {
namespace {

/// Takes a hundred nodes for each iteration, and never comes to the end of the game.
class EndlessTree final : public TreeSearch {
 public:
  void forget() override {}
  void set_root(const State& /*state*/, const SearchTask& /*task*/) override {}
  MoveList perfect_moves() const override { return {}; }
  Value search_root(std::span<RootMove> moves, int /*depth*/, Window /*window*/) override {
    ++open_ends;
    for (int node = 0; node < 100; ++node) meter.admit();
    return moves.front().value = 0;
  }
};

class SoftLimit : public testing::Test {
 protected:
  const SearchLimits limits{.nodes = 1000};
  const SearchParams params{.nodes_soft = 30};
  SearchControl control{limits, {}, params};
  EndlessTree tree;
  Deepening deepening{tree, control, limits, params, std::vector<RootMove>(2)};
};

TEST_F(SoftLimit, EndsTheFirstThread) { EXPECT_EQ(deepening.run({}).nodes, 300); }

TEST_F(SoftLimit, DoesNotLeaveAHelperIdle) {
  deepening.help(2);
  EXPECT_EQ(control.nodes(), 1000);
}

}  // namespace
}  // namespace ply::detail
