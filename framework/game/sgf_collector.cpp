// Finds where a game of SGF ends, and decodes it as its property CA says.

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include <plyboard/game/sgf_tree.hpp>
#include "base/decoder.hpp"

namespace ply::sgf {

namespace {

/// The value after `opening`, if that is a plain word. In a comment its bracket would be escaped.
std::string_view word_after(std::string_view line, std::string_view opening) {
  const std::size_t start = line.find(opening);
  if (start == std::string_view::npos) return {};
  constexpr std::size_t longest = 40;
  const std::string_view rest = line.substr(start + opening.size(), longest);
  const auto* end = std::ranges::find_if(
      rest, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
  return end != rest.end() && *end == ']' ? std::string_view(rest.begin(), end) : "";
}

bool starts_another_game(std::string_view line) {
  constexpr std::size_t telling = 200;
  line = trim(line.substr(0, telling));
  return starts_game(line) &&
         (parse_integer(word_after(line, "GM[")) || parse_integer(word_after(line, "FF[")));
}

/// Files that name one of these hold characters of the larger set that replaced it.
std::string widened(const std::string& charset) {
  if (charset == "gb2312" || charset == "gbk") return "gb18030";
  return charset == "euc-kr" ? "windows-949" : charset;
}

class GameCollector final : public RecordFormat::Collector {
 public:
  std::optional<std::size_t> add_line(std::string_view line) override {
    if (size_ > 0 && starts_another_game(line)) return 0;
    const std::optional<std::size_t> end = scan(line);
    const std::string_view own = line.substr(0, end.value_or(line.size()));
    size_ += own.size() + 1;
    if (size_ <= Limits::bytes) bytes_.append(own).push_back('\n');
    return end;
  }

  std::string text() const override {
    if (size_ > Limits::bytes)
      throw InputError(fmt::format("the game is longer than {} MiB", Limits::bytes >> 20));
    return decoded(bytes_);
  }

 private:
  std::optional<std::size_t> scan(std::string_view line) {
    std::size_t settled = 0;  // no character straddles this
    bool is_escaped = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
      const char c = line[at];
      if (c == '[' && charset_.empty() && line.substr(0, at).ends_with("CA"))
        charset_ = lower_case(word_after(line.substr(at), "["));
      if (std::exchange(is_escaped, false)) continue;
      if (!is_in_value_) {
        is_in_value_ = c == '[';
        settled = at + 1;
        if (c == '(') ++depth_;
        if (c == ')' && --depth_ == 0) return at + 1;
      } else if (c == '\\' || c == ']') {
        const std::string_view piece = line.substr(settled, at + 1 - settled);
        settled = at + 1;
        if (ends_inside_a_character(piece)) continue;
        is_escaped = c == '\\';
        is_in_value_ = is_escaped;
      }
    }
    return std::nullopt;
  }

  // In Shift JIS, GBK and Big5, a character's second byte may look like a bracket or a backslash.
  bool ends_inside_a_character(std::string_view piece) const {
    if (charset_.empty() || charset_ == "utf-8" || piece.size() < 2 ||
        is_ascii(piece.substr(piece.size() - 2)))
      return false;
    try {
      return !decoded(piece).ends_with(piece.back());
    } catch (const InputError&) {
      return false;
    }
  }

  // Pasting or an editor makes text UTF-8, and leaves its CA as it was.
  std::string decoded(std::string_view bytes) const {
    std::string text = to_utf8(bytes);
    if (text == bytes || charset_.empty() || charset_ == "utf-8" || charset_ == "iso-8859-1")
      return text;
    text.clear();
    try {
      WideDecoder(widened(charset_).c_str()).append(bytes, true, text);
    } catch (const std::runtime_error&) {
      throw InputError(fmt::format("CA[{}] is no known character set", charset_));
    }
    return text;
  }

  std::string bytes_;
  std::size_t size_ = 0;  // with what was too much to keep
  std::string charset_;
  std::int64_t depth_ = 0;
  bool is_in_value_ = false;
};

}  // namespace

std::unique_ptr<RecordFormat::Collector> make_collector() {
  return std::make_unique<GameCollector>();
}

}  // namespace ply::sgf
