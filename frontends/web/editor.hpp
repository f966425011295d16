#pragma once

#include "game/setup.hpp"

namespace ply::web {

/// Turns an edited view back into a position's text. It learns a game's pieces from random play.
/// A game that has no text_of() can still be edited if its text has a character for each cell and
/// one for the mover: the same games show which they are.
class Editor {
 public:
  explicit Editor(const GameSetup& setup);

  /// The pieces that may be placed; none if the game cannot be edited.
  const std::vector<Piece>& palette() const { return palette_; }
  /// Its pieces must be from the palette. Throws InputError.
  std::string text_of(const View& view, Side mover) const;

 private:
  /// A position, with a small number for what each cell holds and then one for the mover.
  struct Sighting {
    std::string text;
    std::vector<int> contents;
  };

  /// Where a text tells one of those numbers, and how.
  struct Spelling {
    std::size_t place = 0;
    std::map<int, char> letters{};
  };

  std::vector<Sighting> watch_random_play(const GameSetup& setup);
  std::vector<int> contents_of(const View& view, Side mover) const;
  bool learn_spellings(const std::vector<Sighting>& sightings);
  static std::optional<Spelling> spelling_at(const std::vector<Sighting>& sightings,
                                             std::size_t part, std::size_t place);

  const Game& game_;
  std::vector<Piece> palette_;
  Sighting start_;
  std::map<std::size_t, Spelling> spellings_;  // by index into the contents
};

}  // namespace ply::web
