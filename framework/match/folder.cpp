#include "match/folder.hpp"

#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>

#include "base/folder_lock.hpp"

namespace ply {

Descriptor lock_folder(const std::filesystem::path& folder) {
  return lock_folder(folder, "another runner is already playing a batch in this folder");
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
