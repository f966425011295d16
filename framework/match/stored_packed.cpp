// The members of Store that keep a training run's packed games until their batch has ended. Other
// batches have no such table.

#include "match/store.hpp"

namespace ply {

void Store::add_packed(const FinishedGame& game) {
  if (!insert_packed_) {
    database_.execute(
        "CREATE TABLE IF NOT EXISTS packed (id INTEGER PRIMARY KEY REFERENCES games, game BLOB NOT "
        "NULL)");
    insert_packed_.emplace(database_, "INSERT OR REPLACE INTO packed VALUES (?, CAST(? AS BLOB))");
  }
  insert_packed_->with(game.id, game.packed).step();
}

bool Store::has_packed_all() const {
  return Statement(database_, "SELECT 1 FROM sqlite_schema WHERE name = 'packed'").step() &&
         !Statement(
              database_,
              "SELECT 1 FROM games WHERE at_fault IS NULL AND id NOT IN (SELECT id FROM packed)")
              .step();
}

void Store::each_packed_game(const std::function<void(std::string)>& visit) const {
  for (Statement query(database_, "SELECT game FROM packed ORDER BY id"); query.step();)
    visit(query.getColumn(0).getString());
}

}  // namespace ply
