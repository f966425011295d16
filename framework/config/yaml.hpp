#pragma once

#include "base/setting.hpp"

namespace ply {

/// Reads a YAML file, whatever its encoding, into settings that know their lines.
/// Throws InputError.
Setting read_yaml(const std::filesystem::path& path);

}  // namespace ply
