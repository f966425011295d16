#include "base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace ply {

namespace {

char32_t from_windows_1252(unsigned char byte) {
  static constexpr std::u32string_view high =
      U"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
  return byte >= 0x80 && byte < 0xa0 ? high[byte - 0x80] : byte;
}

/// Removes the first character from `text`, which must have one.
char32_t take_character(std::string_view& text) {
  static constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t length = lead >= 0xf8   ? 1
                             : lead >= 0xf0 ? 4
                             : lead >= 0xe0 ? 3
                             : lead >= 0xc0 ? 2
                                            : 1;
  if (length > 1 && length <= text.size() &&
      std::all_of(text.begin() + 1, text.begin() + length, is_continuation_byte)) {
    char32_t code = lead & (0x7f >> length);
    for (std::size_t i = 1; i < length; ++i) code = code << 6 | (text[i] & 0x3f);
    if (code >= smallest[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) {
      text.remove_prefix(length);
      return code;
    }
  }
  text.remove_prefix(1);
  return from_windows_1252(lead);
}

template <class Rewrite>
std::string rewrite_characters(std::string_view text, const Rewrite& rewrite) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) rewrite(result, take_character(text));
  return result;
}

void append_plain(std::string& text, char32_t code) {
  const auto among = [code](std::u32string_view set) { return set.find(code) != set.npos; };
  if (among(U"\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u00ad")) return;
  if (among(U"‐‑‒–—―−")) {
    text += '-';
  } else if (among(U"\u00a0\u202f\u205f\u3000") || (code >= 0x2000 && code <= 0x200a)) {
    text += ' ';
  } else if (among(U"“”„‟")) {
    text += '"';
  } else if (among(U"‘’‚‛")) {
    text += '\'';
  } else if (code == U'×') {
    text += 'x';
  } else if (code == U'…') {
    text += "...";
  } else if (code == U'½') {
    text += "1/2";
  } else {
    append_utf8(text, code);
  }
}

}  // namespace

bool is_ascii(std::string_view text) {
  std::uint64_t seen = 0;
  for (std::uint64_t eight = 0; text.size() >= sizeof eight; text.remove_prefix(sizeof eight)) {
    text.copy(reinterpret_cast<char*>(&eight), sizeof eight);
    seen |= eight;
  }
  for (const char byte : text) seen |= static_cast<unsigned char>(byte);
  return (seen & 0x8080808080808080) == 0;
}

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int tail = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff00 >> (tail + 1) | code >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string to_utf8(std::string_view bytes) {
  return is_ascii(bytes) ? std::string(bytes) : rewrite_characters(bytes, append_utf8);
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  return rewrite_characters(text, [](std::string& result, char32_t code) {
    append_utf8(result, code < 0x20 || (code >= 0x7f && code < 0xa0) ? U' ' : code);
  });
}

std::string plain_punctuation(std::string_view text) {
  return is_ascii(text) ? std::string(text) : rewrite_characters(text, append_plain);
}

std::size_t display_width(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation_byte);
}

}  // namespace ply
