#include "match/fingerprints.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/crc.hpp>
#include <plyboard/base/error.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

using Role = InputFile::Role;

// A program may be executable without being readable. Its size alone must then do.
std::string fingerprint_of(const std::filesystem::path& path) {
  boost::crc_optimal<64, 0x42f0e1eba9ea3693, UINT64_MAX, UINT64_MAX, true, true> crc64_xz;
  std::vector<char> chunk(1 << 16);
  for (std::ifstream file(path, std::ios::binary); file;) {
    file.read(chunk.data(), std::ssize(chunk));
    crc64_xz.process_bytes(chunk.data(), file.gcount());
  }
  std::error_code error;
  return fmt::format("{} {:016x}", std::filesystem::file_size(path, error), crc64_xz.checksum());
}

bool differs(const InputFile& file, const Fingerprints& before) {
  const auto found = before.find(file.key);
  return found != before.end() && !file.fingerprint.empty() && found->second != file.fingerprint;
}

bool was_upgraded(const Fingerprints& before, const std::vector<InputFile>& now) {
  return std::ranges::any_of(now, [&](const InputFile& file) {
    return file.role == Role::launcher && differs(file, before);
  });
}

}  // namespace

void take_fingerprints(std::vector<InputFile>& files) {
  std::map<std::filesystem::path, std::string> known;
  for (InputFile& file : files) {
    if (file.role == Role::input_or_output && stamp_of(file.path) != file.stamp) continue;
    if (!known.contains(file.path)) known[file.path] = fingerprint_of(file.path);
    file.fingerprint = known[file.path];
  }
}

bool has_changed(const InputFile& file) {
  return stamp_of(file.path) != file.stamp && fingerprint_of(file.path) != file.fingerprint;
}

Fingerprints fingerprints_of(const std::vector<InputFile>& files) {
  Fingerprints fingerprints;
  for (const InputFile& file : files) {
    if (!file.fingerprint.empty()) fingerprints[file.key] = file.fingerprint;
  }
  return fingerprints;
}

std::vector<std::string> changed_files(const Fingerprints& before,
                                       const std::vector<InputFile>& now) {
  const bool upgraded = was_upgraded(before, now);
  Fingerprints gone = before;
  std::vector<std::string> changes;
  for (const InputFile& file : now) {
    gone.erase(file.key);
    const bool excused = file.role == Role::launcher || (file.role == Role::upgradable && upgraded);
    if (differs(file, before) && !excused)
      changes.push_back(printable(fmt::format("{} ({})", file.path.string(), file.key)));
  }
  for (const auto& [key, fingerprint] : gone) changes.push_back(printable(key + " (now missing)"));
  return changes;
}

void check_fingerprints(const Fingerprints& before, const std::vector<InputFile>& now,
                        bool accepted, const std::filesystem::path& folder, Logger& log) {
  std::vector<std::string> changes = changed_files(before, now);
  if (const std::size_t count = changes.size(); count > 0) {
    constexpr std::size_t most_named = 10;
    changes.resize(std::min(count, most_named));
    const std::string what =
        fmt::format("{}{} {} changed since the earlier games", fmt::join(changes, ", "),
                    count > most_named ? fmt::format(" and {} more", count - most_named) : "",
                    count == 1 ? "has" : "have");
    if (!accepted) {
      throw InputError(printable(folder.string()),
                       fmt::format("cannot resume: {}. Add --accept-changes to go on and mix the "
                                   "results; for a new start, choose another --out",
                                   what));
    }
    log.warn(what + "; the results will be mixed");
  } else if (was_upgraded(before, now)) {
    log.warn("the earlier games were played with another build of Plyboard");
  }
}

Fingerprints fingerprints_to_keep(const Fingerprints& before, const std::vector<InputFile>& now) {
  Fingerprints kept = fingerprints_of(now);
  for (const InputFile& file : now) {
    if (file.role == Role::input_or_output && !before.contains(file.key)) kept.erase(file.key);
  }
  return kept;
}

}  // namespace ply
