#include "web/board_file.hpp"

#include <fcntl.h>

#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <plyboard/base/random.hpp>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "record/reader.hpp"
#include "web/http.hpp"

namespace ply::web {

namespace {

// Each save replaces the file, so the lock is on one byte of its folder, chosen by the file's name.
// That needs no lock file, and ends with the process. A folder takes only read locks, so a server
// sets its own and then looks for another's: two that try at once may both fail, but not both win.
Descriptor lock_name(const std::filesystem::path& file) {
  std::uint64_t hash = 0;
  for (const unsigned char letter : file.filename().string()) hash = mix(hash, letter);
  struct flock ours{};
  ours.l_type = F_RDLCK;
  ours.l_start = static_cast<off_t>(hash >> 2);
  ours.l_len = 1;
  struct flock theirs = ours;
  theirs.l_type = F_WRLCK;

  const std::string place = printable(file.parent_path().string());
  Descriptor folder(::open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!folder || ::fcntl(folder.get(), F_OFD_SETLK, &ours) != 0 ||
      ::fcntl(folder.get(), F_OFD_GETLK, &theirs) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw Refusal(Status::broke,
                  fmt::format("the game cannot be saved: cannot lock {}: {}", place, cause));
  }
  if (theirs.l_type != F_UNLCK) {
    throw Refusal(Status::conflict,
                  fmt::format("the board {} is open in another server that keeps its games in {}; "
                              "play it there, close it there, or stop that server",
                              quote(file.stem().string()), place));
  }
  return folder;
}

}  // namespace

std::optional<std::string> contents_of(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) return std::nullopt;
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return std::move(bytes).str();
}

BoardFile::BoardFile(std::filesystem::path path)
    : path_(std::move(path)), lock_(lock_name(path_)) {}

std::string BoardFile::read() {
  const std::lock_guard lock(mutex_);
  const std::optional<std::string> contents = contents_of(path_);
  if (!contents) throw InputError(printable(path_.string()), "cannot read this file");
  return contents_ = *contents;
}

bool BoardFile::save(const std::string& record, const std::stop_token& stop) {
  const std::lock_guard lock(mutex_);
  if (stop.stop_requested()) return false;
  if (!path_.empty()) {
    // An editor or `play --resume` takes no lock, and a server on another machine may not see it.
    if (contents_of(path_).value_or(contents_) != contents_) {
      throw Refusal(Status::conflict,
                    fmt::format("the game cannot be saved: another program has changed {}; close "
                                "the board and open it again",
                                printable(path_.string())));
    }
    try {
      write_file(path_, record);
    } catch (const std::runtime_error& error) {
      throw Refusal(Status::broke, std::string("the game cannot be saved: ") + error.what());
    }
    contents_ = record;
  }
  return true;
}

void BoardFile::unlock() {
  const std::lock_guard lock(mutex_);
  // Closing is not enough: a helper that is just being started has a copy of the descriptor.
  struct flock all{};
  all.l_type = F_UNLCK;
  if (lock_) ::fcntl(lock_.get(), F_OFD_SETLK, &all);
  lock_ = Descriptor();
}

Record read_saved(const std::filesystem::path& file) {
  std::optional<Record> record = RecordReader(LineReader(file)).next();
  if (!record) throw InputError(printable(file.string()), "there is no game in this file");
  return std::move(*record);
}

}  // namespace ply::web
