// Typing on a terminal, through libedit.

#include <histedit.h>
#include <langinfo.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cwchar>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "play/clock.hpp"
#include "terminal/line_input.hpp"

namespace ply::terminal {

namespace {

/// Those that start with `typed`; in any case if none does as it stands.
std::vector<std::string> completions_of(std::string_view typed,
                                        const std::vector<std::string>& all) {
  std::vector<std::string> found;
  std::ranges::copy_if(all, std::back_inserter(found),
                       [&](const std::string& word) { return word.starts_with(typed); });
  if (!found.empty()) return found;
  std::ranges::copy_if(all, std::back_inserter(found), [&](const std::string& word) {
    return lower_case(word).starts_with(lower_case(typed));
  });
  return found;
}

class LineEditor final : public LineInput {
 public:
  explicit LineEditor(Output& out) : out_(out) {
    // Without a UTF-8 locale, libedit drops pasted figurines and dashes.
    std::setlocale(LC_CTYPE, "");
    if (std::string_view(::nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
    editor_.reset(::el_init("plyboard", stdin, out.stream(), stderr));
    HistEvent event;
    ::history(history_.get(), &event, H_SETSIZE, 1000);
    ::el_set(editor_.get(), EL_CLIENTDATA, this);
    ::el_set(editor_.get(), EL_EDITOR, "emacs");
    ::el_set(editor_.get(), EL_HIST, ::history, history_.get());
    ::el_set(
        editor_.get(), EL_PROMPT, +[](EditLine* editor) { return self(editor).shown_.data(); });
    ::el_wset(
        editor_.get(), EL_GETCFN,
        +[](EditLine* editor, wchar_t* key) { return self(editor).read_key(*key); });
    ::el_set(
        editor_.get(), EL_ADDFN, "complete", "Complete a move or a command",
        +[](EditLine* editor, int) { return self(editor).complete(); });
    ::el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
  }

  std::optional<std::string> read(const Prompt& prompt) override {
    out_.clear_status();
    prompt_ = &prompt;
    shown_ = prompt_text();
    int length = 0;
    const char* typed = ::el_gets(editor_.get(), &length);
    if (typed == nullptr || !std::string_view(typed).ends_with('\n')) {
      out_.print("\n");
      return std::nullopt;
    }
    const std::string line(trim(typed));
    HistEvent event;
    if (!line.empty()) ::history(history_.get(), &event, H_ENTER, line.c_str());
    return plain_punctuation(line);
  }

 private:
  static LineEditor& self(EditLine* editor) {
    void* data = nullptr;
    ::el_get(editor, EL_CLIENTDATA, &data);
    return *static_cast<LineEditor*>(data);
  }

  std::string prompt_text() const {
    if (!prompt_->deadline) return prompt_->text;
    return fmt::format("{:>7} {}", clock_face(-since(*prompt_->deadline)), prompt_->text);
  }

  std::string_view typed() const {
    const LineInfo* line = ::el_line(editor_.get());
    return {line->buffer, line->cursor};
  }

  // Redraws the running clock in the prompt, leaving the cursor where it is.
  void tick() {
    constexpr std::size_t surely_unwrapped = 20;
    const std::string now = prompt_text();
    if (now == shown_ || now.size() != shown_.size() || !out_.has_colour() ||
        typed().size() > surely_unwrapped)
      return;
    std::ranges::copy(now, shown_.begin());
    out_.print("\0337\r" + shown_ + "\0338");
  }

  // After Ctrl-Z and `fg`, the terminal is as the shell left it.
  void regain_terminal() {
    termios modes{};
    if (::tcgetattr(STDIN_FILENO, &modes) != 0 || (modes.c_lflag & ICANON) == 0) return;
    ::el_set(editor_.get(), EL_PREP_TERM, 0);
    ::el_set(editor_.get(), EL_PREP_TERM, 1);
    ::el_set(editor_.get(), EL_REFRESH);
  }

  int read_key(wchar_t& key) {
    std::mbstate_t partial{};
    const auto idle = [this] {
      regain_terminal();
      tick();
    };
    while (const std::optional<char> byte = read_byte(*prompt_, idle)) {
      const auto status = static_cast<std::ptrdiff_t>(std::mbrtowc(&key, &*byte, 1, &partial));
      if (status >= 0) return 1;
      if (status == -1) partial = {};
    }
    return 0;
  }

  unsigned char complete() {
    const std::string start(typed());
    const std::vector<std::string> found = completions_of(start, prompt_->completions);
    if (found.empty()) return CC_ERROR;
    std::string common = found.front();
    for (const std::string& word : found)
      common.erase(std::ranges::mismatch(common, word).in1, common.end());
    if (found.size() > 1 && common.size() <= start.size()) {
      out_.print(fmt::format("\n{}\n", fmt::join(found, "  ")));
      return CC_REDISPLAY;
    }
    const LineInfoW* line = ::el_wline(editor_.get());
    ::el_deletestr(editor_.get(), static_cast<int>(line->cursor - line->buffer));
    ::el_insertstr(editor_.get(), common.c_str());
    return CC_REFRESH;
  }

  Output& out_;
  std::unique_ptr<History, void (*)(History*)> history_{::history_init(), ::history_end};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, ::el_end};
  const Prompt* prompt_ = nullptr;
  std::string shown_;
};

}  // namespace

std::unique_ptr<LineInput> open_line_editor(Output& out) {
  return std::make_unique<LineEditor>(out);
}

}  // namespace ply::terminal
