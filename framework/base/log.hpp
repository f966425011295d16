#pragma once

#include <filesystem>
#include <memory>

#include <plyboard/base/logger.hpp>

namespace ply {

/// Logs to standard error. With a `file`, everything goes there and only warnings and errors also
/// to standard error. Throws InputError if the file cannot be written.
std::unique_ptr<Logger> make_logger(LogLevel level, const std::filesystem::path& file = {});

}  // namespace ply
