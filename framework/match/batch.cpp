#include "match/batch.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstring>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

std::unique_ptr<Store> open_store(const fs::path& folder, const fs::path& records) {
  std::error_code error;
  if (fs::file_size(records, error) > 0 && !error && !fs::exists(folder / "results.sqlite")) {
    throw InputError(
        printable(records.string()),
        "this file belongs to no batch, and would be overwritten; choose another --out");
  }
  return Store::open_to_write(folder);
}

Standings start_or_resume(Store& store, const MatchSettings& settings, const fs::path& folder,
                          std::uint64_t spare_seed) {
  BatchInfo info{.game = settings.game.info().name,
                 .gauntlet = settings.gauntlet,
                 .games = settings.games,
                 .seed = settings.seed.value_or(spare_seed),
                 .sprt = settings.sprt,
                 .anchor = settings.anchor};
  for (const PlayerSetup& player : settings.players) info.players.push_back(player.name);
  if (const std::optional<BatchInfo> earlier = store.info()) {
    info.seed = settings.seed.value_or(earlier->seed);
    Identity before = store.identity();
    Identity now = settings.identity;
    before["seed"] = std::to_string(earlier->seed);
    now["seed"] = std::to_string(info.seed);
    refuse_changes(before, now, folder, "'games' and 'concurrency'");
  }
  store.describe(info, settings.identity);
  return store.standings();
}

}  // namespace

void refuse_changes(const Identity& before, const Identity& now, const fs::path& folder,
                    std::string_view free_keys) {
  Identity all = before;
  all.insert(now.begin(), now.end());
  std::string changes;
  for (const auto& entry : all) {
    const std::string& key = entry.first;
    const auto value_in = [&key](const Identity& identity) {
      return identity.contains(key) ? quote(identity.at(key)) : "not set";
    };
    if (before.contains(key) && now.contains(key) && before.at(key) == now.at(key)) continue;
    changes += fmt::format("{}{} was {} and is now {}", changes.empty() ? "" : "; ", printable(key),
                           value_in(before), value_in(now));
  }
  if (changes.empty()) return;
  throw InputError(printable(folder.string()),
                   fmt::format("cannot resume with a changed config: {}. Only {} may change; "
                               "for a new start, choose another --out",
                               changes, free_keys));
}

// A POSIX lock belongs to the process: workers do not inherit it, and no kill leaves it behind.
Descriptor lock_folder(const fs::path& folder) {
  const std::string name = printable(folder.string());
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError(name, "cannot make this folder: " + error.message());
  Descriptor file(::open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file)
    throw InputError(name, fmt::format("cannot write in this folder: {}", std::strerror(errno)));
  struct flock whole{};
  whole.l_type = F_WRLCK;
  if (::fcntl(file.get(), F_SETLK, &whole) != 0 && (errno == EACCES || errno == EAGAIN)) {
    throw InputError(name, "another runner is already playing a batch in this folder");
  }
  return file;
}

Batch::Batch(const BatchContext& context, const fs::path& folder, std::uint64_t spare_seed)
    : context_(context),
      schedule_(context.schedule()),
      record_path_(folder / ("games." + context.settings.game.info().records.extension)),
      lock_(lock_folder(folder)),
      store_(open_store(folder, record_path_)),
      standings_(start_or_resume(*store_, context.settings, folder, spare_seed)),
      records_(record_path_, *store_, schedule_),
      next_(records_.first_missing()) {}

bool Batch::run(Workers& workers, const std::function<bool()>& keep_going) {
  constexpr Duration patience = std::chrono::milliseconds(100);
  hand_out(workers);
  while (under_way_ > 0 && !standings_.decided()) {
    const bool stopping = !keep_going();
    std::vector<FinishedGame> games = workers.collect(stopping ? Duration{} : patience);
    under_way_ -= static_cast<int>(games.size());
    // The workers get their next games first, so that they play while these are stored.
    if (!stopping) hand_out(workers);
    take_in(std::move(games));
    if (stopping) break;
  }
  records_.finish();
  return standings_.decided() || (under_way_ == 0 && !next_unplayed());
}

std::optional<GameId> Batch::next_unplayed() {
  while (const std::optional<GameId> id = schedule_.first_from(next_)) {
    next_ = *id + 1;
    if (!store_->record_of(*id)) return id;
  }
  return std::nullopt;
}

void Batch::hand_out(Workers& workers) {
  for (; under_way_ < workers.capacity() && !standings_.decided(); ++under_way_) {
    const std::optional<GameId> id = next_unplayed();
    if (!id) return;
    workers.submit({*id, standings_.info().seed});
  }
}

void Batch::take_in(std::vector<FinishedGame> games) {
  if (games.empty()) return;
  const auto unplayed =
      std::ranges::stable_partition(games, &GameResult::finished, &FinishedGame::result).begin();
  const std::span<const FinishedGame> played(games.begin(), unplayed);
  store_->add(played, schedule_);
  for (const FinishedGame& game : played) {
    standings_.add(game.id, game.result);
    if (!game.result.at_fault) continue;
    const int culprit = schedule_.fixture(game.id).players[*game.result.at_fault];
    context_.log.warn(fmt::format("game {}, {}: {}", game.id + 1,
                                  standings_.info().players[culprit], game.result.reason));
  }
  records_.catch_up();
  if (unplayed == games.end()) return;
  records_.finish();
  throw std::runtime_error(
      fmt::format("game {} could not be started: {}", unplayed->id + 1, unplayed->result.reason));
}

}  // namespace ply
