#include "web/board_store.hpp"

#include <unistd.h>

#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "web/board_record.hpp"

namespace ply::web {

namespace {

namespace fs = std::filesystem;

// An id is the game's name, a dash and this many hexadecimal digits.
constexpr std::size_t id_digits = 16;

std::string new_id(const ServedGame& game) {
  std::random_device device;
  return fmt::format("{}-{:08x}{:08x}", game.name, device(), device());
}

}  // namespace

/// The right to open, close or delete one board. Whoever else wants that board waits.
class BoardStore::BoardLock {
 public:
  BoardLock(BoardStore& store, std::string id) : store_(store), id_(std::move(id)) {
    std::unique_lock lock(store.mutex_);
    store.unlocked_.wait(lock, [this] { return store_.locked_.insert(id_).second; });
  }
  BoardLock(const BoardLock&) = delete;
  BoardLock& operator=(const BoardLock&) = delete;
  ~BoardLock() {
    const std::lock_guard lock(store_.mutex_);
    store_.locked_.erase(id_);
    store_.unlocked_.notify_all();
  }

 private:
  BoardStore& store_;
  std::string id_;
};

BoardStore::BoardStore(const Services& services, const GameList& games, QueryPool& queries,
                       fs::path folder, int most_open)
    : services_(services),
      games_(games),
      queries_(queries),
      folder_(std::move(folder)),
      most_open_(most_open) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (!error && ::access(folder_.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error)
    throw InputError(
        printable(folder_.string()),
        fmt::format("cannot keep games in this folder: {}; choose another with --state",
                    error.message()));
}

std::shared_ptr<Board> BoardStore::create(const GameVersion& game, std::string record) {
  return create_as(new_id(*game), game, std::move(record));
}

std::shared_ptr<Board> BoardStore::create_once(const GameVersion& game, std::uint64_t key,
                                               std::string record) {
  const std::string id = fmt::format("{}-{:016x}", game->name, key);
  std::error_code error;
  return fs::exists(saved(id).file, error) ? find(id) : create_as(id, game, std::move(record));
}

std::shared_ptr<Board> BoardStore::rematch(const std::string& id, Board& last) {
  const std::string record = last.rematch();
  std::optional<Invitations> earlier = invitations(id);
  close(id);
  const std::string next_id = new_id(*last.game());
  const std::shared_ptr<Board> next = create_as(next_id, last.game(), record);
  if (!earlier) return next;
  Invitations{{earlier->seats.second, earlier->seats.first}, earlier->spectators}.write(
      saved(next_id).invitations());
  next->expect_guests("");
  earlier->rematch = next_id;
  earlier->write(saved(id).invitations());
  close(id);  // a guest may have opened it again meanwhile
  return next;
}

std::shared_ptr<Board> BoardStore::create_as(const std::string& id, const GameVersion& game,
                                             std::string record) {
  const fs::path path = saved(id).file;
  try {
    return open(id, [&] {
      return std::make_shared<Board>(
          services_, queries_, game,
          OpenBoard{id, game->name, {printable(path.string()), std::move(record)}, true},
          std::make_unique<BoardFile>(path));
    });
  } catch (const Refusal&) {
    std::error_code ignored;
    fs::remove(path, ignored);  // the last place may have been taken after it was saved
    throw;
  }
}

std::shared_ptr<Board> BoardStore::find(const std::string& id) {
  const Saved kept = saved(id);
  return open(id, [&] {
    std::error_code error;
    if (!fs::is_regular_file(kept.file, error))
      throw Refusal(Status::not_found, "there is no board " + quote(id));
    auto file = std::make_unique<BoardFile>(kept.file);
    OpenBoard board{id, kept.game->name, {printable(kept.file.string()), file->read()}};
    const std::optional<Invitations> guests = Invitations::read(kept.invitations());
    auto opened =
        std::make_shared<Board>(services_, queries_, kept.game, std::move(board), std::move(file));
    if (guests) opened->expect_guests(guests->rematch);
    return opened;
  });
}

std::shared_ptr<Board> BoardStore::open_unsaved(const std::string& id, const GameVersion& game,
                                                RecordText record) {
  const std::size_t hash = std::hash<std::string>()(record.text);
  std::unique_lock lock(mutex_);
  std::erase_if(unsaved_, [this](const auto& known) {
    return std::ranges::count(open_, known.first, &Entry::first) == 0 &&
           !locked_.contains(known.first);
  });
  const bool is_stale = std::exchange(unsaved_.try_emplace(id, hash).first->second, hash) != hash;
  lock.unlock();
  if (is_stale) close(id);
  return open(id, [&] {
    return std::make_shared<Board>(services_, queries_, game,
                                   OpenBoard{id, game->name, std::move(record)},
                                   std::make_unique<BoardFile>());
  });
}

std::optional<Invitations> BoardStore::invitations(const std::string& id) const {
  return game_named_by(id) ? Invitations::read(saved(id).invitations()) : std::nullopt;
}

Invitations BoardStore::invite(const std::string& id) {
  const std::shared_ptr<Board> board = find(id);
  const BoardLock locked_board(*this, id);
  if (std::optional<Invitations> known = invitations(id)) return std::move(*known);
  const auto is_person =
      board->feed().look([](const BoardState& state) { return state.last.is_person; });
  Invitations made = Invitations::fresh({is_person[0], is_person[1]});
  made.write(saved(id).invitations());
  board->expect_guests("");
  return made;
}

void BoardStore::withdraw_invitations(const std::string& id) {
  const BoardLock locked_board(*this, id);
  fs::remove(saved(id).invitations());
  close_locked(id);
}

// Each on a thread of its own, as the new rules may be stuck on any of them.
void BoardStore::reload() {
  std::unique_lock lock(mutex_);
  const std::list<Entry> boards = open_;
  lock.unlock();
  std::vector<std::jthread> reloading;
  for (const Entry& entry : boards) {
    const GameVersion game = games_.find(entry.second->game()->name);
    if (game && game != entry.second->game())
      reloading.emplace_back([&entry, game] { entry.second->reload(game); });
  }
}

void BoardStore::close(const std::string& id) {
  const BoardLock locked_board(*this, id);
  close_locked(id);
}

void BoardStore::close_all() {
  std::list<Entry> closed;
  const std::lock_guard lock(mutex_);
  closed.swap(open_);
  for (const auto& [id, board] : closed) board->close();
}

void BoardStore::discard(const std::string& id) {
  const fs::path path = saved(id).file;
  const BoardLock locked_board(*this, id);
  close_locked(id);
  const BoardFile locked(path);
  std::error_code error;
  fs::remove(saved(id).invitations(), error);
  if (fs::remove(path, error)) return;
  if (!error) throw Refusal(Status::not_found, "there is no board " + quote(id));
  throw Refusal(Status::broke,
                fmt::format("cannot delete {}: {}", printable(path.string()), error.message()));
}

Json BoardStore::saved_games(std::size_t skipped) const {
  constexpr std::size_t most_listed = 30;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    const GameVersion game = game_named_by(entry.path().stem().string());
    if (game && entry.path().extension() == "." + game->record_extension)
      files.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(files, std::greater{});
  files.erase(files.begin(),
              files.begin() + static_cast<std::ptrdiff_t>(std::min(files.size(), skipped)));
  files.resize(std::min(files.size(), most_listed));

  Json games = Json::array();
  for (const auto& [time, file] : files) {
    const GameVersion game = game_named_by(file.stem().string());
    if (!game) continue;
    try {
      const Record record = read_saved(file);
      const PerSide<std::string> names = player_names(record, game->player_tags);
      const Tag* date = record.find("Date");
      Json people = Json::array();
      for (const Side side : both_sides) {
        const Tag* spec = record.find(game->player_tags[side] + "Player");
        people.push_back(spec != nullptr && spec->value == BoardPlayer{.person = true}.spec());
      }
      games.push_back({{"id", file.stem().string()},
                       {"game", game->name},
                       {"players", Json::array({names.first, names.second})},
                       {"date", date != nullptr ? date->value : ""},
                       {"plies", record.moves.size()},
                       {"result", record.result},
                       {"people", people},
                       {"study", is_study(record)}});
    } catch (const InputError& unreadable) {
      services_.log.warn(unreadable.what());
    }
  }
  return games;
}

GameVersion BoardStore::game_named_by(std::string_view id) const {
  if (id.size() <= id_digits ||
      id.find_last_not_of("0123456789abcdef") != id.size() - id_digits - 1 ||
      id[id.size() - id_digits - 1] != '-')
    return nullptr;
  return games_.find(id.substr(0, id.size() - id_digits - 1));
}

BoardStore::Saved BoardStore::saved(const std::string& id) const {
  const GameVersion game = game_named_by(id);
  if (game == nullptr)
    throw Refusal(Status::not_found,
                  fmt::format("there is no board {} among the loaded games", quote(id)));
  return {game, folder_ / (id + "." + game->record_extension)};
}

// Here and below, closed boards are destroyed only after the lock is released.
std::shared_ptr<Board> BoardStore::open(const std::string& id,
                                        const std::function<std::shared_ptr<Board>()>& make) {
  const BoardLock locked_board(*this, id);
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = std::ranges::find(open_, id, &Entry::first); known != open_.end()) {
      open_.splice(open_.end(), open_, known);
      return known->second;
    }
    board_to_evict();  // to refuse before any work is done
  }
  const std::shared_ptr<Board> board = make();
  std::list<Entry> closed;
  const std::lock_guard lock(mutex_);
  try {
    if (const auto idle = board_to_evict(); idle != open_.end()) {
      idle->second->close();
      closed.splice(closed.end(), open_, idle);
    }
  } catch (const Refusal&) {
    board->close();
    throw;
  }
  return open_.emplace_back(id, board).second;
}

void BoardStore::close_locked(const std::string& id) {
  std::list<Entry> closed;
  const std::lock_guard lock(mutex_);
  if (const auto known = std::ranges::find(open_, id, &Entry::first); known != open_.end()) {
    known->second->close();
    closed.splice(closed.end(), open_, known);
  }
}

std::list<BoardStore::Entry>::iterator BoardStore::board_to_evict() {
  if (open_.size() < most_open_) return open_.end();
  const auto idle = std::ranges::find_if(
      open_, [](const Entry& entry) { return !entry.second->feed().is_watched(); });
  if (idle != open_.end()) return idle;
  throw Refusal(
      Status::busy,
      fmt::format("{} boards are open, which is the limit; close a tab, or raise --boards",
                  most_open_));
}

}  // namespace ply::web
