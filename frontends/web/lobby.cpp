#include "web/lobby.hpp"

#include <unistd.h>

#include <algorithm>
#include <random>

#include <fmt/core.h>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "record/reader.hpp"

namespace ply::web {

namespace {

namespace fs = std::filesystem;

// An id is the game's name, a dash and this many hexadecimal digits.
constexpr std::size_t id_digits = 16;

std::string new_id(const Game& game) {
  std::random_device device;
  return fmt::format("{}-{:08x}{:08x}", game.info().name, device(), device());
}

Record read_saved(const fs::path& file) {
  std::optional<Record> record = RecordReader(LineReader(file)).next();
  if (!record) throw InputError(printable(file.string()), "there is no game in this file");
  return std::move(*record);
}

}  // namespace

Lobby::Lobby(const Services& services, fs::path folder, int most_open)
    : services_(services), folder_(std::move(folder)), most_open_(most_open) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (!error && ::access(folder_.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error)
    throw InputError(
        printable(folder_.string()),
        fmt::format("cannot keep games in this folder: {}; choose another with --state",
                    error.message()));
}

std::shared_ptr<Board> Lobby::create(const Game& game, Record record) {
  const std::string id = new_id(game);
  const fs::path file = saved(id).file;
  return open(id, [&] {
    if (record.result != "*") write_file(file, write_record(record));  // no loop will save it
    return std::make_shared<Board>(services_, id, game, std::move(record), file);
  });
}

std::shared_ptr<Board> Lobby::find(const std::string& id) {
  const Saved kept = saved(id);
  return open(id, [&] {
    std::error_code error;
    if (!fs::is_regular_file(kept.file, error))
      throw Refusal(Status::not_found, "there is no board " + quote(id));
    return std::make_shared<Board>(services_, id, *kept.game, read_saved(kept.file), kept.file);
  });
}

std::shared_ptr<Board> Lobby::exhibit(const std::string& id, const Game& game,
                                      const std::function<Record()>& read) {
  return open(id, [&] { return std::make_shared<Board>(services_, id, game, read(), fs::path()); });
}

void Lobby::close(const std::string& id) {
  const std::lock_guard lock(mutex_);
  close_now(id);
}

void Lobby::close_all() {
  const std::lock_guard lock(mutex_);
  for (const auto& [id, board] : std::exchange(open_, {})) board->close();
}

void Lobby::discard(const std::string& id) {
  const fs::path file = saved(id).file;
  const std::lock_guard lock(mutex_);
  close_now(id);
  if (!fs::remove(file)) throw Refusal(Status::not_found, "there is no board " + quote(id));
}

Json Lobby::saved_games() const {
  constexpr std::size_t most_listed = 30;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    const std::string id = entry.path().stem();
    if (game_named_by(id) != nullptr && saved(id).file == entry.path())
      files.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(files, std::greater{});
  files.resize(std::min(files.size(), most_listed));

  Json games = Json::array();
  for (const auto& [time, file] : files) {
    const GameInfo& game = game_named_by(file.stem().string())->info();
    try {
      const Record record = read_saved(file);
      const PerSide<Occupant> occupants = occupants_of(record, game);
      const Tag* date = record.find("Date");
      games.push_back({{"id", file.stem().string()},
                       {"game", game.name},
                       {"players", Json::array({occupants.first.name, occupants.second.name})},
                       {"date", date != nullptr ? date->value : ""},
                       {"plies", record.moves.size()},
                       {"result", record.result}});
    } catch (const InputError& unreadable) {
      services_.log.warn(unreadable.what());
    }
  }
  return games;
}

const Game* Lobby::game_named_by(std::string_view id) const {
  if (id.size() <= id_digits ||
      id.find_last_not_of("0123456789abcdef") != id.size() - id_digits - 1 ||
      id[id.size() - id_digits - 1] != '-')
    return nullptr;
  const auto found = services_.registry.games().find(id.substr(0, id.size() - id_digits - 1));
  return found != services_.registry.games().end() ? found->second : nullptr;
}

Lobby::Saved Lobby::saved(const std::string& id) const {
  const Game* game = game_named_by(id);
  if (game == nullptr)
    throw Refusal(Status::not_found,
                  fmt::format("there is no board {} among the loaded games", quote(id)));
  return {game, folder_ / (id + "." + game->info().records.extension)};
}

std::shared_ptr<Board> Lobby::open(const std::string& id,
                                   const std::function<std::shared_ptr<Board>()>& make) {
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find(open_, id, [](const auto& entry) { return entry.first; });
  if (known != open_.end()) {
    open_.splice(open_.end(), open_, known);
  } else {
    const auto is_idle = [](const auto& entry) { return !entry.second->stage().is_watched(); };
    const auto idle = std::ranges::find_if(open_, is_idle);
    const bool full = open_.size() >= most_open_;
    if (full && idle == open_.end())
      throw Refusal(
          Status::busy,
          fmt::format("{} boards are open, which is the limit; close a tab, or raise --boards",
                      most_open_));
    open_.emplace_back(id, make());
    if (full) close_now(std::string(idle->first));
  }
  return open_.back().second;
}

void Lobby::close_now(const std::string& id) {
  open_.remove_if([&id](const auto& entry) {
    if (entry.first == id) entry.second->close();
    return entry.first == id;
  });
}

}  // namespace ply::web
