#include "attacks.hpp"

#include <vector>

namespace shogi {

namespace {

struct Step {
  int right;
  int down;
};

constexpr std::array<Step, 8> way_steps{
    {{0, -1}, {-1, 0}, {-1, -1}, {1, -1}, {0, 1}, {1, 0}, {1, 1}, {-1, 1}}};

int stepped(int square, Step step) {
  const int column = column_of(square) + step.right;
  const int row = row_of(square) + step.down;
  return column >= 0 && column < 9 && row >= 0 && row < 9 ? 9 * row + column : nowhere;
}

/// For Sente.
std::vector<Step> steps_of_kind(Kind kind) {
  switch (kind) {
    case pawn: return {{0, -1}};
    case knight: return {{-1, -2}, {1, -2}};
    case silver: return {{-1, -1}, {0, -1}, {1, -1}, {-1, 1}, {1, 1}};
    case lance:
    case bishop:
    case rook: return {};
    case king:
    case horse:
    case dragon: return {way_steps.begin(), way_steps.end()};
    default: return {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {0, 1}};
  }
}

}  // namespace

AttackTables::AttackTables() {
  for (auto& from : ways) from.fill(-1);
  for (int from = 0; from < squares; ++from) {
    columns[column_of(from)] |= bit(from);
    for (int way = 0; way < 8; ++way) {
      for (int to = stepped(from, way_steps[way]); to != nowhere;
           to = stepped(to, way_steps[way])) {
        rays[way][from] |= bit(to);
        ways[from][to] = static_cast<std::int8_t>(way);
      }
    }
    for (int kind = 0; kind < no_kind; ++kind) {
      for (const Step step : steps_of_kind(static_cast<Kind>(kind))) {
        steps[0][kind][from] |= bit(stepped(from, step)) & whole_board;
        steps[1][kind][from] |= bit(stepped(from, {step.right, -step.down})) & whole_board;
      }
    }
  }
}

const AttackTables tables;

}  // namespace shogi
