// Running a network: that every way to evaluate a position agrees, and that files come back whole.

#include <climits>

#include <gmock/gmock.h>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/network_evaluator.hpp>

#include "network/forward.hpp"
#include "network/model.hpp"
#include "network/network_file.hpp"
#include "support/minimax.hpp"
#include "support/networks.hpp"
#include "support/samples.hpp"

namespace ply::test {
namespace {

using detail::Network;
using detail::Sums;

std::vector<std::uint64_t> features_of(const State& state, const Inputs& inputs) {
  std::vector<std::uint64_t> words(std::size_t{2} * Features::words_for(inputs.features.size));
  inputs.list(state, words);
  return words;
}

/// Each pass keeps its sums from one position to the next. The reference starts afresh.
void expect_passes_to_agree(const GameSetup& game, const Network& network) {
  const std::vector<Build<detail::Forward>> passes = detail::forward_passes();
  std::vector<Sums> kept(passes.size(), Sums(network));
  along_random_games(game, 2, [&](const State& state) {
    const std::vector<std::uint64_t> words = features_of(state, network.inputs());
    Sums fresh(network);
    const std::int32_t expected = scalar_forward(network, fresh, words.data(), state.to_move());
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      ASSERT_EQ(passes[pass].run(network, kept[pass], words.data(), state.to_move()), expected)
          << passes[pass].name << " at " << state.text();
      ASSERT_EQ(kept[pass].values, fresh.values) << passes[pass].name;
    }
  });
}

TEST(Network, IncrementalVectorPassesEqualAFreshScalarOne) {
  for (const char* name : {"chess", "backgammon", "connect4", "kalah"}) {
    const GameSetup game = setup_of(name);
    for (const int width : {32, 96})
      expect_passes_to_agree(game, random_network(game, width, 0.05));
  }
}

TEST(Network, PassesAgreeOnSquaredSums) {
  const GameSetup game = setup_of("chess");
  Inputs inputs = Inputs::of(game);
  inputs.squares_sums = true;
  const Network network = random_network(inputs, 160, 0.05);
  expect_passes_to_agree(game, network);
  EXPECT_EQ(read_network("saved", write_network(network), "chess"), network);
}

TEST(Network, PassesAgreeOnShapes) {
  for (const char* name : {"gomoku", "breakthrough", "hex", "gardner"}) {
    const GameSetup game = setup_of(name);
    expect_passes_to_agree(game, random_network(with_every_part(game), 64, 0.01));
  }
}

// Sums wrap round here, and every clip is reached.
TEST(Network, PassesAgreeAtTheLimitsOfWidthAndWeight) {
  const GameSetup game = setup_of("checkers");
  const Network drawn = random_network(game, Layout::widest, 1);
  expect_passes_to_agree(game, drawn);
  std::vector<std::int16_t> greatest(drawn.layout().size());
  for (std::size_t i = 0; i < greatest.size(); ++i)
    greatest[i] = static_cast<std::int16_t>(drawn.layout().limit(i) * Network::one);
  expect_passes_to_agree(game, {drawn.inputs(), Layout::widest, 100, greatest});
}

void expect_minimax_of_a_network(const char* name, Comparison how, bool from_view = false) {
  const GameSetup game = setup_of(name);
  const Network network = random_network(game, 32, 0.05, from_view);
  const SavedNetwork file(network);
  how.evaluate = [&](const State& state) {
    const int value = detail::NetworkEvaluator(network).evaluate(state);
    return game.game->has_chance() ? std::clamp(value, -300, 300) : value;
  };
  const KeyValues options{
      {"selective", "false"}, {"quiescence", "false"}, {"hash", "1"}, {"weights", file.path()}};
  compare_with_minimax(*registry().create("alphabeta", *game.game, options), game, how);
}

TEST(Network, SearchEqualsMinimaxOverItsOwnFeaturesAndOverAView) {
  expect_minimax_of_a_network("checkers", {.depth = 3, .one_in = 8});
  for (const bool from_view : {false, true})
    expect_minimax_of_a_network("othello", {.depth = 2, .one_in = 8}, from_view);
  expect_minimax_of_a_network("morris", {.depth = 2, .one_in = 8});
}

// The search follows this game's change_features(), and the reference lists each position afresh.
TEST(Network, SearchByChangesEqualsMinimaxByRefreshes) {
  expect_minimax_of_a_network("faulty", {.games = 4, .depth = 3});
}

TEST(Network, SearchEqualsExpectiminimaxWithDice) {
  expect_minimax_of_a_network("backgammon", {.depth = 2, .one_in = effort(12, 30), .rounding = 1});
}

TEST(Network, LeavesAKnownEndingToTheGame) {
  const SavedNetwork file(random_network(setup_of("chess"), 32, 0.05));
  const auto score_with = [](const std::string& weights, std::string_view fen) {
    return registry()
        .create("alphabeta", registry().game("chess"), {{"weights", weights}})
        ->search(*state_of("chess", fen), {.depth = 2}, {}, {})
        .lines[0]
        .score;
  };
  constexpr std::string_view ending = "8/8/8/4k3/8/8/8/R3K3 w - -";
  EXPECT_EQ(score_with(file.path(), ending), score_with("classic", ending));
  EXPECT_NE(score_with(file.path(), ""), score_with("classic", ""));
}

TEST(Network, OfEarlierFeaturesKeepsThemAndTheEndingsThatItLeftToTheGame) {
  const GameSetup game = setup_of("chess");
  const FeatureSet released{"pieces-and-passers", 896};
  const Inputs inputs = Inputs::going_on_with(released, game);
  ASSERT_EQ(inputs.features, released);
  const auto pawn_ending = state_of("chess", "4k3/pp6/8/8/8/8/PPP5/4K3 w - -");
  EXPECT_FALSE(inputs.judges(*pawn_ending));
  EXPECT_TRUE(Inputs::of(game).judges(*pawn_ending));

  // The search lists them from the rules type, and this from the State.
  const Network network = random_network(inputs, 32, 0.05);
  const SavedNetwork file(network);
  const auto state = state_of("chess");
  int best = INT_MIN;
  for (const Move move : std::vector(state->moves().begin(), state->moves().end())) {
    state->push(move);
    best = std::max(best, -detail::NetworkEvaluator(network).evaluate(*state));
    state->pop();
  }
  const KeyValues exact{{"selective", "false"}, {"quiescence", "false"}, {"weights", file.path()}};
  const auto searcher = registry().create("alphabeta", *game.game, exact);
  EXPECT_EQ(searcher->search(*state, {.depth = 1}, {}, {}).lines[0].score.hundredths, best);
}

TEST(Features, AreTheSameForBothSidesOfAStartPosition) {
  for (const char* name : {"chess", "checkers"}) {
    const GameSetup game = setup_of(name);
    const std::vector<std::uint64_t> words = features_of(*game.start(), Inputs::of(game));
    const auto middle = words.begin() + std::ssize(words) / 2;
    EXPECT_EQ(std::vector(words.begin(), middle), std::vector(middle, words.end())) << name;
  }
}

TEST(Features, OfAMirroredGameAreThoseThatTheSymmetryGives) {
  const GameSetup game = setup_of("connect4");
  const Inputs inputs = Inputs::of(game);
  const auto state = state_of("connect4", "1122335");
  const Symmetry mirror = inputs.symmetries(*state).at(0);
  const std::vector<std::uint64_t> words = features_of(*state, inputs);
  const std::vector<std::uint64_t> turned = features_of(*state_of("connect4", "7766553"), inputs);
  EXPECT_NE(words, turned);
  for (int feature = 0; feature < inputs.features.size; ++feature) {
    EXPECT_EQ(words[feature / 64] >> feature % 64 & 1,
              turned[mirror[feature] / 64] >> mirror[feature] % 64 & 1);
  }
}

std::vector<int> first_sides_features(const ViewFeatures& features, const View& view) {
  std::vector<std::uint64_t> first(Features::words_for(static_cast<int>(features.size())));
  std::vector<std::uint64_t> second = first;
  features.list(view, {Features(first), Features(second)});
  std::vector<int> listed;
  for (int feature = 0; feature < features.size(); ++feature) {
    if ((first[feature / 64] >> feature % 64 & 1) != 0) listed.push_back(feature);
  }
  return listed;
}

TEST(ViewFeatures, HaveOneForEachPieceOfAStackAndEachDie) {
  const GameSetup kalah = setup_of("kalah");
  EXPECT_EQ(first_sides_features(ViewFeatures::survey(kalah), kalah.start()->view()).size(), 48);

  const ViewFeatures with_die = ViewFeatures::survey(setup_of("faulty"));
  EXPECT_EQ(first_sides_features(with_die, state_of("faulty", "5 1")->view()),
            (std::vector{0, 2, 7}));
  EXPECT_EQ(first_sides_features(with_die, state_of("faulty", "5 2")->view()),
            (std::vector{0, 2, 8}));
}

TEST(ViewFeatures, FollowASymmetryOfTheCells) {
  const GameSetup game = setup_of("kalah");
  const ViewFeatures features = ViewFeatures::survey(game);
  View view = state_of("kalah", "1,0,3,2,0,5,7/4,0,0,6,1,1,9 s")->view();
  Symmetry reversal;
  for (int cell = features.cells; cell-- > 0;) reversal.push_back(cell);
  const Symmetry moved = features.from_cells(reversal);
  std::vector<int> expected = first_sides_features(features, view);
  for (int& feature : expected) feature = moved[feature];
  std::ranges::reverse(view.cells);
  EXPECT_THAT(first_sides_features(features, view), testing::UnorderedElementsAreArray(expected));
}

TEST(ViewFeatures, AreOutOfDateOnceAPieceIsRenamed) {
  const GameSetup game = setup_of("othello");
  const Network trained = random_network(game, 32, 0.05, true);
  EXPECT_NO_THROW(check_weights(SavedNetwork(trained).path(), game));
  Inputs renamed = trained.inputs();
  renamed.view.kinds.front().name = "stone";
  const SavedNetwork stale({renamed, 32, 100, {trained.values().begin(), trained.values().end()}});
  EXPECT_THAT(refusal([&] { check_weights(stale.path(), game); }),
              testing::HasSubstr("the piece 'stone', and this one has 'disc'"));
}

Network read_text_as_network(const std::string& text, const std::string& game) {
  return read_network("w", text, game);
}

std::string sample_of_format_1() {
  return bytes_of_model(std::filesystem::path(TEST_DATA_DIR) / "../plugins/faulty/network.txt");
}

TEST(NetworkFile, ComesBackWhole) {
  for (const char* name : {"connect4", "kalah", "dicerace"}) {
    const Network plain = random_network(setup_of(name), 32, 1);
    const Network network(plain.inputs(), 32, 100, plain.values(),
                          {.samples = true, .constants = {{"reduction_base", -5}}});
    EXPECT_TRUE(read_text_as_network(write_network(network), name) == network) << name;
  }
}

TEST(NetworkFile, KeepsShapesAndAPolicy) {
  for (const char* name : {"breakthrough", "morris", "gardner"}) {
    const Network plain = random_network(with_every_part(setup_of(name)), 32, 1);
    const Network network(plain.inputs(), 32, 100, plain.values(),
                          {.sampling = {{"playouts", 50}}});
    EXPECT_TRUE(read_text_as_network(write_network(network), name) == network) << name;
  }
}

TEST(NetworkFile, IsRefusedWithAnyDigitOfItsBoardChanged) {
  const std::string bytes =
      write_network(random_network(with_every_part(setup_of("tictactoe")), 32, 1));
  for (std::size_t at = bytes.find("\nheads:"); at < bytes.find("\nchecksum:"); ++at) {
    if (std::isdigit(bytes[at]) == 0) continue;
    std::string damaged = bytes;
    damaged[at] = damaged[at] == '9' ? '0' : '9';
    EXPECT_THAT(refusal([&] { read_text_as_network(damaged, "tictactoe"); }),
                testing::StartsWith("w:"));
  }
}

TEST(NetworkFile, IsRefusedWithAnyCharacterChanged) {
  for (const std::string& text :
       {sample_of_format_1(), write_network(random_network(setup_of("faulty"), 32, 1))}) {
    for (std::size_t at = 0; at < text.size(); at += effort(7, 71)) {
      std::string damaged = text;
      damaged[at] = damaged[at] == '1' ? '2' : '1';
      EXPECT_THAT(refusal([&] { read_text_as_network(damaged, "faulty"); }),
                  testing::StartsWith("w:"));
    }
  }
}

TEST(NetworkFile, MayHaveATitleAndAnyLineBreaks) {
  std::string text = sample_of_format_1();
  const Network network = read_text_as_network(text, "faulty");
  const auto weights = text.begin() + static_cast<std::ptrdiff_t>(text.find("weights:") + 9);
  const auto checksum = text.begin() + static_cast<std::ptrdiff_t>(text.find("\nchecksum:"));
  std::replace(weights, checksum, '\n', '\t');
  EXPECT_TRUE(read_text_as_network("Plyboard-trained, in May\r\n\r\n" + text, "faulty") == network);
}

TEST(NetworkFile, IsCalledCutOffWhereverItIsCut) {
  const std::string bytes = write_network(random_network(setup_of("faulty"), 32, 1));
  for (std::size_t at = binary_network_title.size(); at < bytes.size(); at += effort(7, 71)) {
    EXPECT_THAT(refusal([&] { read_text_as_network(bytes.substr(0, at), "faulty"); }),
                testing::HasSubstr("cut off"));
  }
  const std::string text = sample_of_format_1();
  for (std::size_t at = text.find("weights:") + 8; at < text.find("checksum:") + 8;
       at += effort(7, 71)) {
    EXPECT_THAT(refusal([&] { read_text_as_network(text.substr(0, at), "faulty"); }),
                testing::HasSubstr("cut off"));
  }
  EXPECT_THAT(refusal([&] { read_text_as_network(text + "1\n", "faulty"); }),
              testing::HasSubstr("added to"));
}

TEST(VectorBuilds, NeedEveryExtensionThatHighwayCompilesThemFor) {
  const std::vector<Build<detail::Forward>> passes = detail::forward_passes();
  ASSERT_EQ(passes.back().name, "baseline");
  for (const Build<detail::Forward>& pass : std::span(passes).first(passes.size() - 1)) {
    for (const std::string_view extension : split(pass.extensions, ',')) {
      Extensions fewer = processor_extensions();
      fewer.at(extension) = false;
      EXPECT_THAT(runnable_builds({pass}, fewer), testing::IsEmpty()) << extension;
    }
  }
  // An extension that Highway lists and that is never asked about would cost every machine speed.
  const auto chosen = [&](std::string_view name) {
    return std::ranges::find(passes, name, &Build<detail::Forward>::name);
  };
  ASSERT_EQ(chosen("AVX2") != passes.end(),
            has_all(processor_extensions(), "avx2,bmi,bmi2,fma,f16c,pclmul,aes"));
  EXPECT_EQ(chosen("AVX-512") != passes.end(),
            chosen("AVX2") != passes.end() &&
                has_all(processor_extensions(), "avx512vl,avx512dq,avx512bw"));
  if (chosen("AVX2") != passes.end()) {
    EXPECT_THAT(split(chosen("AVX2")->extensions, ','), testing::IsSupersetOf({"bmi", "f16c"}));
  }
}

TEST(ShippedNetworks, FitTheirGamesAndAreUnderAMegabyte) {
  for (const char* name : {"backgammon", "checkers", "chess", "connect4", "othello"}) {
    const GameSetup game = setup_of(name);
    const Model model("default", *game.game);
    ASSERT_NE(model.network_for(*game.start()), nullptr) << name;
    EXPECT_LT(model.text_for(*game.start()).size(), 1'000'000) << name;
  }
}

}  // namespace
}  // namespace ply::test
