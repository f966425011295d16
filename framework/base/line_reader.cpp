#include "base/line_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

[[noreturn]] void refuse_unreadable(const std::string& name) {
  throw InputError(name, fmt::format("cannot read: {}", std::strerror(errno)));
}

bool starts_plain_record(std::string_view bytes) {
  constexpr std::size_t telling = 8;
  if (bytes.starts_with("\xef\xbb\xbf")) return true;
  const std::string_view head = bytes.substr(0, telling);
  return head.size() == telling && is_ascii(head) && head.find('\0') == std::string_view::npos &&
         (trim(head).starts_with('[') || trim(head).starts_with("1."));
}

// A program that does not know that a file is UTF-16 appends its games as plain bytes.
std::size_t length_before_appended_games(std::string_view wide) {
  for (std::size_t feed = wide.find('\n'); feed != std::string_view::npos;
       feed = wide.find('\n', feed + 1)) {
    const std::size_t next_line = feed + 2 - feed % 2;
    if (next_line < wide.size() && wide[feed ^ 1] == 0 &&
        starts_plain_record(wide.substr(next_line)))
      return next_line;
  }
  return wide.size();
}

// In pieces, so that a file without line feeds is not searched to its end for every line.
std::size_t length_to_line_end(std::string_view text) {
  constexpr std::size_t piece_bytes = 256;
  for (std::size_t start = 0; start < text.size(); start += piece_bytes) {
    const std::string_view piece = text.substr(start, piece_bytes);
    const std::size_t feed = piece.find('\n');
    const std::size_t end = std::min(feed, piece.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return start + end;
  }
  return text.size();
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& path)
    : name_(printable(path.string())), file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!file_) refuse_unreadable(name_);
}

LineReader::LineReader(std::string name, std::string bytes)
    : name_(std::move(name)), raw_(std::move(bytes)) {}

std::optional<std::string_view> LineReader::next() {
  bytes_ = {};
  if (std::exchange(after_return_, false) && (offset_ < buffer_.size() || refill()) &&
      buffer_[offset_] == '\n') {
    ++offset_;
  }
  std::size_t length = 0;
  bool ended = false;
  do {
    length += length_to_line_end(std::string_view(buffer_).substr(offset_ + length));
    ended = offset_ + length < buffer_.size();
    if (length > max_line_bytes) {
      file_ = Descriptor();
      offset_ = buffer_.size();
      throw LineError(name_, line_number_ + 1,
                      fmt::format("the line is longer than {} MiB", max_line_bytes >> 20));
    }
  } while (!ended && refill());
  if (!ended && length == 0) return std::nullopt;

  const std::string_view line = std::string_view(buffer_).substr(offset_, length);
  after_return_ = ended && buffer_[offset_ + length] == '\r';
  offset_ += length + (ended ? 1 : 0);
  ++line_number_;
  return clean(line);
}

bool LineReader::refill() {
  buffer_.erase(0, std::exchange(offset_, 0));
  const std::size_t decoded = buffer_.size();
  while (buffer_.size() == decoded && (file_ || !raw_.empty())) {
    if (file_) {
      constexpr std::size_t chunk = 1 << 16;
      const std::size_t kept = raw_.size();
      raw_.resize(kept + chunk);
      const ssize_t count = ::read(file_.get(), raw_.data() + kept, chunk);
      if (count < 0) refuse_unreadable(name_);
      raw_.resize(kept + count);
      if (count == 0) file_ = Descriptor();
    }
    if (!std::exchange(has_begun_, true)) {
      wide_decoder_ = WideDecoder::for_stream(raw_);
      is_wide_ = wide_decoder_ != nullptr;
    }
    if (wide_decoder_) decode_wide();
    buffer_ += raw_;
    raw_.clear();
  }
  return buffer_.size() > decoded;
}

void LineReader::decode_wide() {
  const std::size_t length = length_before_appended_games(raw_);
  wide_decoder_->append(std::string_view(raw_).substr(0, length), !file_, buffer_);
  raw_.erase(0, length);
  if (!raw_.empty()) wide_decoder_.reset();
}

void LineReader::expect(const std::string& encoding) {
  encoding_ = encoding;
  is_in_encoding_ = false;
}

// Those become U+FFFD, or characters for private use.
std::optional<std::string> LineReader::encoding_in_doubt() const {
  if (!is_in_encoding_ || is_ascii(bytes_)) return std::nullopt;
  const bool is_undefined = converted_.find('\xee') != std::string::npos ||
                            converted_.find("\uFFFD") != std::string::npos;
  return is_undefined ? std::optional(encoding_) : std::nullopt;
}

std::string_view LineReader::clean(std::string_view line) {
  // Some programs write the zero that ends a string in C, before or after the line's end.
  if (line.starts_with('\0')) line.remove_prefix(1);
  if (line.ends_with('\0')) line.remove_suffix(1);
  if (line.find('\0') != std::string_view::npos) {
    throw LineError(name_, line_number_, "this is not a text file: it holds a zero byte");
  }
  if (line.ends_with('\x1a')) line.remove_suffix(1);  // the end-of-file mark of DOS
  bytes_ = line;
  if (is_ascii(line)) return line;
  is_in_encoding_ = !encoding_.empty() && (is_in_encoding_ || !is_utf8(line));
  converted_ = is_in_encoding_ ? converted_from(encoding_, line) : to_utf8(line);
  // Joining files leaves their byte order marks in the middle.
  constexpr std::string_view mark = "\xef\xbb\xbf";
  std::size_t kept = 0;
  for (std::size_t at = 0; at < converted_.size();) {
    if (converted_.compare(at, mark.size(), mark) == 0) {
      at += mark.size();
    } else {
      converted_[kept++] = converted_[at++];
    }
  }
  converted_.resize(kept);
  return converted_;
}

void read_for_rewriting(const std::filesystem::path& path,
                        const std::function<void(std::string_view)>& take) {
  LineReader reader(path);
  std::optional<std::string_view> line = reader.next();
  if (reader.is_wide()) {
    for (; line; line = reader.next()) take(*line), take("\n");
    return;
  }
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string chunk(1 << 16, '\0');
  while (const ssize_t count = ::read(file.get(), chunk.data(), chunk.size())) {
    if (count < 0) refuse_unreadable(reader.name());
    take(std::string_view(chunk).substr(0, count));
  }
}

std::string read_text(const std::filesystem::path& path, std::size_t max_bytes) {
  LineReader reader(path);
  std::string text;
  while (const std::optional<std::string_view> line = reader.next()) {
    text.append(*line).push_back('\n');
    if (text.size() > max_bytes) {
      throw InputError(reader.name(),
                       fmt::format("the file is larger than {} MiB", max_bytes >> 20));
    }
  }
  return text;
}

}  // namespace ply
