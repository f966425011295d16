#include "match/record_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/atomic_file.hpp"

namespace ply {

RecordFile::RecordFile(std::filesystem::path path, Store& store, const Schedule& schedule,
                       Converter convert)
    : path_(std::move(path)), store_(store), schedule_(schedule), convert_(std::move(convert)) {
  remove_drafts_of(path_);
  AtomicFile fresh(path_);
  store_.each_record(0, [&](GameId id, std::string_view record) {
    if (schedule_.first_from(next_).value_or(id) < id) return;
    fresh.write(convert_ ? std::string_view(convert_(record)) : record);
    next_ = id + 1;
  });
  fresh.commit();
  file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!file_) throw_system_error("cannot write " + path_.string());
}

void RecordFile::catch_up() {
  while (true) {
    if (const std::optional<std::string> record = store_.record_of(next_)) {
      append(*record);
    } else if (schedule_.first_from(next_).value_or(next_) == next_) {
      return;
    }
    ++next_;
  }
}

void RecordFile::finish() {
  store_.each_record(next_, [this](GameId id, std::string_view record) {
    append(record);
    next_ = id + 1;
  });
}

void RecordFile::append(std::string_view record) {
  const off_t whole_games = ::lseek(file_.get(), 0, SEEK_END);
  if (write_all(file_.get(), convert_ ? std::string_view(convert_(record)) : record)) return;
  const int cause = errno;
  [[maybe_unused]] const int ignored = ::ftruncate(file_.get(), whole_games);
  errno = cause;
  throw_system_error("cannot write " + path_.string());
}

}  // namespace ply
