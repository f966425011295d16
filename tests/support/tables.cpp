#include "support/tables.hpp"

#include <cstdlib>
#include <stdexcept>

#include <plyboard/base/text.hpp>

#include "base/line_reader.hpp"

namespace ply::test {

std::vector<Row> read_rows(const std::filesystem::path& file, char separator) {
  LineReader reader(file);
  std::vector<Row> rows;
  while (const std::optional<std::string_view> line = reader.next()) {
    const std::vector<std::string_view> fields = split(*line, separator);
    if (!line->empty()) rows.emplace_back(fields.begin(), fields.end());
  }
  if (rows.empty()) throw std::runtime_error(file.string() + " has no rows");
  return rows;
}

std::vector<Row> read_tsv(const std::filesystem::path& file) {
  std::vector<Row> rows = read_rows(file, '\t');
  rows.erase(rows.begin());
  return rows;
}

std::optional<std::filesystem::path> reference_file(const std::string& name) {
  const char* folder = std::getenv("PLYBOARD_REFERENCE_DATA");
  if (folder == nullptr || *folder == '\0') return std::nullopt;
  return std::filesystem::path(folder) / name;
}

}  // namespace ply::test
