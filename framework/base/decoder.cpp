#include "base/decoder.hpp"

#include <cstdint>
#include <stdexcept>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

namespace ply {

namespace {

std::unique_ptr<UConverter, void (*)(UConverter*)> open_converter(const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ucnv_open(encoding, &status);
  if (converter == nullptr)
    throw std::runtime_error(std::string("cannot read ") + encoding + ": " + u_errorName(status));
  return {converter, ucnv_close};
}

/// ICU calls this with the bytes that are not UTF-8. `context` is their converter.
void convert_stray_bytes(const void* context, UConverterToUnicodeArgs* output, const char* bytes,
                         std::int32_t length, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  const icu::UnicodeString text(bytes, length, *static_cast<UConverter* const*>(context), *status);
  ucnv_cbToUWriteUChars(output, text.getBuffer(), text.length(), 0, status);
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

std::string to_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  const auto latin = open_converter("windows-1252");
  UConverter* const context = latin.get();
  const auto utf8 = open_converter("UTF-8");
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(utf8.get(), convert_stray_bytes, static_cast<const void*>(&context), nullptr,
                      nullptr, &status);
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), utf8.get(), status)
      .toUTF8String(text);
  return text;
}

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()),
                &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string converted_from(const std::string& encoding, std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  std::string text;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows
  icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()),
                     open_converter(encoding.c_str()).get(), status)
      .toUTF8String(text);
  return text;
}

std::unique_ptr<WideDecoder> WideDecoder::for_stream(std::string_view start) {
  if (start.size() < 2) return nullptr;
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length follows
      start.data(), static_cast<std::int32_t>(start.substr(0, 4).size()), nullptr, &status);
  if (marked != nullptr)
    return start.front() == '\xef' ? nullptr : std::make_unique<WideDecoder>(marked);
  // Without a mark, UTF-16 shows in the zero half of its first ASCII character.
  if ((start[0] == 0) == (start[1] == 0)) return nullptr;
  return std::make_unique<WideDecoder>(start[0] == 0 ? "UTF-16BE" : "UTF-16LE");
}

WideDecoder::WideDecoder(const char* encoding) : converter_(open_converter(encoding)) {}

void WideDecoder::append(std::string_view piece, bool is_last, std::string& text) {
  constexpr std::size_t held_back = 4;  // at most, from the piece before
  std::u16string units(piece.size() + held_back, 0);
  char16_t* end = units.data();
  const char* source = piece.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, units.data() + units.size(), &source,
                 piece.data() + piece.size(), nullptr, static_cast<UBool>(is_last), &status);
  icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
      .toUTF8String(text);
}

}  // namespace ply
