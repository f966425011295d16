#include "record/saved_game.hpp"

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "record/gathered_games.hpp"
#include "record/reader.hpp"

namespace ply {

namespace {
constexpr std::size_t largest_file = std::size_t{1} << 30;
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
    require_record_file(path_);
    if (!text.empty() && !text.ends_with("\n\n")) text += '\n';
    text += written;
  }
  write_file(path_, text);
  last_saved_ = std::move(written);
}

}  // namespace ply
