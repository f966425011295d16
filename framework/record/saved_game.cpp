#include "record/saved_game.hpp"

#include <algorithm>
#include <array>

#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "record/file_format.hpp"
#include "record/gathered_games.hpp"
#include "record/reader.hpp"

namespace ply {

namespace {

std::string contents_of(const std::filesystem::path& path) {
  constexpr std::size_t largest_file = std::size_t{1} << 30;
  std::string bytes;
  read_for_rewriting(path, [&](std::string_view piece) {
    if (bytes.append(piece).size() > largest_file)
      throw InputError(printable(path.string()), "the file is larger than 1 GiB");
  });
  return bytes;
}

/// Where the last game starts among the file's own bytes.
std::size_t start_of_last(const Record& game, std::string_view bytes) {
  std::size_t start = 0;
  for (std::int64_t line = 1; line < game.first_line; ++line) {
    start = bytes.find_first_of("\r\n", start);
    start += bytes.substr(start).starts_with("\r\n") ? 2 : 1;
  }
  // The reader knows only how long the rest of that line is once decoded.
  const std::string_view line = bytes.substr(start, bytes.find_first_of("\r\n", start) - start);
  const auto decoded_rest = [&](std::size_t column) { return to_utf8(line.substr(column)).size(); };
  std::size_t low = 0;
  for (std::size_t high = line.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (decoded_rest(middle) > game.first_line_bytes) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return start + low;
}

}  // namespace

std::pair<SavedGame, Record> SavedGame::open_last(const std::filesystem::path& path,
                                                  std::span<const Game* const> games) {
  const std::string name = printable(path.string());
  const std::string text = contents_of(path);
  RecordReader reader(LineReader(name, text), games);
  std::optional<Record> last;
  while (std::optional<Record> record = reader.next()) last = std::move(record);
  if (!last) throw InputError(name, "there is no game in this file");
  SavedGame saved(path);
  saved.last_saved_ = text.substr(start_of_last(*last, text));
  saved.syntax_ = last->syntax;
  saved.can_be_rewritten_ =
      last->syntax.empty() || std::ranges::any_of(games, [&](const Game* game) {
        return writable_syntax(game->info(), last->syntax) != nullptr;
      });
  return {std::move(saved), std::move(*last)};
}

void SavedGame::save(const Record& record, const Game& game) {
  const Descriptor lock = lock_folder_of(path_);
  std::error_code error;
  // Read anew each time, as another program may have added games meanwhile.
  std::string text = std::filesystem::is_regular_file(path_, error) ? contents_of(path_) : "";
  const std::size_t earlier = last_saved_.empty() ? std::string::npos : text.rfind(last_saved_);
  std::string written = write_record(
      record, game,
      syntax_ ? writable_syntax(game.info(), *syntax_) : syntax_for_file(game.info(), path_),
      earlier != std::string::npos && earlier > 0);
  if (earlier != std::string::npos) {
    text.replace(earlier, last_saved_.size(), written);
  } else {
    require_record_file(path_, std::array{&game});
    if (!text.empty() && !text.ends_with("\n\n")) text += '\n';
    text += written;
  }
  write_file(path_, text);
  last_saved_ = std::move(written);
}

}  // namespace ply
