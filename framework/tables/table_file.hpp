#pragma once

// One table as a file. docs/formats.md describes it.

#include <filesystem>
#include <span>

#include "tables/material.hpp"
#include "tables/table_value.hpp"

namespace ply {

struct TableHeader {
  std::string game{};
  KeyValues options{};
  Material material{};
  bool swaps_sides = false;
  bool has_clock = false;
  int move_limit = no_move_limit;  ///< the clock at which the game is drawn
  std::uint64_t entries = 0;
  std::uint64_t fingerprint = 0;  ///< of the rules
  /// Of the entries that are positions.
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  int longest = 0;  ///< distance
};

/// Every member throws InputError, with the file's name, if that is damaged or is no table. Safe
/// from any thread.
class TableFile {
 public:
  static constexpr std::string_view extension = ".table";
  static constexpr std::size_t block_size = 8192;  // entries

  /// Reads the header.
  explicit TableFile(std::filesystem::path path);

  /// The file appears whole or not at all. `blocks` are from pack_block().
  static void write(const std::filesystem::path& path, const TableHeader& header,
                    std::span<const std::string> blocks);
  static std::string pack_block(std::span<const TableValue> values);

  const std::filesystem::path& path() const { return path_; }
  const TableHeader& header() const { return header_; }
  std::uint64_t bytes() const { return offsets_.back(); }
  std::size_t blocks() const { return offsets_.size() - 1; }
  /// Fills the start of `values`. What an entry says that is no position means nothing.
  void read_block(std::size_t block, std::span<TableValue> values) const;

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  std::string read(std::uint64_t offset, std::size_t count) const;
  void read_header(std::string_view text);
  [[noreturn]] void refuse_as_damaged() const;

  std::filesystem::path path_;
  TableHeader header_;
  std::vector<std::uint64_t> offsets_;  // of each block, and of the end
};

}  // namespace ply
