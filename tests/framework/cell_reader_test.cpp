// Reading a view's cells from the bytes of a position, and what the search makes of that.

#include <gmock/gmock.h>
#include <plyboard/detail/cell_reader.hpp>
#include <plyboard/detail/network_evaluator.hpp>

#include "network/network.hpp"
#include "support/samples.hpp"

namespace ply::test {
namespace {

using detail::CellReader;

detail::PositionBytes bytes_in(const State& state) {
  return state.ability<detail::ReadableCells>()->bytes(state);
}

void expect_same_cell(const CellReader::Content& read, const Cell& shown) {
  ASSERT_EQ(read.count, shown.piece ? shown.count : 0);
  if (read.count == 0) return;
  EXPECT_EQ(read.owner, shown.piece->owner);
  EXPECT_EQ(read.kind, shown.piece->kind);
}

// Mailboxes, bitboards by side and by kind, a board kept from the mover's side, and heaps.
TEST(CellReader, AgreesWithTheViewInGamesThatItHasNotSeen) {
  for (const char* game :
       {"gardner", "plainpawns", "chess", "checkers", "othello", "connect4", "kalah", "morris"}) {
    SCOPED_TRACE(game);
    const CellReader* reader = detail::cell_reader_for(*state_of(game));
    ASSERT_NE(reader, nullptr);
    detail::CellTracker tracker(*reader);
    int positions = 0;
    int read = 0;
    along_random_games(setup_of(game), effort(20, 4), [&](State& state) {
      const auto contents = tracker.read(bytes_in(state), state.to_move());
      const View view = state.view();
      ++positions;
      read += contents.empty() ? 0 : 1;
      for (std::size_t cell = 0; cell < contents.size(); ++cell)
        expect_same_cell(reader->contents()[contents[cell]], view.cells[cell]);
    });
    EXPECT_GT(read, positions / 2);
  }
}

TEST(CellReader, LeavesToTheViewWhatRandomGamesNeverShow) {
  const auto state = state_of("gardner", "P3k/5/5/5/K4 w - - 0 1");
  detail::CellTracker tracker(*detail::cell_reader_for(*state));
  EXPECT_TRUE(tracker.read(bytes_in(*state), state->to_move()).empty());
  const auto start = state_of("gardner");
  EXPECT_EQ(tracker.read(bytes_in(*start), start->to_move()).size(), 25);
}

TEST(CellReader, RanksPiecesByTheirMoves) {
  const auto contents = detail::cell_reader_for(*state_of("gardner"))->contents();
  const auto mobility = [&](std::string_view kind) {
    return std::ranges::find(contents, kind, &CellReader::Content::kind)->mobility;
  };
  EXPECT_LT(mobility("pawn"), mobility("knight"));
  EXPECT_LT(mobility("knight"), mobility("queen"));
}

detail::Network random_view_network(const GameSetup& game) {
  Inputs inputs = Inputs::of(game, true);
  std::vector<std::int16_t> values(
      Layout{static_cast<std::size_t>(inputs.features.size), Layout::width_step}.size());
  Random random(1);
  for (std::int16_t& value : values) value = static_cast<std::int16_t>(random.below(161) - 80);
  return {std::move(inputs), Layout::width_step, 1000, values};
}

TEST(CellReader, GivesANetworkTheFeaturesOfTheView) {
  for (const char* game : {"gardner", "othello", "kalah"}) {
    const detail::Network network = random_view_network(setup_of(game));
    detail::NetworkEvaluator by_view(network);
    detail::NetworkEvaluator by_bytes(network);
    by_bytes.read_cells_like(*state_of(game));
    along_random_games(setup_of(game), effort(40, 4), [&](State& state) {
      ASSERT_EQ(by_bytes.evaluate(state), by_view.evaluate(state)) << state.text();
      ASSERT_TRUE(std::ranges::equal(by_bytes.features(), by_view.features())) << state.text();
    });
  }
}

}  // namespace
}  // namespace ply::test
