#include "record/gathered_games.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <array>
#include <cerrno>
#include <thread>

#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "record/file_format.hpp"
#include "record/reader.hpp"

namespace ply {

namespace {

namespace fs = std::filesystem;

fs::file_time_type last_change_of(const fs::path& file) {
  std::error_code absent_file;
  return fs::last_write_time(file, absent_file);
}

void copy_games(const fs::path& from, AtomicFile& to) {
  std::string ending = "\n\n";
  read_for_rewriting(from, [&](std::string_view piece) {
    to.write(piece);
    ending.append(piece).erase(0, ending.size() - 2);
  });
  if (ending != "\n\n") to.write(ending.ends_with('\n') ? "\n" : "\n\n");
}

}  // namespace

Descriptor lock_folder_of(const fs::path& file) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(file, error), error);
  Descriptor folder(::open(real.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  constexpr int most_tries = 400;
  for (int tries = 0; tries < most_tries; ++tries) {
    if (::flock(folder.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return folder;
}

void require_record_file(const fs::path& file, std::span<const Game* const> games) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || looks_like_record(file)) return;
  for (const Game* game : games) {
    if (syntax_for_file(game->info(), file) != nullptr &&
        starts_in_other_syntax(LineReader(file), *game, Transcripts::ignored))
      return;
  }
  LineReader lines(file);
  while (const std::optional<std::string_view> line = lines.next()) {
    if (!trim(*line).empty())
      throw InputError(lines.name(), "this is not a file of games; save to another");
  }
}

GatheredGames::GatheredGames(fs::path path)
    : path_(std::move(path)), changed_(last_change_of(path_)), spool_(std::tmpfile(), std::fclose) {
  if (!spool_) throw_system_error("cannot make a temporary file");
  std::error_code error;
  if (!fs::is_other(path_, error)) const AtomicFile trial(path_);
}

void GatheredGames::add(const Record& record, const Game& game) {
  const std::string text =
      write_record(record, game, syntax_for_file(game.info(), path_), std::ftell(spool_.get()) > 0);
  if (std::fwrite(text.data(), 1, text.size(), spool_.get()) != text.size())
    throw_system_error("cannot write a temporary file");
}

void GatheredGames::append_to_file() { save(true); }
void GatheredGames::replace_file() { save(false); }

void GatheredGames::save(bool keep_old) {
  if (std::fseek(spool_.get(), 0, SEEK_SET) != 0)
    throw_system_error("cannot write a temporary file");
  const Descriptor lock = lock_folder_of(path_);
  if (!keep_old && last_change_of(path_) != changed_)
    throw std::runtime_error(printable(path_.string()) +
                             " changed while it was read, and is left as it is");
  AtomicFile file(path_);
  std::error_code error;
  if (keep_old && fs::is_regular_file(path_, error)) copy_games(path_, file);
  std::array<char, 1 << 16> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), spool_.get()))
    file.write({chunk.data(), count});
  if (std::ferror(spool_.get()) != 0) throw_system_error("cannot read a temporary file");
  file.commit();
}

}  // namespace ply
