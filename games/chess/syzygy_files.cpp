#include "syzygy_files.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

namespace chess {

namespace {

namespace fs = std::filesystem;

// Fathom opens no file of another name, such as the `._KQvK.rtbw` that macOS leaves in a copy.
bool is_table_name(const fs::path& file) {
  constexpr std::size_t longest = std::string_view("KQQQQQvK").size();
  const std::string ending = file.stem().string();
  const std::vector<std::string_view> sides = ply::split(ending, 'v');
  const auto is_army = [](std::string_view side) {
    return side.starts_with('K') && side.find_first_not_of("QRBNP", 1) == std::string_view::npos;
  };
  return (file.extension() == ".rtbw" || file.extension() == ".rtbz") && ending.size() <= longest &&
         sides.size() == 2 && std::ranges::all_of(sides, is_army);
}

// Fathom would end the process, or read past the end of the file.
void check_table(const fs::path& file) {
  std::string magic(4, '\0');
  std::ifstream(file, std::ios::binary).read(magic.data(), std::ssize(magic));
  std::error_code error;
  if (magic != (file.extension() == ".rtbw" ? "\x71\xe8\x23\x5d" : "\xd7\x66\x0c\xa5") ||
      fs::file_size(file, error) % 64 != 16)
    throw ply::InputError(ply::quote(file.string()) + " is damaged, or is no Syzygy table");
}

std::vector<fs::path> tables_in(std::string_view folder) {
  std::vector<fs::path> tables;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (is_table_name(entry.path())) check_table(tables.emplace_back(entry.path()));
  }
  if (error)
    throw ply::InputError(
        fmt::format("cannot read the tables in {}: {}", ply::quote(folder), error.message()));
  if (tables.empty()) throw ply::InputError(ply::quote(folder) + " holds no Syzygy tables");
  return tables;
}

}  // namespace

SyzygyFiles SyzygyFiles::find(const std::string& folders, ply::Warnings& warnings) {
  SyzygyFiles found;
  std::vector<std::string> faults;
  for (const std::string_view folder : ply::split(folders, ':')) {
    if (folder.empty()) continue;
    try {
      for (const fs::path& table : tables_in(folder)) {
        if (table.extension() == ".rtbw") found.endings.push_back(table.stem().string());
      }
      found.folders.emplace_back(folder);
    } catch (const ply::InputError& error) {
      faults.emplace_back(error.what());
    }
  }
  if (found.endings.empty())
    throw ply::InputError(faults.empty()
                              ? ply::quote(folders) + " holds no Syzygy tables (.rtbw files)"
                              : fmt::format("{}", fmt::join(faults, "; ")));
  for (const std::string& fault : faults)
    warnings.push_back(fault + "; only the other folders are used");
  return found;
}

}  // namespace chess
