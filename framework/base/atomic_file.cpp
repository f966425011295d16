#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include <fmt/core.h>
#include <plyboard/base/error.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace fs = std::filesystem;

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else if (!exists || ::access(path.c_str(), W_OK) == 0) {
    if (exists) path_ = fs::canonical(path);  // keeps a symbolic link in place
    draft_ = path_.parent_path() / fmt::format(".{}.{}.tmp", path_.filename().string(), ::getpid());
    file_ = Descriptor(
        ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666));
    if (file_ && exists) ::fchmod(file_.get(), old.st_mode & 0777);
  }
  if (!file_) {
    throw InputError(printable(path.string()),
                     fmt::format("cannot write: {}", std::strerror(errno)));
  }
}

AtomicFile::~AtomicFile() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= 1 << 16) flush();
}

void AtomicFile::commit() {
  flush();
  if (draft_.empty()) return;
  if (::fsync(file_.get()) != 0 || ::rename(draft_.c_str(), path_.c_str()) != 0) {
    throw_system_error("cannot write " + path_.string());
  }
  draft_.clear();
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
