#pragma once

#include "record/book.hpp"
#include "web/arrangement.hpp"
#include "web/wire.hpp"

namespace ply::web {

/// All that a page shows of one board.
struct Scene {
  std::string id{};
  GameSetup setup{};
  PerSide<Occupant> occupants{};
  std::unique_ptr<Book> book{};
  Record record{};
  std::unique_ptr<State> state{};
  Clocks clocks{};
  std::optional<Instant> turn_start{};  ///< while the mover's clock runs
  bool draw_offered = false;            ///< by the mover, to a person who has yet to answer
  std::string failure{};                ///< why the game cannot go on
  Json review{};                        ///< null until one is asked for
  std::uint64_t version = 0;

  bool over() const { return record.result != "*"; }
  /// Whether a person is to choose a move.
  bool awaits_move() const;
  /// How many plies stay if the last move that a person made is taken back.
  std::optional<std::size_t> plies_after_undo() const;
  /// Throws InputError for a ply that the game has not reached.
  std::unique_ptr<State> state_at(std::int64_t ply) const;

  Json as_json() const;
  Json position_json(const State& position) const;
};

}  // namespace ply::web
