#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace fs = std::filesystem;

namespace {

fs::path folder_holding(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

/// The process id in `name`, if that is `.FILE.PID.tmp`.
std::optional<pid_t> writer_of_draft(std::string_view name, std::string_view prefix) {
  if (!name.starts_with(prefix)) return std::nullopt;
  name.remove_prefix(prefix.size());
  const std::size_t digits = name.find_first_not_of("0123456789");
  if (digits == 0 || digits > 9 || name.substr(digits) != ".tmp") return std::nullopt;
  return parse_integer(name.substr(0, digits));
}

// A writer on another machine is known by the lock that it holds on its draft.
void remove_unlocked_drafts(const fs::path& path, bool spare_living_writers) {
  const std::string prefix = "." + path.filename().string() + ".";
  std::error_code error;
  for (fs::directory_iterator entry(folder_holding(path), error), end; entry != end;
       entry.increment(error)) {
    const std::optional<pid_t> writer = writer_of_draft(entry->path().filename().native(), prefix);
    if (!writer || (spare_living_writers && (::kill(*writer, 0) == 0 || errno != ESRCH))) continue;
    const Descriptor draft(::open(entry->path().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (::flock(draft.get(), LOCK_SH | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      ::unlink(entry->path().c_str());
  }
}

}  // namespace

void remove_drafts_of(const fs::path& path) { remove_unlocked_drafts(path, false); }

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (!exists || ::access(path.c_str(), W_OK) == 0) {
    if (exists) path_ = fs::canonical(path);  // keeps a symbolic link in place
    open_draft();
    if (file_ && exists) ::fchmod(file_.get(), old.st_mode & 0777);
  }
  if (!file_) {
    throw InputError(printable(path.string()),
                     fmt::format("cannot write: {}", std::strerror(errno)));
  }
}

AtomicFile::~AtomicFile() {
  if (draft_has_name_) ::unlink(draft_.c_str());
}

// A file without a name vanishes with its process. Network file systems have no such files, so
// there the next writer removes what a killed one left.
void AtomicFile::open_draft() {
  remove_unlocked_drafts(path_, true);
  draft_ = path_.parent_path() / fmt::format(".{}.{}.tmp", path_.filename().string(), ::getpid());
  file_ = Descriptor(::open(folder_holding(path_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  if (!file_) {
    file_ = Descriptor(
        ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
    draft_has_name_ = true;
  }
  if (file_) ::flock(file_.get(), LOCK_EX | LOCK_NB);
}

bool AtomicFile::name_draft() {
  if (draft_has_name_) return true;
  ::unlink(draft_.c_str());  // of an earlier process with the same id
  draft_has_name_ = ::linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file_.get()).c_str(),
                             AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) == 0;
  return draft_has_name_;
}

void AtomicFile::write(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= 1 << 16) flush();
}

void AtomicFile::commit() {
  flush();
  if (draft_.empty()) return;
  if (::fsync(file_.get()) != 0 || !name_draft() || ::rename(draft_.c_str(), path_.c_str()) != 0) {
    throw_system_error("cannot write " + path_.string());
  }
  draft_.clear();
  draft_has_name_ = false;
  ::flock(file_.get(), LOCK_UN);
}

void AtomicFile::flush() {
  if (!write_all(file_.get(), pending_)) throw_system_error("cannot write " + path_.string());
  pending_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace ply
