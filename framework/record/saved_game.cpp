#include "record/saved_game.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <thread>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/descriptor.hpp"
#include "base/unicode.hpp"
#include "record/reader.hpp"

namespace ply {

namespace {
constexpr std::size_t largest_file = std::size_t{1} << 30;

/// Makes games that share a file take turns. The lock is on the folder, as each save replaces the
/// file. If it cannot be had soon, saving goes ahead without.
Descriptor lock_folder_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error);
  Descriptor folder(::open(real.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  constexpr int most_tries = 400;
  for (int tries = 0; tries < most_tries; ++tries) {
    if (::flock(folder.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return folder;
}

}  // namespace

std::pair<SavedGame, Record> SavedGame::open_last(const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  const std::string text = read_text(path, largest_file);
  RecordReader reader(LineReader(name, text));
  std::optional<Record> last;
  while (std::optional<Record> record = reader.next()) last = std::move(record);
  if (!last) throw InputError(name, "there is no game in this file");
  SavedGame saved(path);
  saved.last_saved_ = text.substr(last->offset);
  return {std::move(saved), std::move(*last)};
}

void SavedGame::save(const Record& record) {
  const Descriptor lock = lock_folder_of(path_);
  std::error_code error;
  // Read anew each time, as another program may have added games meanwhile.
  std::string text =
      std::filesystem::is_regular_file(path_, error) ? read_text(path_, largest_file) : "";
  std::string written = write_record(record);
  const std::size_t earlier = last_saved_.empty() ? std::string::npos : text.rfind(last_saved_);
  if (earlier != std::string::npos) {
    text.replace(earlier, last_saved_.size(), written);
  } else {
    if (!trim(text).empty() && !looks_like_record(LineReader(path_.string(), text)))
      throw InputError(printable(path_.string()), "this is not a file of games; save to another");
    if (!text.empty() && !text.ends_with("\n\n")) text += '\n';
    text += written;
  }
  write_file(path_, text);
  last_saved_ = std::move(written);
}

}  // namespace ply
