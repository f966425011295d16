#pragma once

#include <map>
#include <unordered_map>

#include "record/book_text.hpp"
#include "record/replay.hpp"

namespace ply {

/// Builds a book from games, and from the rows of other books.
class BookMaker {
 public:
  struct Limits {
    std::size_t plies = 20;       ///< that are taken from each game
    std::uint32_t min_games = 1;  ///< a line stops before a move that fewer games played
  };

  BookMaker(GameSetup game, Limits limits) : game_(std::move(game)), limits_(limits) {}

  const GameSetup& game() const { return game_; }

  /// A win weighs 2 for each of that side's moves, a draw 1 and a loss 0. A game with no result is
  /// taken for a repertoire: it and each of its variations weigh 1.
  void add_game(const Record& record, const Replay& played);
  /// For one player's repertoire: that side's moves weigh 1, whatever the result, and the other's
  /// 0.
  void add_side(const Record& record, const Replay& played, Side side);
  /// Whole, whatever the limits.
  void add_row(const BookRow& row, const State& state);

  std::string as_text() const;
  /// Throws InputError if the game has no such books.
  std::string as_polyglot() const;

 private:
  /// The start's text, empty for the usual one, and the moves' bits.
  using Path = std::pair<std::string, std::vector<std::uint64_t>>;
  using Rows = std::map<Path, BookRow>;

  /// The positions that every game of one name has been through, along the first of those games.
  struct Named {
    Path first_game{};
    std::map<std::size_t, std::uint64_t> shared{};  ///< hashes by ply
    int games = 0;
  };

  Path path_of(const State& state) const;
  std::unique_ptr<State> state_at(const Path& path) const;
  void add_line(const State& state, PerSide<std::uint64_t> weights);
  void add_weighted(const Record& record, const Replay& played, PerSide<std::uint64_t> weights);
  void add_variations(const std::vector<RecordMove>& moves, State& state,
                      PerSide<std::uint64_t> weights);
  void add_name(const OpeningName& name, const State& state);
  Rows rows() const;

  GameSetup game_;
  Limits limits_;
  Rows from_games_;
  Rows from_books_;
  std::unordered_map<std::uint64_t, std::uint32_t> times_played_;  // by position and move
  std::map<OpeningName, Named> names_;
};

}  // namespace ply
