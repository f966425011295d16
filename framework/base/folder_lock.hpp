#pragma once

#include <filesystem>

#include "base/descriptor.hpp"

namespace ply {

/// Makes the folder, and keeps other processes out of it for as long as the result lives. Throws
/// InputError, which says `when_taken` if another has it.
Descriptor lock_folder(const std::filesystem::path& folder, const std::string& when_taken);

}  // namespace ply
