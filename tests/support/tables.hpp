#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ply::test {

using Row = std::vector<std::string>;

/// The lines of a file, split at `separator` and not trimmed. Throws if there are none.
std::vector<Row> read_rows(const std::filesystem::path& file, char separator);
/// The rows of a tab-separated file, without its heading.
std::vector<Row> read_tsv(const std::filesystem::path& file);

/// A file in the folder that PLYBOARD_REFERENCE_DATA names; none where that is unset.
std::optional<std::filesystem::path> reference_file(const std::string& name);
inline constexpr const char* no_reference_data = "PLYBOARD_REFERENCE_DATA is not set";

}  // namespace ply::test
