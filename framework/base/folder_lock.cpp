#include "base/folder_lock.hpp"

#include <fcntl.h>

#include <cstring>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "base/unicode.hpp"

namespace ply {

// A POSIX lock belongs to the process: workers do not inherit it, and no kill leaves it behind.
Descriptor lock_folder(const std::filesystem::path& folder, const std::string& when_taken) {
  const std::string name = printable(folder.string());
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(name, "cannot make this folder: " + error.message());
  Descriptor file(::open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file)
    throw InputError(name, fmt::format("cannot write in this folder: {}", std::strerror(errno)));
  struct flock whole{};
  whole.l_type = F_WRLCK;
  if (::fcntl(file.get(), F_SETLK, &whole) == 0) return file;
  if (errno == EACCES || errno == EAGAIN) throw InputError(name, when_taken);
  throw InputError(name, fmt::format("cannot lock this folder ({}), so the results would not be "
                                     "safe; choose an --out on a file system with POSIX locks",
                                     std::strerror(errno)));
}

}  // namespace ply
