#include "tables/table_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zstd.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

constexpr std::string_view table_magic = "plyboard table ";
constexpr int table_version = 1;
constexpr std::size_t longest_first_line = 64;
constexpr std::size_t largest_header = 256 << 20;

/// One frame, with a checksum.
std::string compressed(std::string_view bytes) {
  constexpr int level = 9;
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  return frame.substr(0, size);
}

std::optional<std::string> decompressed(std::string_view frame, std::size_t most) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > most) return std::nullopt;
  std::string bytes(size, '\0');
  if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) != size)
    return std::nullopt;
  return bytes;
}

/// None if one of the words is no number.
std::optional<std::vector<std::uint64_t>> numbers_in(std::string_view text) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view word : words(text)) {
    const auto read = std::from_chars(word.begin(), word.end(), numbers.emplace_back());
    if (read.ec != std::errc{} || read.ptr != word.end()) return std::nullopt;
  }
  return numbers;
}

}  // namespace

std::string TableFile::pack_block(std::span<const TableValue> values) {
  std::string bytes(2 * values.size(), '\0');
  int code = 0;
  for (std::size_t at = 0; at < values.size(); ++at) {
    // Where there is no position, whatever came before compresses best.
    if (const TableValue value = values[at]; value != no_position)
      code = value == table_draw ? 0 : 2 * distance_of(value) + (value > 0 ? 2 : 1);
    bytes[at] = static_cast<char>(code);
    bytes[values.size() + at] = static_cast<char>(code >> 8);
  }
  return compressed(bytes);
}

void TableFile::read_block(std::size_t block, std::span<TableValue> values) const {
  const std::size_t count = std::min(block_size, header_.entries - block * block_size);
  const std::optional<std::string> bytes =
      decompressed(read(offsets_[block], offsets_[block + 1] - offsets_[block]), 2 * count);
  if (!bytes || bytes->size() != 2 * count) refuse_as_damaged();
  const char* planes = bytes->data();
  for (std::size_t at = 0; at < count; ++at) {
    const int code =
        static_cast<std::uint8_t>(planes[at]) | static_cast<std::uint8_t>(planes[count + at]) << 8;
    const int sign = (code == 0 ? 0 : 1) - 2 * (code & 1);
    values[at] = static_cast<TableValue>(sign * table_win((code - 1) >> 1));
  }
}

void TableFile::write(const std::filesystem::path& path, const TableHeader& header,
                      std::span<const std::string> blocks) {
  std::string text = fmt::format("game {}\n", header.game);
  for (const auto& [name, value] : header.options)
    text += fmt::format("option {} {}\n", name, value);
  const Material& material = header.material;
  text += fmt::format(
      "board {}\nhands {}\ncounters {}\nmover {}\nswaps {:d}\nclock {:d} {}\nentries {}\n"
      "fingerprint {}\nresults {} {} {} {}\nblocks",
      fmt::join(material.on_board, " "), fmt::join(material.in_hand, " "), material.counters,
      static_cast<int>(material.mover), header.swaps_sides, header.has_clock, header.move_limit,
      header.entries, header.fingerprint, header.wins, header.draws, header.losses, header.longest);
  for (const std::string& block : blocks) text += fmt::format(" {}", block.size());
  const std::string frame = compressed(text);
  AtomicFile file(path);
  file.write(fmt::format("{}{} {}\n", table_magic, table_version, frame.size()));
  file.write(frame);
  for (const std::string& block : blocks) file.write(block);
  file.commit();
}

TableFile::TableFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path_, error);
  if (error) refuse("cannot read this table: " + error.message());
  const std::string start = read(0, std::min(size, longest_first_line));
  const std::size_t line_end = start.find('\n');
  if (!start.starts_with(table_magic) || line_end == std::string::npos) refuse_as_damaged();
  const std::vector<std::uint64_t> numbers =
      numbers_in(start.substr(table_magic.size(), line_end - table_magic.size()))
          .value_or(std::vector<std::uint64_t>{});
  if (!numbers.empty() && numbers.front() > table_version) {
    refuse(fmt::format("this table has format {}, and this Plyboard reads format {}",
                       numbers.front(), table_version));
  }
  if (numbers.size() != 2 || numbers.front() != table_version || numbers.back() > size)
    refuse_as_damaged();
  const std::optional<std::string> text =
      decompressed(read(line_end + 1, numbers.back()), largest_header);
  if (!text) refuse_as_damaged();
  offsets_ = {line_end + 1 + numbers.back()};
  read_header(*text);
  if (!std::ranges::is_sorted(offsets_) || bytes() != size ||
      blocks() != (header_.entries + block_size - 1) / block_size)
    refuse_as_damaged();
}

void TableFile::read_header(std::string_view text) {
  const auto first_word = [](std::string_view& line) {
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return std::string(word);
  };
  std::map<std::string, std::string_view> lines;
  for (std::string_view line : split(text, '\n')) {
    const std::string key = first_word(line);
    lines[key] = line;
    if (key != "option") continue;
    const std::string name = first_word(line);
    header_.options.emplace_back(name, line);
  }
  const auto numbers = [&](const char* key, std::size_t least = 1) {
    const std::optional<std::vector<std::uint64_t>> found = numbers_in(lines[key]);
    if (!found || found->size() < least) refuse_as_damaged();
    return *found;
  };
  header_.game = lines["game"];
  Material& material = header_.material;
  std::copy_n(numbers("board", Material::most_groups).begin(), Material::most_groups,
              material.on_board.begin());
  std::copy_n(numbers("hands", Material::most_groups).begin(), Material::most_groups,
              material.in_hand.begin());
  material.counters = numbers("counters").front();
  material.mover = numbers("mover").front() == 0 ? Side::first : Side::second;
  header_.swaps_sides = numbers("swaps").front() != 0;
  header_.has_clock = numbers("clock").front() != 0;
  header_.move_limit = static_cast<int>(numbers("clock", 2)[1]);
  header_.entries = numbers("entries").front();
  header_.fingerprint = numbers("fingerprint").front();
  const std::vector<std::uint64_t> results = numbers("results", 4);
  header_.wins = results[0];
  header_.draws = results[1];
  header_.losses = results[2];
  header_.longest = static_cast<int>(results[3]);
  for (const std::uint64_t size : numbers("blocks")) offsets_.push_back(offsets_.back() + size);
}

// The file is not kept open, as a game may have more tables than a process may have files.
std::string TableFile::read(std::uint64_t offset, std::size_t count) const {
  const Descriptor file(::open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes(count, '\0');
  const ssize_t got =
      file ? ::pread(file.get(), bytes.data(), count, static_cast<off_t>(offset)) : -1;
  if (got < 0) refuse(fmt::format("cannot read this table: {}", std::strerror(errno)));
  if (std::cmp_not_equal(got, count)) refuse_as_damaged();
  return bytes;
}

void TableFile::refuse(const std::string& cause) const {
  throw InputError(printable(path_.string()), cause);
}

void TableFile::refuse_as_damaged() const {
  refuse(
      "this is damaged, or is no endgame table; delete it, and 'plyboard tables make' will make "
      "it again");
}

}  // namespace ply
