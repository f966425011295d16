#pragma once

// Bytes to text, by ICU.

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace ply {

bool is_ascii(std::string_view text);

/// Valid UTF-8 is kept. Any other byte is read as Windows-1252, the usual meaning of "Latin-1",
/// because a collection of games is often joined from files in both.
std::string to_utf8(std::string_view bytes);

bool is_utf8(std::string_view bytes);
std::string converted_from(const std::string& encoding, std::string_view bytes);

/// Converts a stream of UTF-16 or UTF-32 to UTF-8, a piece at a time.
class WideDecoder {
 public:
  /// Null unless `start`, the stream's first bytes, shows such an encoding.
  static std::unique_ptr<WideDecoder> for_stream(std::string_view start);

  explicit WideDecoder(const char* encoding);

  /// A character may straddle two pieces.
  void append(std::string_view piece, bool is_last, std::string& text);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  Converter converter_;
};

}  // namespace ply
