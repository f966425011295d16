#pragma once

#include <functional>
#include <span>

#include "match/database.hpp"
#include "match/settings.hpp"
#include "match/standings.hpp"

namespace ply {

/// A finished game, as a list shows it.
struct GameHeading {
  GameId id = 0;
  PerSide<std::string> players{};
  std::string result{};
  std::string reason{};
  std::int64_t plies = 0;
};

/// All that is stored of a game. Valid only during the call that it is passed to.
struct StoredGame {
  GameId id = 0;
  PerSide<int> players{};
  GameResult result{};
  std::int64_t plies = 0;
  std::uint64_t moves_hash = 0;
  PerSide<Usage> usage{};
  std::string_view record{};
};

/// A batch's `results.sqlite`: the one record of which games are finished. docs/formats.md has
/// the schema.
class Store {
 public:
  /// For the one runner of a folder. Creates the file if it is missing, and otherwise writes
  /// nothing before describe().
  static std::unique_ptr<Store> open_to_write(const std::filesystem::path& folder,
                                              Database::KeepWaiting keep_waiting);
  /// Works while a runner writes. Throws InputError if the folder holds no batch.
  static std::unique_ptr<Store> open_to_read(const std::filesystem::path& folder);
  /// The same, but null where no batch has begun yet.
  static std::unique_ptr<Store> open_if_begun(const std::filesystem::path& folder);

  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  /// None until describe() has been called.
  std::optional<BatchInfo> info() const;
  Identity identity() const;
  /// Empty for a store of version 1.
  Fingerprints fingerprints() const;
  /// Comes before any add(). It brings an older store up to date.
  void describe(const BatchInfo& info, const Identity& identity, const Fingerprints& fingerprints);
  std::int64_t game_count() const;
  /// The number, from 1, of the opening of the last game in the schedule; 0 if there is none.
  std::int64_t last_opening() const;
  /// Whether a write would have to wait for another program.
  bool is_locked();

  /// All or nothing.
  void add(std::span<const FinishedGame> games, const Schedule& schedule);

  std::optional<std::string> record_of(GameId id);
  /// In schedule order, from `first` on.
  void each_record(GameId first, const std::function<void(GameId, std::string_view)>& visit) const;
  /// Up to `count` games before `end` in the schedule, the latest first.
  std::vector<GameHeading> headings(GameId end, std::int64_t count) const;
  Standings standings() const;
  /// Adds every stored game to `standings`, which can then take more.
  void add_games_to(Standings& standings) const;
  /// How many games have the same players, start and moves as an earlier one.
  std::int64_t repeated_games() const;
  // For these two, `info` is the store's own, and players are numbered as it lists them.
  /// Each player's, in all its games.
  std::vector<Usage> usage(const BatchInfo& info) const;
  /// In schedule order.
  void each_game(const BatchInfo& info, const std::function<void(const StoredGame&)>& visit) const;
  /// Whether every game without a fault came with its packed form.
  bool has_packed_all() const;
  /// In schedule order.
  void each_packed_game(const std::function<void(std::string)>& visit) const;

 private:
  Store(const std::filesystem::path& file, bool writable, Database::KeepWaiting keep_waiting);

  std::vector<Change> changes() const;
  void write_changes(std::span<const Change> changes);
  void check_pairing(const Schedule& schedule, GameId id, PerSide<int> players) const;
  void prepare_to_write();
  void prepare_usage();
  void add_usage(const FinishedGame& game, PerSide<int> players);
  void add_packed(const FinishedGame& game);
  /// From columns 1 to 4, which are `result, points, ending, at_fault = first`.
  static GameResult result_from(const Statement& query);

  std::filesystem::path file_;
  std::string name_;
  Database database_;
  bool writable_;
  std::int64_t version_ = 0;
  std::vector<int> player_ids_;  // by their places in the config
  std::optional<Statement> insert_;
  std::optional<Statement> insert_hashes_;
  std::optional<Statement> insert_usage_;
  std::optional<Statement> insert_packed_;
  std::optional<Statement> find_record_;
};

}  // namespace ply
