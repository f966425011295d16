#include "cli/report_sources.hpp"

#include <set>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/home_folder.hpp"
#include "base/unicode.hpp"
#include "report/exports.hpp"

namespace ply::cli {

namespace {

namespace fs = std::filesystem;

ReportSource source_at(const fs::path& path) {
  std::error_code error;
  if (path.filename() == "results.sqlite" && fs::is_regular_file(path, error))
    return {path.has_parent_path() ? path.parent_path() : ".", true};
  const bool is_missing_folder = !fs::exists(path, error) && !path.has_extension();
  return {path, fs::is_directory(path, error) || is_missing_folder};
}

fs::path resolved_path(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  return error ? path : resolved;
}

/// Calls `visit` for each game of a batch, after adding it to the lists.
void list_games(const Store& store, const fs::path& folder, const BatchInfo& info, GameLists& lists,
                std::string_view player, const std::function<void(const report::GameRow&)>& visit) {
  store.each_game(info, [&](const StoredGame& game) {
    report::GameRow row = report::row_of(game, info.players);
    if (lists.are_wanted()) row.opening = report::opening_of(game);
    lists.add(folder, row, player);
    if (visit) visit(row);
  });
}

class PoolReader {
 public:
  PoolReader(const Invocation& call, GameLists& lists) : call_(call), lists_(lists) {
    if (!call.options.has("game")) return;
    game_ = call.registry.game(call.options.text("game")).info().name;
    GameRecogniser::Settings settings{.fallback = game_,
                                      .set_up = [](const Game& game) { return set_up(game); }};
    for (const auto& [name, game] : call.registry.games()) settings.games.push_back(game);
    any_game_.emplace(std::move(settings));
  }

  void add(const ReportSource& source) {
    source.is_batch ? add_batch(source.path) : add_file(source.path);
    pool_.end_source();
  }

  report::Pool finish() && {
    if (pool_.games() == 0) {
      const std::string left_out = pool_.left_out().text();
      throw InputError("there is no game to rate" + (left_out.empty() ? "" : "; " + left_out));
    }
    pool_.finish(game_);
    return std::move(pool_);
  }

 private:
  /// False for a game that `--game` leaves out.
  bool takes(const std::string& game, const std::string& place) {
    if (game_.empty()) game_ = game, first_place_ = place;
    if (game == game_ || call_.options.has("game")) return game == game_;
    throw InputError(place, fmt::format("this is {}, but {} is {}; one report rates one game, so "
                                        "choose it with --game",
                                        printable(game), first_place_, printable(game_)));
  }

  void add_batch(const fs::path& folder) {
    const std::string place = printable(folder.string());
    const std::unique_ptr<Store> store = Store::open_to_read(folder);
    const Standings standings = store->standings();
    const BatchInfo& info = standings.info();
    if (info.tuning) {
      throw InputError(place,
                       "the players of a tuning run change from game to game, so they cannot be "
                       "rated with others");
    }
    if (!takes(info.game, place)) {
      pool_.left_out().of_other_games += standings.games();
      return;
    }
    located(place, [&] { pool_.add_batch(standings, store->usage(info)); });
    if (standings.games() == 0) return;
    list_games(*store, folder, info, lists_, pool_.names().front(),
               [this](const report::GameRow& row) { pool_.note_moves(row); });
  }

  void add_file(const fs::path& file) {
    GameFile games = open_games(call_, file, Spelling::as_written);
    std::int64_t number = 0;
    std::int64_t bad = 0;
    while (const std::optional<FileGame> game = games.next()) {
      ++number;
      if (game->error && is_of_another_game(game->record)) {
        ++pool_.left_out().of_other_games;
      } else if (!game->error || ends_in_its_illegal_move(*game)) {
        add_record(file, *game, number);
      } else {
        constexpr int most_named = 10;
        if (++bad <= most_named) call_.log.warn(printable(game->error->what()));
        ++pool_.left_out().unreadable;
      }
    }
  }

  // With `--game`, every record is read as that game, and those of others then fail.
  bool is_of_another_game(const Record& record) {
    try {
      return any_game_ && any_game_->recognise(record).info().name != game_;
    } catch (const InputError&) {
      return false;
    }
  }

  // Leaving these out would spare the engines that make such moves.
  static bool ends_in_its_illegal_move(const FileGame& game) {
    return game.game != nullptr && !game.record.flaw &&
           report::row_of(game.record, game.game->info(), 0).result.ending == Ending::illegal_move;
  }

  void add_record(const fs::path& file, const FileGame& game, std::int64_t number) {
    const std::string place = printable(game.record.place(game.record.first_line));
    const report::GameRow row = report::row_of(game.record, game.game->info(), number);
    const auto& [first, second] = row.players;
    if (!row.result.finished()) {
      ++pool_.left_out().unfinished;
    } else if (first.empty() || second.empty() || first == second) {
      ++pool_.left_out().unnamed;
    } else if (takes(game.game->info().name, place)) {
      located(place, [&] { pool_.add_game(row); });
      pool_.note_moves(row);
      lists_.add(file, row, pool_.names().front());
    }
  }

  const Invocation& call_;
  GameLists& lists_;
  report::Pool pool_;
  std::string game_;
  std::string first_place_;  // where that game was first met
  std::optional<GameRecogniser> any_game_;
};

}  // namespace

std::vector<ReportSource> report_sources(const Invocation& call) {
  std::vector<ReportSource> given;
  std::set<fs::path> batches;
  for (const std::string& text : call.options.list("source")) {
    if (given.emplace_back(source_at(expand_home(text))).is_batch)
      batches.insert(resolved_path(given.back().path));
  }
  std::vector<ReportSource> sources;
  std::set<fs::path> seen;
  for (const ReportSource& source : given) {
    const fs::path path = resolved_path(source.path);
    const bool is_batch_record =
        !source.is_batch && path.stem() == "games" && batches.contains(path.parent_path());
    if (seen.insert(path).second && !is_batch_record) {
      sources.push_back(source);
    } else {
      call.log.warn(printable(source.path.string()) +
                    ": its games are given twice, and count once");
    }
  }
  return sources;
}

GameLists::GameLists(const Invocation& call) {
  if (call.options.flag("details") || call.options.has("html")) openings_.emplace();
  if (call.options.has("games-csv"))
    csv_.emplace(call.options.text("games-csv")).write(report::games_csv_head());
}

void GameLists::add(const fs::path& source, const report::GameRow& game, std::string_view player) {
  if (openings_) openings_->add(game, player);
  if (csv_) csv_->write(report::as_csv(printable(source.string()), game));
}

void GameLists::finish() {
  if (csv_) csv_->commit();
}

// The store is closed before the ratings are fitted, as a runner may be waiting to write.
BatchResults read_batch(const fs::path& folder, GameLists& lists) {
  const std::unique_ptr<Store> store = Store::open_to_read(folder);
  Standings standings = store->standings();
  const BatchInfo& info = standings.info();
  if (lists.are_wanted()) list_games(*store, folder, info, lists, info.players.front(), {});
  std::vector<Usage> usage = store->usage(info);
  return {std::move(standings), store->repeated_games(), std::move(usage)};
}

report::Pool read_pool(const Invocation& call, std::span<const ReportSource> sources,
                       GameLists& lists) {
  PoolReader reader(call, lists);
  for (const ReportSource& source : sources) reader.add(source);
  return std::move(reader).finish();
}

}  // namespace ply::cli
