#include <gtest/gtest.h>
#include <plyboard/base/text.hpp>

#include "support/samples.hpp"
#include "support/tables.hpp"

namespace ply::test {
namespace {

constexpr std::int64_t most_leaves = effort(5'000'000, 20'000);

void expect_count(const State& state, std::int64_t depth, std::int64_t leaves) {
  if (leaves > most_leaves) return;
  EXPECT_EQ(state.perft(static_cast<int>(depth)), leaves) << state.text() << " at depth " << depth;
}

void expect_counts_from_start(std::string_view game, const std::vector<std::int64_t>& counts) {
  const auto state = state_of(game);
  EXPECT_EQ(state->perft(0), 1);
  int depth = 0;
  for (const std::int64_t leaves : counts) expect_count(*state, ++depth, leaves);
}

// A line is `FEN ;D1 n ;D2 n`.
void expect_epd_counts(const std::filesystem::path& file, const std::string& variant) {
  for (const Row& row : read_rows(file, ';')) {
    const auto state = state_of("chess", row.front(), {{"variant", variant}});
    ASSERT_GT(row.size(), 1);
    for (const std::string& field : std::span(row).subspan(1)) {
      const std::vector<std::string_view> parts = words(field);
      expect_count(*state, parse_integer(parts.at(0).substr(1)).value(),
                   parse_integer(parts.at(1)).value());
    }
  }
}

TEST(Perft, ChessFromTheStart) {
  expect_counts_from_start("chess", {20, 400, 8902, 197281, 4865609});
}

TEST(Perft, CheckersFromTheStart) {
  expect_counts_from_start("checkers", {7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680});
}

TEST(Perft, TicTacToeFromTheStart) {
  expect_counts_from_start("tictactoe", {9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872});
}

TEST(Perft, ChessReferencePositions) {
  const auto file = reference_file("chess/perft.epd");
  if (!file) GTEST_SKIP() << no_reference_data;
  expect_epd_counts(*file, "standard");
}

TEST(Perft, Chess960ReferencePositions) {
  const auto file = reference_file("chess/perft960.epd");
  if (!file) GTEST_SKIP() << no_reference_data;
  expect_epd_counts(*file, "chess960");
}

TEST(Perft, CheckersReferencePositions) {
  const auto file = reference_file("checkers/perft.tsv");
  if (!file) GTEST_SKIP() << no_reference_data;
  for (const Row& row : read_tsv(*file)) {
    expect_count(*state_of("checkers", row.at(0)), std::stoll(row.at(1)), std::stoll(row.at(2)));
  }
}

}  // namespace
}  // namespace ply::test
