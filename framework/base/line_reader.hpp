#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <plyboard/base/error.hpp>

#include "base/decoder.hpp"
#include "base/descriptor.hpp"

namespace ply {

/// Bad input at a known line of a file.
class LineError : public InputError {
 public:
  LineError(const std::string& file, std::int64_t line, const std::string& cause)
      : InputError(file + ":" + std::to_string(line), cause), line_(line), cause_(cause) {}

  std::int64_t line() const { return line_; }
  const char* cause() const { return cause_.what(); }

 private:
  std::int64_t line_;
  std::runtime_error cause_;  // unlike a string, it is copied without throwing
};

/// Streams a user's text as lines of UTF-8, whatever its encoding (UTF-8, UTF-16, Latin-1), byte
/// order marks and line ends. Throws InputError for a file that cannot be read as text.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{16} << 20;

  explicit LineReader(const std::filesystem::path& path);
  /// Reads `bytes` instead of a file. `name` stands for it in messages.
  LineReader(std::string name, std::string bytes);

  /// Without its line end; none after the last. Valid until the next call. After a LineError it
  /// goes on with the next line, or ends if that cannot be found.
  std::optional<std::string_view> next();

  /// The line last returned, before any bytes that are not UTF-8 were converted.
  std::string_view bytes() const { return bytes_; }

  /// From here on, text that is not UTF-8 is in `encoding`, or in Latin-1 if that is empty.
  void expect(const std::string& encoding);
  /// The line last returned, converted once more.
  std::string_view again() { return clean(bytes_); }
  /// The same, as the start of a text that may have been added in UTF-8.
  std::string_view afresh() { return is_in_encoding_ = false, again(); }
  /// The expected encoding, if the line last returned has characters that it does not define.
  std::optional<std::string> encoding_in_doubt() const;

  const std::string& name() const { return name_; }
  /// Whether the text began as UTF-16 or UTF-32.
  bool is_wide() const { return is_wide_; }
  /// Of the line last returned, from 1.
  std::int64_t line_number() const { return line_number_; }
  std::string place(std::int64_t line) const { return name_ + ":" + std::to_string(line); }
  std::string place() const { return place(line_number_); }

 private:
  bool refill();
  void decode_wide();
  std::string_view clean(std::string_view line);

  std::string name_;
  Descriptor file_;
  bool has_begun_ = false;
  bool is_wide_ = false;
  std::unique_ptr<WideDecoder> wide_decoder_;
  std::string raw_;     // read but not yet decoded
  std::string buffer_;  // decoded
  std::size_t offset_ = 0;
  std::string_view bytes_;
  std::string converted_;
  std::string encoding_;
  bool is_in_encoding_ =
      false;  // a short line of it can pass for UTF-8, so one that cannot decides
  std::int64_t line_number_ = 0;
  bool after_return_ = false;
};

/// Hands over a file's bytes piece by piece, so that UTF-8 can be added to them. Only UTF-16 is
/// converted: in any other encoding they stay as they are.
void read_for_rewriting(const std::filesystem::path& path,
                        const std::function<void(std::string_view)>& take);

/// The whole file through a LineReader, with every line ending in a line feed.
std::string read_text(const std::filesystem::path& path, std::size_t max_bytes);

}  // namespace ply
