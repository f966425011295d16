#pragma once

// A game as a trainer keeps it: small, quick to replay, and free of any set of features.
// docs/formats.md describes it.

#include <plyboard/search/finding.hpp>

#include "game/setup.hpp"

namespace ply {

/// A Finding, with each move as its place among the legal ones. It points into its game.
struct PackedFinding {
  std::size_t step = 0;  ///< that the search was for
  double value = 0;
  Finding::Bound bound = Finding::Bound::exact;
  std::span<const std::uint16_t> path{};
  std::span<const std::uint16_t> choices{};  ///< a place and its visits, for each
};

struct PackedGame {
  static constexpr std::int16_t no_score = INT16_MIN;

  std::string start{};      ///< empty for the usual one
  std::int32_t points = 0;  ///< the first side's, as is the margin
  std::optional<float> margin{};
  std::uint32_t opening = 0;  ///< how many of the steps were not chosen by a search
  /// Each step's place among the legal ones, and the mover's score for the turn that it begins.
  std::vector<std::uint16_t> steps{};
  std::vector<std::int16_t> scores{};
  std::vector<std::uint16_t> findings{};
  /// Of the last position's text. It shows if the game has since put its moves in another order.
  std::uint32_t end_checksum = 0;

  /// The game played to its end, step by step. Throws InputError.
  std::unique_ptr<State> replay(const GameSetup& game) const;
  /// In the order of their steps.
  std::vector<PackedFinding> unpack_findings() const;
  /// Keeps those of the positions that were played.
  void drop_inner_findings();

  void serialize(auto& archive) {
    archive(start, points, margin, opening, steps, scores, findings, end_checksum);
  }
};

std::uint32_t crc_of(std::string_view bytes);

/// Packs one game as it is played.
class GamePacker {
 public:
  /// `start` has no moves yet.
  GamePacker(const GameSetup& game, const State& start);

  /// `before` does not have the turn yet. Throws InputError for a position that is too wide.
  void add_turn(const State& before, Move turn, std::optional<int> score,
                std::span<const Finding> findings = {});
  /// The turns so far were not chosen by a search.
  void end_opening() { packed_.opening = packed_.steps.size(); }
  PackedGame finish(const State& end, int first_sides_points) &&;

 private:
  std::uint16_t place_of(Move step) const;
  void add_finding(const Finding& finding);

  PackedGame packed_;
  std::unique_ptr<State> steps_;
};

}  // namespace ply
