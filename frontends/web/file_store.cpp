#include "web/file_store.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <plyboard/base/random.hpp>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "web/board_file.hpp"
#include "web/http.hpp"

namespace ply::web {

// Each file is a folder named GAME-HASH, which holds `games` and `name`.
FileStore::File FileStore::add(const std::string& game, std::string_view name,
                               const std::string& bytes) const {
  constexpr std::size_t longest_name = 200;
  std::uint64_t hash = 0;
  for (const unsigned char byte : bytes) hash = mix(hash, byte);
  const std::string id = fmt::format("{}-{:016x}", game, hash);
  std::filesystem::create_directories(folder_ / id);
  write_file(folder_ / id / "games", bytes);
  const std::string shown = printable(trim(name).substr(0, longest_name));
  write_file(folder_ / id / "name", shown.empty() ? "the file" : shown);
  return find(id);
}

FileStore::File FileStore::find(const std::string& id) const {
  const std::size_t dash = id.rfind('-');
  const bool is_plain = dash != id.npos && id.find_first_of("./") == id.npos;
  const std::optional<std::string> name =
      is_plain ? contents_of(folder_ / id / "name") : std::nullopt;
  if (!name) throw Refusal(Status::not_found, "there is no file " + quote(id));
  File file{id, id.substr(0, dash), *name, folder_ / id / "games", 0};
  std::from_chars(&id[dash + 1], &id[id.size()], file.hash, 16);
  return file;
}

void FileStore::discard(const std::string& id) const {
  std::filesystem::remove_all(find(id).path.parent_path());
}

Json FileStore::as_json() const {
  std::vector<std::pair<std::filesystem::file_time_type, File>> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, error)) {
    const auto time = std::filesystem::last_write_time(entry.path() / "name", error);
    if (!error) files.emplace_back(time, find(entry.path().filename()));
  }
  std::ranges::sort(files, std::greater{}, [](const auto& file) { return file.first; });
  Json listed = Json::array();
  for (const auto& [time, file] : files)
    listed.push_back({{"id", file.id}, {"game", file.game}, {"name", file.name}});
  return listed;
}

}  // namespace ply::web
