// What chess knows of endings, with and without Syzygy tables.

#include <algorithm>

#include <gtest/gtest.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/tablebases.hpp>

#include "support/samples.hpp"
#include "support/tables.hpp"

namespace ply::test {
namespace {

int evaluation_of(std::string_view fen) { return *state_of("chess", fen)->evaluate(); }

/// Null for a board that no game could reach. Squares count from a8.
std::unique_ptr<State> board_with(std::string_view pieces, std::span<const int> squares,
                                  char mover) {
  std::string board(64, '1');
  for (std::size_t i = 0; i < pieces.size(); ++i) board[squares[i]] = pieces[i];
  if (std::ranges::count(board, '1') + std::ssize(pieces) != 64) return nullptr;
  for (std::size_t rank_end = 56; rank_end > 0; rank_end -= 8) board.insert(rank_end, "/");
  try {
    return state_of("chess", board + ' ' + mover + " - -");
  } catch (const InputError&) {
    return nullptr;
  }
}

TEST(ChessEndings, DrawnMaterialCountsForLittle) {
  for (const char* fen : {"8/8/3k4/8/8/2K5/8/1N4N1 w - -", "8/8/3k4/8/1b6/8/K7/7R w - -",
                          "7k/8/8/7P/8/3B4/4K3/8 w - -", "7k/8/8/7P/7P/8/4K3/8 w - -"}) {
    EXPECT_LT(std::abs(evaluation_of(fen)), 80) << fen;
  }
  EXPECT_GT(evaluation_of("7k/8/8/7P/8/4B3/4K3/8 w - -"), 300);
  EXPECT_LT(evaluation_of("8/4k3/4b1p1/8/5P1P/4K1P1/3B4/8 w - -"),
            evaluation_of("8/4k3/3b2p1/8/5P1P/4K1P1/3B4/8 w - -"));
}

TEST(ChessEndings, TheBareKingIsDrivenToTheBishopsCorner) {
  EXPECT_GT(evaluation_of("7k/8/5K2/8/8/8/8/2B1N3 w - -"),
            evaluation_of("k7/8/2K5/8/8/8/8/2B1N3 w - -") + 200);
  EXPECT_GT(evaluation_of("7k/8/5K2/8/8/8/8/R7 w - -"),
            evaluation_of("8/8/5K2/3k4/8/8/8/R7 w - -"));
}

TEST(ChessEndings, APawnPastCatchingWins) {
  EXPECT_GT(evaluation_of("8/6p1/5k2/P7/8/8/6P1/6K1 w - -"),
            evaluation_of("8/6p1/3k4/P7/8/8/6P1/6K1 w - -") + 200);
}

TEST(ChessEndings, TheOppositionDecidesKingAndPawn) {
  EXPECT_EQ(evaluation_of("8/4k3/8/4K3/4P3/8/8/8 w - -"), 0);
  EXPECT_LT(evaluation_of("8/4k3/8/4K3/4P3/8/8/8 b - -"), -500);
}

TEST(ChessEndings, KingAndPawnAgreeWithSyzygy) {
  if (!HAS_FATHOM) GTEST_SKIP() << "chess was built without Fathom";
  const auto folder = reference_file("chess/syzygy");
  if (!folder) GTEST_SKIP() << no_reference_data;
  const auto tables = registry().game("chess").tablebases(folder->string());
  int compared = 0;
  for (int number = 0; number < 2 * 64 * 64 * 64; number += effort(7, 499)) {
    const std::array squares{number / 2 % 64, number / 128 % 64, number / 8192};
    const auto state = board_with(number / 2 % 3 == 0 ? "kKp" : "KkP", squares, "wb"[number % 2]);
    if (!state || state->outcome()) continue;
    const int value = *state->evaluate();
    ASSERT_EQ((value > 0) - (value < 0), static_cast<int>(tables->judge(*state)->prospect))
        << state->text();
    ++compared;
  }
  EXPECT_GT(compared, 500);
}

TEST(ChessEndings, TheTablesGiveTheReferenceValues) {
  if (!HAS_FATHOM) GTEST_SKIP() << "chess was built without Fathom";
  const auto folder = reference_file("chess/syzygy");
  if (!folder) GTEST_SKIP() << no_reference_data;
  const auto tables = registry().game("chess").tablebases(folder->string());
  int compared = 0;
  for (const Row& row : read_rows(*reference_file("chess/syzygy.epd"), ';')) {
    const auto state = state_of("chess", row[0] + ';');
    const std::optional<TableVerdict> verdict = tables->judge(*state);
    if (!verdict) continue;
    EXPECT_EQ(static_cast<int>(verdict->prospect), *parse_integer(words(row[1]).back()) / 2)
        << row[0];
    ++compared;
  }
  EXPECT_GT(compared, 100);
}

}  // namespace
}  // namespace ply::test
