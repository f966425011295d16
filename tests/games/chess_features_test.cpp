// What chess shows to a network.

#include <bit>
#include <cctype>

#include <gtest/gtest.h>
#include <plyboard/base/text.hpp>

#include "support/samples.hpp"

namespace ply::test {
namespace {

using Words = std::vector<std::uint64_t>;

Words seen_by(Side viewer, const std::string& fen) {
  const auto state = state_of("chess", fen);
  Words words(Features::words_for(state->feature_set().value().size));
  Features features(words);
  state->features(viewer, features);
  return words;
}

std::string with_files_reversed(std::string_view board) {
  std::string turned;
  for (const std::string_view rank : split(board, '/'))
    turned += (turned.empty() ? "" : "/") + std::string(rank.rbegin(), rank.rend());
  return turned;
}

std::string with_colours_exchanged(std::string_view board) {
  std::string turned = with_files_reversed(std::string(board.rbegin(), board.rend()));
  for (char& letter : turned)
    letter =
        static_cast<char>(std::isupper(letter) != 0 ? std::tolower(letter) : std::toupper(letter));
  return turned;
}

TEST(ChessFeatures, DependOnNeitherColourNorWing) {
  Random random(7);
  for (int game = 0; game < 4; ++game) {
    for (const auto state = state_of("chess"); !state->outcome();
         state->push(state->random_move(random))) {
      const std::string fen = state->text();
      const std::string board = fen.substr(0, fen.find(' '));
      const bool white_moves = state->to_move() == Side::first;
      const std::string same = white_moves ? " w - -" : " b - -";
      const std::string other = white_moves ? " b - -" : " w - -";
      const Words seen = seen_by(Side::first, board + same);
      ASSERT_EQ(seen, seen_by(Side::first, with_files_reversed(board) + same)) << fen;
      ASSERT_EQ(seen, seen_by(Side::second, with_colours_exchanged(board) + other)) << fen;
    }
  }
}

/// White's, in one word of those that name no square.
std::uint64_t facts_of(const std::string& board, std::size_t word) {
  constexpr std::size_t planes = 16;
  return seen_by(Side::first, board + " b - -").at(planes + word);
}

TEST(ChessFeatures, NameAThreatAlikeOnAnySquare) {
  constexpr std::size_t threats = 2;
  const std::uint64_t knight_on_rook = facts_of("7k/8/3r4/8/4N3/8/8/7K", threats);
  EXPECT_EQ(std::popcount(knight_on_rook), 1);
  EXPECT_EQ(facts_of("7k/8/8/r7/8/1N6/8/7K", threats), knight_on_rook);
  EXPECT_NE(facts_of("7k/2p5/3r4/8/4N3/8/8/7K", threats), knight_on_rook) << "it is defended";
  EXPECT_EQ(facts_of("7k/8/r7/8/4N3/8/8/7K", threats), 0);
}

TEST(ChessFeatures, ShowAPinAndAForkToCome) {
  constexpr std::size_t tactics = 3;
  const auto more_in = [](const std::string& with, const std::string& without) {
    return std::popcount(facts_of(with, tactics) & ~facts_of(without, tactics));
  };
  EXPECT_EQ(more_in("4k3/4n3/8/8/8/8/8/K3R3", "3k4/4n3/8/8/8/8/8/K3R3"), 2);
  EXPECT_EQ(more_in("r3k3/8/8/3N4/8/8/8/7K", "r4k2/8/8/3N4/8/8/8/7K"), 2);
}

}  // namespace
}  // namespace ply::test
