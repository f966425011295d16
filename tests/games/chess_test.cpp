#include <cctype>
#include <set>

#include <gmock/gmock.h>
#include <plyboard/abilities/threats.hpp>
#include <plyboard/base/text.hpp>

#include "game/result.hpp"
#include "support/samples.hpp"
#include "support/tables.hpp"

namespace ply::test {
namespace {

using ::testing::HasSubstr;

std::string result_of(const State& state) {
  const std::optional<Outcome> outcome = state.outcome();
  return std::string((outcome ? GameResult::of(*outcome) : GameResult{}).marker());
}

// `e.p.` belongs to the move before it.
std::vector<std::string> typed_moves(std::string_view text) {
  std::vector<std::string> moves;
  for (const std::string_view word : words(text)) {
    if (word == "e.p.") {
      moves.back() += " e.p.";
    } else {
      moves.emplace_back(word);
    }
  }
  return moves;
}

std::string start_row(int number) {
  const auto state =
      state_of("chess", "", {{"variant", "chess960"}, {"start", std::to_string(number)}});
  return state->text().substr(0, 8);
}

std::string swap_case(std::string_view text) {
  std::string swapped;
  for (const char letter : text) {
    swapped +=
        static_cast<char>(std::isupper(letter) != 0 ? std::tolower(letter) : std::toupper(letter));
  }
  return swapped;
}

// Leaves out castling and en passant, which the evaluation ignores.
std::string with_colours_swapped(const std::string& fen) {
  const std::vector<std::string_view> fields = words(fen);
  std::string board;
  for (const std::string_view rank : split(fields[0], '/')) board.insert(0, "/" + swap_case(rank));
  return board.substr(1) + (fields[1] == "w" ? " b " : " w ") + swap_case(fields[2]) + " -";
}

TEST(Chess, ReadsPositionsAndMovesAsPeopleTypeThem) {
  for (const Row& row : read_tsv(TEST_DATA_DIR "/typed/positions.tsv")) {
    SCOPED_TRACE(row.at(0) + ": " + row.at(6));
    const KeyValues options{{"variant", row[1] == "chess960" ? "chess960" : "standard"}};
    const std::vector<std::string> moves = typed_moves(row[3]);
    std::unique_ptr<State> state;
    std::size_t played = 0;
    const std::string message = refusal([&] {
      state = state_of("chess", row[2], options);
      for (const std::string& move : moves) state->push(parse_next_move(*state, move)), ++played;
    });
    if (row[4] != "ERROR") {
      ASSERT_TRUE(state && played == moves.size()) << message;
      EXPECT_EQ(state->text(), row[4]);
      EXPECT_EQ(result_of(*state), row[5]);
    } else if (moves.empty()) {
      EXPECT_FALSE(state);
    } else {
      EXPECT_EQ(played + 1, moves.size()) << message;
      EXPECT_THAT(message, HasSubstr(quote(moves.back())));
    }
  }
}

TEST(Chess, AFlagFallLosesOnlyToMaterialThatCouldMate) {
  for (const Row& row : read_tsv(TEST_DATA_DIR "/typed/timeouts.tsv")) {
    const Side other = row.at(2) == "white" ? Side::second : Side::first;
    EXPECT_EQ(state_of("chess", row[1])->can_win(other), row.at(3) != "1/2-1/2") << row[0];
  }
}

TEST(Chess, NumbersChess960StartsAsScharnaglDoes) {
  EXPECT_EQ(start_row(0), "bbqnnrkr");
  EXPECT_EQ(start_row(1), "bqnbnrkr");
  EXPECT_EQ(start_row(96), "bbqnrnkr");
  EXPECT_EQ(start_row(518), "rnbqkbnr");
  EXPECT_EQ(start_row(534), "rnbkqbnr");
  EXPECT_EQ(start_row(959), "rkrnnqbb");
}

TEST(Chess, EveryChess960StartIsDistinctAndValid) {
  std::set<std::string> rows;
  for (int number = 0; number < 960; ++number) {
    const std::string row = start_row(number);
    EXPECT_TRUE(row.find('r') < row.find('k') && row.find('k') < row.rfind('r')) << row;
    EXPECT_NE(row.find('b') % 2, row.rfind('b') % 2) << row;
    rows.insert(row);
  }
  EXPECT_EQ(rows.size(), 960);
}

TEST(Chess, TheSeedPicksAChess960Start) {
  const GameSetup shuffled = setup_of("chess", "", {{"variant", "chess960"}});
  EXPECT_EQ(shuffled.start(1)->text(), shuffled.start(1)->text());
  EXPECT_NE(shuffled.start(1)->text(), shuffled.start(2)->text());
  EXPECT_EQ(setup_of("chess").start(1)->text(), state_of("chess")->text());
  EXPECT_THAT(refusal([] { setup_of("chess", "", {{"start", "3"}}); }),
              HasSubstr("needs the variant chess960"));
}

TEST(Chess, SaysWhyAMoveIsRefused) {
  const std::vector<Row> cases{
      {"", "e5", "cannot move to e5"},
      {"", "e3e4", "White has no piece on e3"},
      {"", "Nd2", "White has its own piece on d2"},
      {"", "Nf4", "no knight can move to f4"},
      {"", "hello", "write a move like e4"},
      {"", "O-O", "a piece is in the way"},
      {"", "e4=Q", "only a pawn that reaches the last rank"},
      {"4k3/8/8/8/8/8/8/R3K2R w Q -", "O-O", "lost the right to castle"},
      {"4kr2/8/8/8/8/8/8/R3K2R w KQ -", "O-O", "through or into check"},
      {"4kr2/8/8/8/8/8/8/R3K2R w KQ -", "Kf1", "the king would be in check there"},
      {"3kr3/8/8/8/8/8/8/R3K2R w KQ -", "O-O", "out of check"},
      {"3kr3/8/8/8/8/8/8/R3K2R w KQ -", "Ra2", "would still be in check"},
      {"4k3/8/8/b7/8/2N5/8/4K1N1 w - -", "Nce2", "the knight on c3 is pinned"},
      {"4k3/7p/8/8/8/5N2/8/1N2K3 w - -", "Nd2", "ambiguous: did you mean Nbd2 or Nfd2?"},
      {"8/4P3/8/8/8/1k6/8/6K1 w - -", "e8", "ambiguous: did you mean e8=Q, "},
      {"8/4P3/8/8/8/1k6/8/6K1 w - -", "e8=K", "a pawn becomes a queen, rook"}};
  for (const Row& row : cases) {
    EXPECT_THAT(refusal([&] { state_of("chess", row[0])->parse_move(row[1]); }), HasSubstr(row[2]));
  }
}

TEST(Chess, WritesTheShortestNotationAndTheProtocolsToken) {
  const std::vector<Row> cases{{"standard", "4k3/8/8/b7/8/2N5/8/4K1N1 w - -", "g1e2", "Ne2"},
                               {"standard", "4k3/8/8/R7/8/8/8/R3K3 w - -", "a1a3", "R1a3"},
                               {"standard", "8/8/1k6/8/4Q2Q/8/8/K6Q w - -", "h4e1", "Qh4e1"},
                               {"standard", "3r3k/4P3/8/8/8/8/8/6K1 w - -", "e7d8q", "exd8=Q+"},
                               {"standard", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "exd6"},
                               {"standard", "6k1/5ppp/8/8/8/8/8/3R2K1 w - -", "d1d8", "Rd8#"},
                               {"standard", "4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1c1", "O-O-O"},
                               {"chess960", "4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1h1", "O-O"}};
  for (const Row& row : cases) {
    const auto state = state_of("chess", row[1], {{"variant", row[0]}});
    const Move move = state->parse_move(row[2]);
    EXPECT_EQ(state->token(move), row[2]);
    EXPECT_EQ(state->notate(move), row[3]);
  }
}

TEST(Chess, TheEvaluationFavoursNeitherColour) {
  along_random_games(setup_of("chess"), effort(20, 1), [](const State& state) {
    EXPECT_EQ(state.evaluate(), state_of("chess", with_colours_swapped(state.text()))->evaluate())
        << state.text();
  });
}

TEST(Chess, TheEvaluationIsForTheMover) {
  EXPECT_GT(state_of("chess", "4k3/pp6/8/8/8/8/PP6/3QK3 w - -")->evaluate(), 700);
  EXPECT_LT(state_of("chess", "4k3/pp6/8/8/8/8/PP6/3QK3 b - -")->evaluate().value(), -700);
}

TEST(Chess, APieceIsExposedToACheaperOneOrWhereNothingGuardsIt) {
  const auto state = state_of("chess", "3rk3/8/2p5/1N6/8/8/1P6/2Q1K2R w - -");
  const auto at_stake = [&](const std::string& move) {
    const Exposure exposure =
        state->ability<ability::Threats>()->exposure(*state, parse_next_move(*state, move));
    return std::pair(exposure.before, exposure.after);
  };
  EXPECT_EQ(at_stake("Nc3"), std::pair(300, 0));
  EXPECT_EQ(at_stake("Nd4"), std::pair(300, 300));
  EXPECT_EQ(at_stake("Qd2"), std::pair(0, 900)) << "the king's guard is no help against a rook";
  EXPECT_EQ(at_stake("Rh7"), std::pair(0, 0));
  EXPECT_EQ(at_stake("b4"), std::pair(0, 0));
}

// Spellings from the plies before are often illegal or ambiguous now, which tests giving up.
TEST(Chess, ReadsQuicklyOnlyWhatItWouldReadSlowly) {
  std::vector<std::string> spellings;
  int quick = 0;
  along_random_games(setup_of("chess"), effort(10, 1), [&](State& state) {
    if (spellings.size() > 100) spellings.erase(spellings.begin(), spellings.end() - 100);
    std::ranges::copy(move_names(state), std::back_inserter(spellings));
    for (const std::string& spelling : spellings) {
      const std::optional<Move> move = state.read_move_quickly(spelling);
      if (!move) continue;
      ASSERT_EQ(state.read_move(' ' + spelling).matches, std::vector{*move})
          << spelling << " in " << state.text();
      ++quick;
    }
  });
  EXPECT_GT(quick, 1000);
}

}  // namespace
}  // namespace ply::test
