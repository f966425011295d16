#pragma once

#include "game/result.hpp"
#include "record/book.hpp"
#include "web/board_record.hpp"
#include "web/wire.hpp"

namespace ply::web {

/// All that a page needs from the rules about a game so far. It is plain data, so showing it calls
/// no plugin.
struct Rendering {
  struct Ply {
    std::string notation{};
    bool by_chance = false;
  };

  std::vector<Ply> plies{};
  Side mover = Side::first;
  GameResult result{};  ///< by the rules alone
  /// JSON text, as each is sent several times.
  std::string position{};
  std::string book{};
  std::string legal = "[]";  ///< empty unless a person is to choose
  std::string steps = "[]";  ///< the first steps of those, in a game that has steps
  std::string tree{};
  std::string review = "null";  ///< that the record holds
  bool has_choices = false;
  bool can_undo = false;  ///< a person has made a move
};

/// Asks a board's plugin about positions.
class Renderer {
 public:
  explicit Renderer(GameSetup setup);

  const Book& book() const { return *book_; }
  /// `state` is at the end of `record`.
  Rendering render(const State& state, const Record& record) const;
  Json position_json(const State& position) const;
  /// The same with the moves that can be played there, and the book's.
  Json position_with_moves(const State& position) const;

 private:
  GameSetup setup_;
  std::unique_ptr<Book> book_;
};

}  // namespace ply::web
