#include "base/unicode.hpp"

#include <algorithm>
#include <cstdint>

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utext.h>

namespace ply {

namespace {

/// `replacement` gives what stands for a character, or null to keep it.
template <class Replacement>
std::string rewrite_characters(std::string_view text, const Replacement& replacement) {
  const icu::UnicodeString source = icu::UnicodeString::fromUTF8(to_utf8(text));
  icu::UnicodeString result;
  for (std::int32_t at = 0; at < source.length(); ++at) {
    const char16_t* other = replacement(source[at]);
    other != nullptr ? result.append(other, -1) : result.append(source[at]);
  }
  std::string bytes;
  return result.toUTF8String(bytes);
}

const char16_t* plain_form(char16_t code) {
  const auto among = [code](std::u16string_view set) { return set.find(code) != set.npos; };
  if (among(u"\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u00ad")) return u"";
  if (among(u"‐‑‒–—―−")) return u"-";
  if (u_charType(code) == U_SPACE_SEPARATOR) return u" ";
  if (among(u"“”„‟")) return u"\"";
  if (among(u"‘’‚‛")) return u"'";
  if (code == u'×') return u"x";
  if (code == u'…') return u"...";
  return code == u'½' ? u"1/2" : nullptr;
}

std::size_t columns_of(UChar32 code) {
  // Marks, and the vowels and endings of a Hangul syllable in parts, join the character before.
  const int joining = u_getIntPropertyValue(code, UCHAR_GRAPHEME_CLUSTER_BREAK);
  if (joining == U_GCB_EXTEND || joining == U_GCB_V || joining == U_GCB_T ||
      u_charType(code) == U_FORMAT_CHAR)
    return 0;
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

struct Extent {
  std::size_t bytes = 0;
  std::size_t columns = 0;
};

Extent extent_within(std::string_view text, std::size_t most_columns) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer characters(
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows
      utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  Extent extent;
  while (extent.bytes < text.size()) {
    const std::size_t columns = extent.columns + columns_of(utext_next32(characters.getAlias()));
    if (columns > most_columns) break;
    extent = {static_cast<std::size_t>(utext_getNativeIndex(characters.getAlias())), columns};
  }
  return extent;
}

}  // namespace

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
    return std::string(text);
  return rewrite_characters(
      text, [](char16_t code) { return u_charType(code) == U_CONTROL_CHAR ? u" " : nullptr; });
}

std::string plain_punctuation(std::string_view text) {
  return is_ascii(text) ? std::string(text) : rewrite_characters(text, plain_form);
}

bool ends_with_numeral(std::string_view text) {
  const icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
  return u_getNumericValue(characters.char32At(characters.length() - 1)) != U_NO_NUMERIC_VALUE;
}

std::size_t display_width(std::string_view text) {
  return is_ascii(text) ? text.size() : extent_within(text, SIZE_MAX).columns;
}

std::string_view cut_to_width(std::string_view text, std::size_t columns) {
  return text.substr(0, extent_within(text, columns).bytes);
}

}  // namespace ply
