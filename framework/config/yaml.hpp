#pragma once

#include "base/setting.hpp"

namespace ply {

/// Reads a YAML file, whatever its encoding, into settings that know their lines.
/// Throws InputError.
Setting read_yaml(const std::filesystem::path& path);

/// The same for a value on the command line, such as `{elo0: 0, elo1: 5}`, all of which has
/// `place`.
Setting read_yaml_value(const std::string& text, const std::string& place);

}  // namespace ply
