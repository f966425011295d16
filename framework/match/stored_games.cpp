// The members of Store that keep what players used, and that read games back for reports.

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "match/store.hpp"
#include "match/stored_plan.hpp"

namespace ply {

namespace {

constexpr int columns_of_usage = 6;

Usage usage_from(const Statement& query, int first_column) {
  const auto total = [&](int offset) {
    return MoveTotal{query.getColumn(first_column + offset).getInt64(),
                     query.getColumn(first_column + offset + 1).getDouble()};
  };
  return {total(0), total(2), total(4)};
}

bool has_usage(const Database& database) {
  return Statement(database, "SELECT 1 FROM sqlite_schema WHERE name = 'usage'").step();
}

/// Each player's place in the config, by its id in the store.
std::vector<int> places_by_id(const BatchInfo& info) {
  std::vector<int> places(info.players.size());
  for (int place = 0; const int id : stored_ids(info.growth, places.size())) places[id] = place++;
  return places;
}

}  // namespace

// Games from before this table have no rows in it, so no version of the schema depends on it.
void Store::prepare_usage() {
  database_.execute(R"(
    CREATE TABLE IF NOT EXISTS usage (
      id INTEGER NOT NULL REFERENCES games,
      player INTEGER NOT NULL REFERENCES players,
      moves INTEGER NOT NULL,
      seconds REAL NOT NULL,
      moves_with_depth INTEGER NOT NULL,
      depth INTEGER NOT NULL,
      moves_with_nodes INTEGER NOT NULL,
      nodes INTEGER NOT NULL,
      PRIMARY KEY (id, player)) WITHOUT ROWID)");
  insert_usage_.emplace(database_, "INSERT OR REPLACE INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
}

void Store::add_usage(const FinishedGame& game, PerSide<int> players) {
  for (const Side side : both_sides) {
    const auto& [time, depth, nodes] = game.usage[side];
    insert_usage_
        ->with(game.id, players[side], time.moves, time.sum, depth.moves, depth.sum, nodes.moves,
               nodes.sum)
        .step();
  }
}

std::vector<Usage> Store::usage(const BatchInfo& info) const {
  const std::vector<int> places = places_by_id(info);
  std::vector<Usage> totals(places.size());
  if (!has_usage(database_)) return totals;
  for (Statement query(database_, "SELECT * FROM usage"); query.step();) {
    const auto player = static_cast<std::size_t>(query.getColumn(1).getInt64());
    if (player < places.size()) totals[places[player]].add(usage_from(query, 2));
  }
  return totals;
}

void Store::each_game(const BatchInfo& info,
                      const std::function<void(const StoredGame&)>& visit) const {
  constexpr int first_of_usage = 11;
  const std::vector<int> places = places_by_id(info);
  const bool with_usage = has_usage(database_);
  const std::string sql = fmt::format(
      "SELECT games.id, result, points, ending, at_fault = first, first, second, reason, plies, "
      "moves_hash, record {} WHERE games.id >= 0 ORDER BY games.id",
      with_usage ? ", one.*, other.* FROM games "
                   "LEFT JOIN usage AS one ON one.id = games.id AND one.player = first "
                   "LEFT JOIN usage AS other ON other.id = games.id AND other.player = second"
                 : "FROM games");
  for (Statement query(database_, sql.c_str()); query.step();) {
    const SQLite::Column record = query.getColumn(10);
    StoredGame game{.id = query.getColumn(0).getInt64(),
                    .players = {query.getColumn(5).getInt(), query.getColumn(6).getInt()},
                    .result = result_from(query),
                    .plies = query.getColumn(8).getInt64(),
                    .moves_hash = static_cast<std::uint64_t>(query.getColumn(9).getInt64()),
                    .record = record.getText()};
    game.result.reason = query.getColumn(7).getString();
    if (std::max<std::size_t>(game.players.first, game.players.second) >= places.size())
      throw InputError(name_, "the table of players is damaged");
    game.players = {places[game.players.first], places[game.players.second]};
    if (with_usage) {
      game.usage = {usage_from(query, first_of_usage + 2),
                    usage_from(query, first_of_usage + columns_of_usage + 4)};
    }
    visit(game);
  }
}

}  // namespace ply
