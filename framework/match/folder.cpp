#include "match/folder.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "base/unicode.hpp"

namespace ply {

// A POSIX lock belongs to the process: workers do not inherit it, and no kill leaves it behind.
Descriptor lock_folder(const std::filesystem::path& folder) {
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
  if (errno == EACCES || errno == EAGAIN)
    throw InputError(name, "another runner is already playing a batch in this folder");
  throw InputError(name, fmt::format("cannot lock this folder ({}), so the results would not be "
                                     "safe; choose an --out on a file system with POSIX locks",
                                     std::strerror(errno)));
}

bool is_on_local_disk(const std::filesystem::path& path) {
  constexpr std::uint32_t zfs_magic = 0x2fc12fc1;
  constexpr auto local =
      std::to_array<std::uint32_t>({EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, zfs_magic,
                                    F2FS_SUPER_MAGIC, TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC});
  struct statfs system{};
  return ::statfs(path.c_str(), &system) == 0 &&
         std::ranges::count(local, static_cast<std::uint32_t>(system.f_type)) > 0;
}

}  // namespace ply
