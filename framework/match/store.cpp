#include "match/store.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "match/folder.hpp"
#include "match/stored_plan.hpp"

namespace ply {

namespace {

constexpr const char* file_name = "results.sqlite";
constexpr std::int64_t application_id = 0x504c5942;  // "PLYB"

/// What each version adds to the one before.
constexpr std::array migrations{R"(
  CREATE TABLE batch (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE config (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
  CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL,
    first INTEGER NOT NULL REFERENCES players,
    second INTEGER NOT NULL REFERENCES players,
    result TEXT NOT NULL,
    points INTEGER NOT NULL,
    ending TEXT NOT NULL,
    at_fault INTEGER REFERENCES players,
    reason TEXT NOT NULL,
    plies INTEGER NOT NULL,
    moves_hash INTEGER NOT NULL,
    record TEXT NOT NULL);
)",
                                R"(
  CREATE TABLE fingerprints (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE hashes (
    id INTEGER PRIMARY KEY REFERENCES games,
    opening_hash INTEGER NOT NULL,
    play_hash INTEGER NOT NULL);
)"};
constexpr std::int64_t schema_version = migrations.size();

std::int64_t single_integer(const Database& database, const char* sql) {
  Statement query(database, sql);
  return query.step() ? query.getColumn(0).getInt64() : 0;
}

Identity read_pairs(const Database& database, const char* sql) {
  Identity pairs;
  for (Statement query(database, sql); query.step();)
    pairs.emplace(query.getColumn(0).getString(), query.getColumn(1).getString());
  return pairs;
}

Identity to_pairs(const BatchInfo& info) {
  Identity pairs{{"game", info.game}, {"seed", std::to_string(info.seed)}};
  const auto exact = [](double value) { return fmt::format("{}", value); };
  write_plan(info, pairs);
  if (info.anchor)
    pairs.insert({{"anchor", info.anchor->player}, {"anchor_elo", exact(info.anchor->elo)}});
  if (const std::optional<Sprt>& sprt = info.sprt) {
    pairs.insert({{"elo0", exact(sprt->elo0)},
                  {"elo1", exact(sprt->elo1)},
                  {"alpha", exact(sprt->alpha)},
                  {"beta", exact(sprt->beta)},
                  {"model", sprt->normalized ? "normalized" : "logistic"}});
  }
  if (info.tuning) write_tuning(*info.tuning, pairs);
  return pairs;
}

BatchInfo from_pairs(Identity pairs) {
  const auto number = [&pairs](const char* key) { return parse_number(pairs[key]).value_or(0); };
  BatchInfo info{.game = pairs["game"], .seed = std::strtoull(pairs["seed"].c_str(), nullptr, 10)};
  if (pairs.contains("anchor")) info.anchor = {pairs["anchor"], number("anchor_elo")};
  if (pairs.contains("model")) {
    info.sprt = {number("elo0"), number("elo1"), number("alpha"), number("beta"),
                 pairs["model"] == "normalized"};
  }
  return info;
}

/// Version 1 kept no hash of the opening, but marked each of its moves in the record.
std::uint64_t opening_hash_from(std::string_view record) {
  const std::string_view tags = record.substr(0, record.find("\n\n"));
  const std::string_view moves = record.substr(tags.size());
  const std::string_view from_start = tags.substr(std::min(tags.find("\n[FEN "), tags.size()));
  const std::size_t last_mark = moves.rfind("{book}");
  const std::hash<std::string_view> hash;
  return mix(hash(from_start.substr(0, from_start.find('\n', 1))),
             hash(moves.substr(0, last_mark == std::string_view::npos ? 0 : last_mark)));
}

class NotStarted : public InputError {
 public:
  explicit NotStarted(std::string_view file) : InputError(file, "the batch has not started yet") {}
};

}  // namespace

Store::Store(const std::filesystem::path& file, bool writable, Database::KeepWaiting keep_waiting)
    : file_(file),
      name_(printable(file.string())),
      database_(file, writable, std::move(keep_waiting)),
      writable_(writable) {
  if (!writable) database_.execute("BEGIN");  // one view of a running batch for the whole report
  if (single_integer(database_, "SELECT count(*) FROM sqlite_schema") == 0) {
    if (!writable) throw NotStarted(name_);
    prepare_to_write();
    return;
  }
  version_ = single_integer(database_, "PRAGMA user_version");
  if (single_integer(database_, "PRAGMA application_id") != application_id || version_ < 1)
    throw InputError(name_, "this database is not a Plyboard batch");
  if (version_ > schema_version) {
    throw InputError(
        name_, fmt::format("the schema has version {}, and this Plyboard reads up to {}", version_,
                           schema_version));
  }
}

void Store::prepare_to_write() {
  if (insert_) return;
  // With a write-ahead log, a commit outlives any kill without waiting for the disk, and readers
  // hold nothing up. But it needs memory that all users of the file share, so only one machine's.
  database_.execute(is_on_local_disk(file_)
                        ? "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"
                        : "PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL");
  if (version_ < schema_version) {
    database_.in_transaction([this] {
      for (const char* sql : std::span(migrations).subspan(version_)) database_.execute(sql);
      database_.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    application_id, schema_version)
                            .c_str());
    });
    version_ = schema_version;
  }
  insert_.emplace(database_,
                  "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, -1), ?, ?, ?, ?)");
  insert_hashes_.emplace(database_, "INSERT OR REPLACE INTO hashes VALUES (?, ?, ?)");
  prepare_usage();
}

// Left as one plain file, the results can be copied, or read from a folder that is read-only.
Store::~Store() {
  if (writable_) database_.try_execute("PRAGMA journal_mode = DELETE");
}

std::unique_ptr<Store> Store::open_to_write(const std::filesystem::path& folder,
                                            Database::KeepWaiting keep_waiting) {
  return std::unique_ptr<Store>(new Store(folder / file_name, true, std::move(keep_waiting)));
}

std::unique_ptr<Store> Store::open_if_begun(const std::filesystem::path& folder) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(folder / file_name, error)) return nullptr;
  try {
    std::unique_ptr<Store> store = open_to_read(folder);
    return store->info() ? std::move(store) : nullptr;
  } catch (const NotStarted&) {
    return nullptr;
  }
}

std::unique_ptr<Store> Store::open_to_read(const std::filesystem::path& folder) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(folder / file_name, error)) {
    throw InputError(printable(folder.string()),
                     fmt::format("there is no batch here: {} is missing", file_name));
  }
  const auto keep_waiting = [](auto waited) { return waited < std::chrono::seconds(10); };
  return std::unique_ptr<Store>(new Store(folder / file_name, false, keep_waiting));
}

std::optional<BatchInfo> Store::info() const {
  const Identity pairs = read_pairs(database_, "SELECT key, value FROM batch");
  if (pairs.empty()) return std::nullopt;
  BatchInfo info = from_pairs(pairs);
  for (Statement query(database_, "SELECT name FROM players ORDER BY id"); query.step();)
    info.players.emplace_back(query.getColumn(0).getString());
  if (info.players.size() < 2 ||
      (info.anchor && std::ranges::count(info.players, info.anchor->player) == 0)) {
    throw InputError(name_, "the table of players is damaged");
  }
  located(name_, [&] {
    read_plan(pairs, info);
    info.tuning = read_tuning(pairs);
  });
  const std::vector<std::string> by_id = std::exchange(info.players, {});
  for (const int id : stored_ids(info.growth, by_id.size())) info.players.push_back(by_id[id]);
  info.changes = changes();
  return info;
}

std::vector<Change> Store::changes() const {
  std::vector<Change> found;
  if (single_integer(database_, "SELECT count(*) FROM sqlite_schema WHERE name = 'changes'") == 0)
    return found;
  Statement query(database_, "SELECT games, key, before, after FROM changes ORDER BY rowid");
  const auto text = [&query](int column) {
    return query.isColumnNull(column) ? std::nullopt
                                      : std::optional(query.getColumn(column).getString());
  };
  while (query.step())
    found.push_back(
        {query.getColumn(0).getInt64(), query.getColumn(1).getString(), text(2), text(3)});
  return found;
}

void Store::write_changes(std::span<const Change> changes) {
  database_.execute(
      "CREATE TABLE IF NOT EXISTS changes (games INTEGER NOT NULL, key TEXT NOT NULL, before TEXT, "
      "after TEXT); DELETE FROM changes");
  Statement row(database_, "INSERT INTO changes VALUES (?, ?, iif(?, ?, NULL), iif(?, ?, NULL))");
  for (const Change& change : changes) {
    row.with(change.games, change.key, change.before ? 1 : 0, change.before.value_or(""),
             change.after ? 1 : 0, change.after.value_or(""))
        .step();
  }
}

std::int64_t Store::game_count() const {
  return single_integer(database_, "SELECT count(*) FROM games");
}

std::int64_t Store::last_opening() const {
  return single_integer(database_, "SELECT round FROM games ORDER BY id DESC LIMIT 1");
}

Identity Store::identity() const { return read_pairs(database_, "SELECT key, value FROM config"); }

Fingerprints Store::fingerprints() const {
  if (version_ < 2) return {};
  return read_pairs(database_, "SELECT key, value FROM fingerprints");
}

bool Store::is_locked() { return !database_.try_execute("BEGIN EXCLUSIVE; ROLLBACK"); }

void Store::describe(const BatchInfo& info, const Identity& identity,
                     const Fingerprints& fingerprints) {
  prepare_to_write();
  player_ids_ = stored_ids(info.growth, info.players.size());
  database_.in_transaction([&] {
    write_changes(info.changes);
    database_.execute(
        "DELETE FROM batch; DELETE FROM config; DELETE FROM players; DELETE FROM fingerprints");
    Statement batch(database_, "INSERT INTO batch VALUES (?, ?)");
    for (const auto& [key, value] : to_pairs(info)) batch.with(key, value).step();
    Statement config(database_, "INSERT INTO config VALUES (?, ?)");
    for (const auto& [key, value] : identity) config.with(key, value).step();
    Statement file(database_, "INSERT INTO fingerprints VALUES (?, ?)");
    for (const auto& [key, value] : fingerprints) file.with(key, value).step();
    Statement player(database_, "INSERT INTO players VALUES (?, ?)");
    for (std::size_t place = 0; place < info.players.size(); ++place)
      player.with(player_ids_[place], info.players[place]).step();
  });
}

void Store::add(std::span<const FinishedGame> games, const Schedule& schedule) {
  database_.in_transaction([&] {
    for (const FinishedGame& game : games) {
      Fixture fixture = schedule.fixture(game.id);
      for (const Side side : both_sides) fixture.players[side] = player_ids_[fixture.players[side]];
      const GameResult& result = game.result;
      const int at_fault = result.at_fault ? fixture.players[*result.at_fault] : -1;
      insert_
          ->with(game.id, fixture.round + 1, fixture.players.first, fixture.players.second,
                 std::string(result.marker()), result.points, std::string(name_of(result.ending)),
                 at_fault, result.reason, game.plies, static_cast<std::int64_t>(game.hashes.moves),
                 game.record)
          .step();
      insert_hashes_
          ->with(game.id, static_cast<std::int64_t>(game.hashes.opening),
                 static_cast<std::int64_t>(game.hashes.play))
          .step();
      add_usage(game, fixture.players);
      if (!game.packed.empty()) add_packed(game);
    }
  });
}

std::optional<std::string> Store::record_of(GameId id) {
  if (!find_record_) find_record_.emplace(database_, "SELECT record FROM games WHERE id = ?");
  std::optional<std::string> record;
  if (find_record_->with(id).step()) record = find_record_->getColumn(0).getString();
  find_record_->tryReset();
  return record;
}

void Store::each_record(GameId first,
                        const std::function<void(GameId, std::string_view)>& visit) const {
  Statement query(database_, "SELECT id, record FROM games WHERE id >= ? ORDER BY id");
  for (query.with(first); query.step();)
    visit(query.getColumn(0).getInt64(), query.getColumn(1).getString());
}

std::vector<GameHeading> Store::headings(GameId end, std::int64_t count) const {
  Statement query(
      database_,
      "SELECT games.id, one.name, other.name, result, reason, plies FROM games "
      "JOIN players AS one ON one.id = first JOIN players AS other ON other.id = second "
      "WHERE games.id < ? ORDER BY games.id DESC LIMIT ?");
  const auto text = [&query](int column) { return query.getColumn(column).getString(); };
  std::vector<GameHeading> found;
  for (query.with(end, count); query.step();)
    found.push_back({query.getColumn(0).getInt64(),
                     {text(1), text(2)},
                     text(3),
                     text(4),
                     query.getColumn(5).getInt64()});
  return found;
}

Standings Store::standings() const {
  std::optional<BatchInfo> described = info();
  if (!described) throw NotStarted(name_);
  Standings standings(std::move(*described));
  add_games_to(standings);
  standings.finish();
  return standings;
}

GameResult Store::result_from(const Statement& query) {
  GameResult result{.ending = ending_named(query.getColumn(3).getString()).value_or(Ending::rules),
                    .points = static_cast<int>(query.getColumn(2).getInt64())};
  if (query.getColumn(1).getString() != "1/2-1/2")
    result.winner = query.getColumn(1).getString() == "1-0" ? Side::first : Side::second;
  if (!query.isColumnNull(4))
    result.at_fault = query.getColumn(4).getInt64() != 0 ? Side::first : Side::second;
  return result;
}

void Store::add_games_to(Standings& standings) const {
  const std::string sql = fmt::format(
      "SELECT id, result, points, ending, at_fault = first, moves_hash, {} WHERE id >= 0 ORDER BY "
      "id",
      version_ < 2 ? "NULL, moves_hash, record, first, second FROM games"
                   : "opening_hash, ifnull(play_hash, moves_hash), "
                     "iif(opening_hash IS NULL, record, NULL), first, second FROM games LEFT JOIN "
                     "hashes USING (id)");
  Statement query(database_, sql.c_str());
  const auto hash = [&query](int column) {
    return static_cast<std::uint64_t>(query.getColumn(column).getInt64());
  };
  while (query.step()) {
    const GameResult result = result_from(query);
    if (standings.tournament()) {
      check_pairing(standings.schedule(), query.getColumn(0).getInt64(),
                    {query.getColumn(9).getInt(), query.getColumn(10).getInt()});
    }
    standings.add(
        query.getColumn(0).getInt64(), result,
        {.moves = hash(5),
         .opening =
             query.isColumnNull(6) ? opening_hash_from(query.getColumn(8).getString()) : hash(6),
         .play = hash(7)});
  }
}

// A Swiss or knockout tournament is paired again from its results, which must lead to its games.
void Store::check_pairing(const Schedule& schedule, GameId id, PerSide<int> players) const {
  if (schedule.first_from(id) == id && schedule.fixture(id).players == players) return;
  throw InputError(name_,
                   fmt::format("game {} does not follow from the results before it", id + 1));
}

std::int64_t Store::repeated_games() const {
  return single_integer(database_,
                        "SELECT total(extra) FROM (SELECT count(*) - 1 AS extra FROM games WHERE "
                        "at_fault IS NULL GROUP BY first, second, moves_hash)");
}

}  // namespace ply
