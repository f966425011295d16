// The parts of alpha-beta, each on its own.

#include <gmock/gmock.h>
#include <plyboard/detail/move_picker.hpp>
#include <plyboard/detail/pruning.hpp>

namespace ply::detail {
namespace {

HashEntry entry_of(Value value, int depth, Bound bound, std::optional<int> move = {}) {
  HashEntry entry;
  entry.set_value(value, 0);
  entry.depth = depth;
  entry.bound = bound;
  entry.move = move.value_or(0);
  entry.has_move = move.has_value();
  return entry;
}

TEST(HashTable, GivesBackWhatWasStoredUntilItIsCleared) {
  HashTable table(1);
  for (int key = 1; key <= 1000; ++key) table.store(key, entry_of(key, 3, Bound::exact));
  for (int key = 1; key <= 1000; ++key) EXPECT_EQ(table.probe(key).value, key);
  EXPECT_EQ(table.probe(1001).bound, Bound::none);
  table.clear();
  EXPECT_EQ(table.probe(1).bound, Bound::none);
}

TEST(HashTable, KeepsAMuchDeeperBoundForTheRestOfItsSearch) {
  HashTable table(1);
  table.store(7, entry_of(10, 9, Bound::lower, 42));
  table.store(7, entry_of(20, 5, Bound::upper));
  EXPECT_EQ(table.probe(7).value, 10);
  table.begin_search();
  table.store(7, entry_of(20, 5, Bound::upper));
  EXPECT_EQ(table.probe(7).value, 20);
  EXPECT_EQ(table.probe(7).move, 42) << "an entry without a move keeps the earlier one";
}

TEST(HashTable, KeepsABoundRatherThanAnEvaluationAlone) {
  HashTable table(1);
  table.store(7, entry_of(10, 2, Bound::lower));
  table.store(7, {});
  EXPECT_EQ(table.probe(7).bound, Bound::lower);
}

TEST(HashTable, ReplacesShallowEntriesAndThenOldOnes) {
  HashTable table(1);
  const auto flood = [&table](std::uint64_t seed) {
    Random random(seed);
    for (int count = 0; count < 400'000; ++count)
      table.store(random.next(), entry_of(0, 1, Bound::exact));
  };
  table.store(7, entry_of(10, 9, Bound::exact));
  flood(1);
  EXPECT_EQ(table.probe(7).value, 10);
  for (int search = 0; search < 3; ++search) table.begin_search();
  flood(2);
  EXPECT_EQ(table.probe(7).bound, Bound::none);
}

TEST(HashTable, CountsAForcedEndFromWhereThePositionIsFound) {
  HashEntry entry;
  entry.set_value(win_value - 9, 4);
  EXPECT_EQ(entry.value_at(6), win_value - 11);
  entry.set_value(9 - win_value, 4);
  EXPECT_EQ(entry.value_at(0), 5 - win_value);
  EXPECT_TRUE(entry_of(50, 1, Bound::lower).settles({0, 50}, 0));
  EXPECT_FALSE(entry_of(49, 1, Bound::lower).settles({0, 50}, 0));
  EXPECT_FALSE(entry_of(50, 1, Bound::upper).settles({0, 50}, 0));
}

/// Moves 1 to 4 are quiet, and 5 to 8 capture, each more than the last. 8 loses the exchange.
struct Toy {
  static Side to_move() { return Side::first; }
  static void noisy_moves(MoveList& list) {
    for (const std::uint64_t bits : {5, 6, 7, 8}) list.add({bits});
  }
  static void moves(MoveList& list) {
    for (std::uint64_t bits = 1; bits <= 8; ++bits) list.add({bits});
  }
  static bool is_noisy(Move move) { return move.bits >= 5; }
  static int order_hint(Move move) {
    return is_noisy(move) ? 100 * static_cast<int>(move.bits) : 0;
  }
  static bool exchange_reaches(Move move, int /*threshold*/) { return move.bits != 8; }
  View view() const { return {}; }
  Paths paths(Move /*move*/) const { return {}; }
};

struct StagedToy : Toy {
  void quiet_moves(MoveList& list) const {
    ++*quiet_generations;
    for (const std::uint64_t bits : {1, 2, 3, 4}) list.add({bits});
  }
  static bool is_legal(Move move) { return move.bits >= 1 && move.bits <= 8; }

  std::shared_ptr<int> quiet_generations = std::make_shared<int>(0);
};

template <class R>
std::vector<int> picked(const R& position, std::optional<int> table_move,
                        bool skips_quiets = false) {
  const MoveHints<R> hints;
  MoveHistory<R> history(SearchParams{});
  history.forget();
  history.learn(position, hints, std::vector<Move>{{1}, {4}}, 5, 1);
  history.learn(position, hints, std::vector<Move>{{3}}, 1, 0);  // the killer at height 0
  NodeMoves lists;
  MovePicker<R> picker(position, lists, hints, history, entry_of(0, 1, Bound::lower, table_move),
                       0);
  std::vector<int> order;
  for (Move move; picker.next(move);) {
    order.push_back(static_cast<int>(move.bits));
    if (skips_quiets) picker.skip_quiets();  // as the search does, once it has a move
  }
  return order;
}

template <class R>
void expect_picking_order() {
  using ::testing::ElementsAre;
  EXPECT_THAT(picked(R{}, {}), ElementsAre(7, 6, 5, 3, 4, 2, 1, 8));
  EXPECT_THAT(picked(R{}, 2), ElementsAre(2, 7, 6, 5, 3, 4, 1, 8));
  EXPECT_THAT(picked(R{}, 8), ElementsAre(8, 7, 6, 5, 3, 4, 2, 1));
  EXPECT_EQ(picked(R{}, 99), picked(R{}, {})) << "a table's move may be another position's";
  EXPECT_THAT(picked(R{}, {}, true), ElementsAre(7, 6, 5, 8));
}

TEST(MovePicker, GivesTheTablesMoveCapturesTheKillerHistoryAndThenLosingCaptures) {
  expect_picking_order<Toy>();
  expect_picking_order<StagedToy>();
}

TEST(MovePicker, NeverGeneratesQuietMovesThatAreSkipped) {
  const StagedToy position;
  picked(position, {}, true);
  EXPECT_EQ(*position.quiet_generations, 0);
}

constexpr SearchParams all_on{.reduction_scale = 50,
                              .unguided_depth = 4,
                              .reverse_futility_depth = 6,
                              .null_move_depth = 3,
                              .late_move_depth = 5,
                              .futility_depth = 5,
                              .bad_history_depth = 3,
                              .exchange_depth = 6,
                              .singular_depth = 7};
const Pruning pruning(all_on);

NodeFacts scout_node(int depth, Value eval) {
  return {.window = {0, 1}, .depth = depth, .height = 2, .eval = eval, .refined_eval = eval};
}
Candidate quiet_move(int number, int history = 0) { return {{1}, number, false, history}; }

TEST(Pruning, IsAllOffByDefault) {
  const Pruning rules(SearchParams{});
  for (int depth = 1; depth < 20; ++depth) {
    EXPECT_FALSE(rules.reverse_futile(scout_node(depth, 9000)) ||
                 rules.worth_a_pass(scout_node(depth, 9000)));
    const NodeFacts lost = scout_node(depth, -9000);
    const Candidate late = quiet_move(60, -16'000);
    EXPECT_FALSE(rules.too_late(lost, late) || rules.futile(lost, late) ||
                 rules.has_bad_history(lost, late) || rules.exchange_threshold(lost, late, false) ||
                 rules.bar_for_noisy_cut(lost, {}) || rules.must_confirm_pass(lost) ||
                 rules.internal_iterative_reduction(lost, {}) ||
                 rules.may_be_singular(lost, entry_of(0, 30, Bound::exact, 1)));
    EXPECT_EQ(rules.reduction(lost, late, false), 0);
  }
}

TEST(Pruning, MarginsGrowWithDepthAndEndAtTheirLimit) {
  EXPECT_TRUE(pruning.reverse_futile(scout_node(2, 141)));
  EXPECT_FALSE(pruning.reverse_futile(scout_node(2, 140)));
  EXPECT_FALSE(pruning.reverse_futile(scout_node(7, 9000)));
  EXPECT_TRUE(pruning.futile(scout_node(1, -200), quiet_move(0)));
  EXPECT_FALSE(pruning.futile(scout_node(1, -199), quiet_move(0)));
  EXPECT_FALSE(pruning.futile(scout_node(1, no_value), quiet_move(0)));
  EXPECT_EQ(pruning.exchange_threshold(scout_node(2, 0), quiet_move(1), false), -110);
  EXPECT_EQ(pruning.exchange_threshold(scout_node(2, 0), quiet_move(1), true), -260);
  EXPECT_TRUE(pruning.has_bad_history(scout_node(2, 0), quiet_move(1, -6001)));
  EXPECT_FALSE(pruning.has_bad_history(scout_node(3, 0), quiet_move(1, -6001)));
}

TEST(Pruning, OneMovesBadHistoryDoesNotEndTheQuietMoves) {
  const Pruning rules({.futility_depth = 7, .futility_history = 8000});
  const NodeFacts node = scout_node(5, -400);
  EXPECT_TRUE(rules.futile(node, quiet_move(1, -16'000)));
  EXPECT_FALSE(rules.ends_quiets(node, quiet_move(1, -16'000)));
  EXPECT_TRUE(rules.ends_quiets(scout_node(5, -900), quiet_move(1, -16'000)));
}

TEST(Pruning, TriesMoreMovesWhileImproving) {
  NodeFacts node = scout_node(3, 0);
  EXPECT_TRUE(pruning.too_late(node, quiet_move(6)));
  node.improving = true;
  EXPECT_FALSE(pruning.too_late(node, quiet_move(11)));
  EXPECT_TRUE(pruning.too_late(node, quiet_move(12)));
}

TEST(Pruning, PassesOnlyAboveBetaAndLessDeeplyWhenFarAhead) {
  EXPECT_FALSE(pruning.worth_a_pass(scout_node(8, 0)) || pruning.worth_a_pass(scout_node(2, 500)));
  EXPECT_TRUE(pruning.worth_a_pass(scout_node(3, 1)));
  EXPECT_EQ(pruning.depth_after_pass(scout_node(12, 1)), 5);
  EXPECT_EQ(pruning.depth_after_pass(scout_node(12, 5000)), 2);
}

TEST(Pruning, ReducesLaterAndWorseMovesMoreButLeavesAPly) {
  const Pruning& rules = pruning;
  for (int depth = 1; depth < 100; ++depth) {
    const NodeFacts node = scout_node(depth, 0);
    EXPECT_EQ(rules.reduction(node, quiet_move(0), false), 0);
    for (int number = 1; number < 100; ++number) {
      const int usual = rules.reduction(node, quiet_move(number), false);
      ASSERT_LE(usual, std::max(depth - 2, 0));
      ASSERT_GE(usual, rules.reduction(node, quiet_move(number - 1), false));
      ASSERT_GE(usual, rules.reduction(node, quiet_move(number, 8000), false));
      ASSERT_GE(usual, rules.reduction(node, quiet_move(number), true));
    }
  }
  EXPECT_EQ(rules.reduction(scout_node(10, 0), quiet_move(9), false), 4);
}

TEST(Pruning, CutsByNoisyMovesOnlyBeyondTheMargin) {
  const Pruning rules({.noisy_cut_depth = 5});
  EXPECT_EQ(rules.bar_for_noisy_cut(scout_node(5, 0), {}), 201);
  EXPECT_EQ(rules.bar_for_noisy_cut(scout_node(4, 0), {}), std::nullopt);
  EXPECT_EQ(rules.bar_for_noisy_cut(scout_node(8, 0), entry_of(200, 5, Bound::lower)),
            std::nullopt);
  EXPECT_EQ(rules.bar_for_noisy_cut(scout_node(8, 0), entry_of(200, 4, Bound::lower)), 201);
}

TEST(Pruning, ACaptureMustMakeUpWhatItsNodeLacksUnlessItChecks) {
  const Pruning rules({.exchange_depth = 6, .shortfall_depth = 2, .shortfall_share = 50});
  const Candidate capture{{1}, 1, true, 0};
  EXPECT_EQ(rules.exchange_threshold(scout_node(1, -600), capture, false), 201);
  EXPECT_EQ(rules.exchange_threshold(scout_node(1, -600), capture, true), -130);
  EXPECT_EQ(rules.exchange_threshold(scout_node(1, -199), capture, false), -130);
  EXPECT_EQ(rules.exchange_threshold(scout_node(3, -9000), capture, false), -390);
}

TEST(Pruning, AmendsAReductionByWhatTheMoveTurnsOutToDo) {
  const Pruning rules({.deeper_margin = 50, .shallower_margin = 10, .hindsight_reduction = 3});
  const auto hindsight = [&](int reduction, Value gain) {
    NodeFacts node = scout_node(4, 30 - gain);
    node.arrival = {.reduction = reduction, .eval = 30};
    return rules.hindsight(node);
  };
  EXPECT_EQ(hindsight(3, 1), 1);
  EXPECT_EQ(hindsight(2, 500), 0);
  EXPECT_EQ(hindsight(1, -101), -1);
  EXPECT_EQ(hindsight(0, -900), 0);

  NodeFacts node = scout_node(6, 0);
  node.may_prune = true;
  const Candidate move{.move = {1}, .number = 4, .noisy = false, .history = 0, .best_before = -5};
  EXPECT_EQ(rules.second_thought(node, move, 4), -1);
  EXPECT_EQ(rules.second_thought(node, move, 45), 0);
  EXPECT_EQ(rules.second_thought(node, move, 46), 1);
}

/// Its moves are exposed as its threats are.
struct ThreatenedToy : Toy, WithAbilities<ability::Threats> {
  Exposure threats() const { return at_stake; }
  static Exposure exposure(Move /*move*/, Exposure threats) { return threats; }

  Exposure at_stake;
};

TEST(MoveHistory, KeepsAMovesScoreApartForEachExposure) {
  MoveHistory<ThreatenedToy> history(SearchParams{});
  ThreatenedToy position;
  const auto score_under = [&](Exposure at_stake) {
    position.at_stake = at_stake;
    history.note_threats(position, 0);
    return history.of_quiet(position, {1}, 0);
  };
  EXPECT_EQ(score_under({300, 0}), 0);
  history.learn(position, {}, std::vector<Move>{{1}}, 3, 0);
  EXPECT_GT(score_under({500, 0}), 0);
  for (const Exposure other : {Exposure{0, 0}, Exposure{0, 300}, Exposure{300, 300}})
    EXPECT_EQ(score_under(other), 0);
}

TEST(MoveHistory, FavoursEscapesAndPutsOffMovesIntoDanger) {
  MoveHistory<ThreatenedToy> history({.history_for_escape = 1000, .history_for_exposure = 3000});
  const auto bonus_under = [&](Exposure at_stake) {
    ThreatenedToy position;
    position.at_stake = at_stake;
    history.note_threats(position, 0);
    return history.for_tactics(position, {1}, 0);
  };
  EXPECT_EQ(bonus_under({}), 0);
  EXPECT_EQ(bonus_under({300, 0}), 3000);
  EXPECT_EQ(bonus_under({0, 300}), -9000);
  EXPECT_EQ(bonus_under({100, 100}), -2000);
}

TEST(Pruning, SoftensAShallowCutMostAndNeverAWinOrALoss) {
  const Pruning rules({.softens_cuts = true});
  EXPECT_EQ(rules.softened(scout_node(1, 0), 201), 101);
  EXPECT_EQ(rules.softened(scout_node(9, 0), 201), 181);
  EXPECT_EQ(rules.softened(scout_node(1, 0), 1), 1);
  EXPECT_EQ(rules.softened(scout_node(1, 0), win_value - 3), win_value - 3);
  NodeFacts mated = scout_node(1, 0);
  mated.window = {-win_value + 4, -win_value + 5};
  EXPECT_EQ(rules.softened(mated, 40), 40);
  EXPECT_EQ(pruning.softened(scout_node(1, 0), 201), 201);
}

TEST(Pruning, TestsForSingularityOnlyWhatTheTableTrusts) {
  const NodeFacts node = scout_node(8, 0);
  EXPECT_TRUE(pruning.may_be_singular(node, entry_of(30, 5, Bound::lower, 1)));
  for (const HashEntry doubted :
       {entry_of(30, 4, Bound::lower, 1), entry_of(30, 8, Bound::upper, 1),
        entry_of(30, 8, Bound::lower), entry_of(win_value - 5, 8, Bound::lower, 1)})
    EXPECT_FALSE(pruning.may_be_singular(node, doubted));
}

}  // namespace
}  // namespace ply::detail
