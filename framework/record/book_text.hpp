#pragma once

// Our own book files. docs/formats.md describes them.

#include <functional>

#include "base/content_lines.hpp"
#include "record/book.hpp"

namespace ply {

/// What a book says of one line of play, which goes with it as a State's history.
struct BookRow {
  PerSide<std::uint64_t> weights{};  ///< that it adds to each move of that side
  OpeningName name{};                ///< of the position that it ends in; may be empty
};

/// Takes back all of `state`'s moves, and visits each that a side chose with the row's weight for
/// it.
void unwind(const BookRow& row, State& state,
            const std::function<void(const State& before, Move, std::uint64_t)>& visit);

/// Whether the file opens as a book of ours, of any version. Throws InputError if it is unreadable.
bool is_text_book(const std::filesystem::path& file);

/// Every member throws InputError with file and line.
class BookReader {
 public:
  /// Reads the head of the book.
  explicit BookReader(LineReader lines);

  const std::string& game_name() const { return game_name_; }
  /// With the options that the book was made for.
  GameSetup setup(const Game& game) const;
  /// Refuses a book for another game or other options. The State is the visitor's to change.
  void for_each_row(const GameSetup& game,
                    const std::function<void(const BookRow&, State&)>& visit);

 private:
  ContentLines lines_;
  std::optional<std::string> line_;
  std::string game_name_;
  Setting options_;
};

std::string write_book_head(const GameSetup& game);
/// For the rows that follow it.
std::string write_book_start(const State& start);
std::string write_book_row(const BookRow& row, const State& state);

}  // namespace ply
