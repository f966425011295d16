#include "base/line_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include <fmt/core.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"

namespace ply {

namespace {

[[noreturn]] void refuse_unreadable(const std::string& name) {
  throw InputError(name, fmt::format("cannot read: {}", std::strerror(errno)));
}

// As where a game was appended to a UTF-16 file by a program that did not know.
bool starts_plain_record(std::string_view bytes) {
  constexpr std::size_t telling = 8;
  if (bytes.starts_with("\xef\xbb\xbf")) return true;
  const std::string_view head = bytes.substr(0, telling);
  return head.size() == telling && is_ascii(head) && head.find('\0') == std::string_view::npos &&
         (trim(head).starts_with('[') || trim(head).starts_with("1."));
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
    if (encoding_ == Encoding::unknown) detect_encoding();
    if (encoding_ == Encoding::bytes) {
      buffer_ += raw_;
      raw_.clear();
    } else {
      decode_utf16();
    }
  }
  return buffer_.size() > decoded;
}

// Without a mark, UTF-16 shows in the zero half of its first ASCII character.
void LineReader::detect_encoding() {
  const bool pair = raw_.size() >= 2;
  if (raw_.starts_with("\xff\xfe") || (pair && raw_[0] != 0 && raw_[1] == 0)) {
    encoding_ = Encoding::utf16_little;
  } else if (raw_.starts_with("\xfe\xff") || (pair && raw_[0] == 0 && raw_[1] != 0)) {
    encoding_ = Encoding::utf16_big;
  } else {
    encoding_ = Encoding::bytes;
  }
}

void LineReader::decode_utf16() {
  const auto unit_at = [this](std::size_t at) {
    const auto a = static_cast<unsigned char>(raw_[at]);
    const auto b = static_cast<unsigned char>(raw_[at + 1]);
    return static_cast<char32_t>(encoding_ == Encoding::utf16_little ? b << 8 | a : a << 8 | b);
  };
  std::size_t at = 0;
  while (at + 2 <= raw_.size()) {
    if (buffer_.ends_with('\n') && starts_plain_record(std::string_view(raw_).substr(at))) {
      encoding_ = Encoding::bytes;
      buffer_.append(raw_, at);
      return raw_.clear();
    }
    char32_t code = unit_at(at);
    const bool starts_pair = code >> 10 == 0x36;
    if (starts_pair && at + 4 > raw_.size() && file_) break;
    at += 2;
    if (starts_pair && at + 2 <= raw_.size() && unit_at(at) >> 10 == 0x37) {
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(at) & 0x3ff));
      at += 2;
    }
    append_utf8(buffer_, code >> 11 == 0x1b ? U'\ufffd' : code);
  }
  raw_.erase(0, file_ ? at : raw_.size());
}

std::string_view LineReader::clean(std::string_view line) {
  if (line.find('\0') != std::string_view::npos) {
    throw LineError(name_, line_number_, "this is not a text file: it holds a zero byte");
  }
  if (line.ends_with('\x1a')) line.remove_suffix(1);  // the end-of-file mark of DOS
  if (is_ascii(line)) return line;
  converted_ = to_utf8(line);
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
  if (reader.is_utf16()) {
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
