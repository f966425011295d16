// A network's shapes, policy and heads: that the trainer and the engine mean the same by them.

#include <cmath>
#include <numeric>

#include <gtest/gtest.h>
#include <plyboard/detail/network_evaluator.hpp>
#include <plyboard/toolkit/evaluator.hpp>

#include "learn/network_fit.hpp"
#include "network/board_survey.hpp"
#include "network/scale.hpp"
#include "support/networks.hpp"
#include "support/samples.hpp"

namespace ply::test {
namespace {

using Chooser = std::function<Move(const State&)>;

/// From random games, in which a search is said to have found the moves of `choose`.
Examples<NetworkExample> examples_of(const GameSetup& game, const Inputs& inputs, int games,
                                     const Chooser& choose) {
  Examples<NetworkExample> examples;
  NetworkExampleMaker maker(game, inputs);
  Random random(1);
  for (int played = 0; played < games; ++played) {
    const std::unique_ptr<State> state = game.start();
    GamePacker packer(game, *state);
    while (!state->outcome()) {
      const Move move = state->random_move(random);
      const std::array findings{Finding{.choices = {{choose(*state)}}}};
      packer.add_turn(*state, move, 0, findings);
      state->push(move);
    }
    const std::optional<Side> winner = state->outcome()->winner;
    const int points = !winner ? 0 : winner == Side::first ? 1 : -1;
    maker.add(std::move(packer).finish(*state, points), {.lambda = 1}, false, examples);
  }
  return examples;
}

detail::Network trained_on(const GameSetup& game, const Inputs& inputs,
                           Examples<NetworkExample>& examples) {
  const LessonMaker lessons(inputs, inputs.symmetries(*game.start()));
  FloatNetwork trained =
      FloatNetwork::fresh(layout_of(inputs, lessons.windows(), 32), Loss::cross_entropy, 1);
  fit_network(trained, examples.training, lessons, {.seconds = HUGE_VAL, .rate = 0.02, .policy = 1},
              [](double) { return true; });
  return {inputs, 32, network_scale(*game.game), trained.quantised()};
}

/// How often the engine's likeliest move is a `wanted` one, where only some are.
double share_of_wanted_moves(const GameSetup& game, const detail::Network& network,
                             const std::function<bool(const State&, Move)>& is_wanted) {
  const SavedNetwork saved(network);
  toolkit::Evaluator evaluator(*game.game, saved.path());
  evaluator.begin(*game.start());
  double asked = 0;
  double right = 0;
  along_random_games(game, 6, [&](State& state) {
    const auto wanted =
        std::ranges::count_if(state.moves(), [&](Move move) { return is_wanted(state, move); });
    if (state.outcome() || wanted == 0 || 2 * wanted > std::ssize(state.moves())) return;
    const std::vector<double> priors = evaluator.priors(state);
    EXPECT_NEAR(std::accumulate(priors.begin(), priors.end(), 0.0), 1, 1e-9);
    ++asked;
    right +=
        is_wanted(state, state.moves()[std::ranges::max_element(priors) - priors.begin()]) ? 1 : 0;
  });
  return right / asked;
}

// Each side sees these boards in its own way, and one of them has no kit.
TEST(Policy, LearnsToCaptureForBothSides) {
  const auto captures = [](const State& state, Move move) { return !state.is_quiet(move); };
  constexpr std::array names{"plainpawns", "breakthrough"};
  for (const char* name : std::span(names).first(effort(2, 1))) {
    const GameSetup game = setup_of(name);
    const Inputs inputs = with_every_part(game);
    Random random(2);
    Examples<NetworkExample> examples =
        examples_of(game, inputs, effort(200, 60), [&](const State& state) {
          const auto found =
              std::ranges::find_if(state.moves(), std::bind_front(captures, std::cref(state)));
          return found != state.moves().end() ? *found : state.random_move(random);
        });
    EXPECT_GT(share_of_wanted_moves(game, trained_on(game, inputs, examples), captures), 0.8)
        << name;
  }
}

TEST(Heads, LearnDrawsAndMargins) {
  const GameSetup game = setup_of("othello");
  Inputs inputs = Inputs::of(game);
  inputs.heads = Layout::all_heads;
  Examples<NetworkExample> examples =
      examples_of(game, inputs, 10, [](const State& state) { return state.moves().front(); });
  for (NetworkExample& example : examples.training) {
    example.target = 0;
    example.margin = example.mover == Side::first ? 12 : -12;
    example.drawn = example.mover == Side::first ? 1 : 0;
  }
  const SavedNetwork saved(trained_on(game, inputs, examples));
  toolkit::Evaluator evaluator(*game.game, saved.path());
  const std::unique_ptr<State> state = game.start();
  evaluator.begin(*state);
  play(*state, "f5 d6");
  EXPECT_NEAR(evaluator.margin(*state).value(), 12, 3);
  EXPECT_GT(evaluator.probabilities(*state)->draw, 0.8);
  play(*state, "c3");
  EXPECT_NEAR(evaluator.margin(*state).value(), -12, 3);
  EXPECT_LT(evaluator.probabilities(*state)->draw, 0.2);
}

TEST(Shapes, ShareTheirRowsAcrossTheBoard) {
  const GameSetup game = setup_of("gomoku");
  Inputs inputs = with_every_part(game);
  inputs.shapes = Shapes::lines;
  LessonMaker lessons(inputs, {});
  const auto rows_for = [&](std::vector<std::uint16_t> own) {
    std::vector rows =
        lessons.make({.features = own.data(), .own = static_cast<std::uint16_t>(own.size())})
            .viewers[0]
            .shapes;
    std::ranges::sort(rows);
    return rows;
  };
  // Three in a row, with room all round it.
  EXPECT_EQ(rows_for({95, 96, 97}), rows_for({126, 127, 128}));
  EXPECT_NE(rows_for({95, 96, 97}), rows_for({95, 96, 98}));
  EXPECT_EQ(rows_for({112}).size(), 4 * 6);
}

TEST(Network, KeepsItsValuesWhenItGainsParts) {
  const GameSetup game = setup_of("breakthrough");
  const detail::Network plain = random_network(game, 32, 0.05);
  const Inputs inputs = with_every_part(game);
  const FloatNetwork grown =
      FloatNetwork::from(plain, layout_of(inputs, windows_of(inputs), 32), Loss::squared);
  const detail::Network larger(inputs, 32, plain.scale(), grown.quantised());
  detail::NetworkEvaluator before(plain);
  detail::NetworkEvaluator after(larger);
  along_random_games(
      game, 2, [&](State& state) { ASSERT_EQ(after.evaluate(state), before.evaluate(state)); });
}

TEST(MoveSurvey, NoticesMovesWhoseCellsChange) {
  EXPECT_FALSE(survey_moves(setup_of("connect4")).keep_their_cells);
  EXPECT_TRUE(survey_moves(setup_of("amazons")).keep_their_cells);
}

}  // namespace
}  // namespace ply::test
