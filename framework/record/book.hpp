#pragma once

#include <filesystem>

#include "game/setup.hpp"

namespace ply {

struct OpeningName {
  std::string name{};
  std::string code{};  ///< in a classification such as ECO; may be empty

  std::string text() const { return code.empty() ? name : name + " (" + code + ")"; }
  auto operator<=>(const OpeningName&) const = default;
};

struct BookMove {
  Move move{};
  std::uint64_t weight = 0;
};

/// Moves and names by position, however the position was reached.
class Book {
 public:
  virtual ~Book() = default;

  /// Legal moves with weights above zero, the heaviest first.
  std::vector<BookMove> moves(const State& state) const;
  /// At random by weight; none once the game has left the book.
  std::optional<Move> pick(const State& state, Random& random) const;

  /// Of exactly this position; null if it has none.
  virtual const OpeningName* name_of(const State& /*state*/) const { return nullptr; }
  /// Of the last position in the game so far that has one.
  const OpeningName* opening_of(const State& state) const;

 private:
  virtual std::vector<BookMove> entries(const State& state) const = 0;
};

/// What open_book() takes: a path, `default` or `none`.
OptionSpec book_option(std::string help);

/// Never null: no book is an empty one, as the default is for other than the usual options.
/// Throws InputError for a file that is no book for this game.
std::unique_ptr<Book> open_book(const std::string& choice, const GameSetup& game);

}  // namespace ply
