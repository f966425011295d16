#include "terminal/viewer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/descriptor.hpp"
#include "base/unicode.hpp"
#include "game/result.hpp"
#include "record/book.hpp"
#include "record/movetext.hpp"
#include "terminal/board.hpp"
#include "terminal/line_input.hpp"
#include "terminal/muted_echo.hpp"

namespace ply::terminal {

namespace {

/// The arrow keys and their kin come as the letters that do the same.
std::optional<char> read_key(const Prompt& prompt) {
  const std::optional<char> key = read_byte(prompt);
  if (key != '\x1b') return key;
  std::string sequence;
  while (wait_readable(STDIN_FILENO, std::chrono::milliseconds(50))) {
    const std::optional<char> byte = read_byte(prompt);
    if (!byte) break;
    sequence += *byte;
    if (sequence.size() > 1 && *byte >= '@') break;
  }
  if (sequence.empty()) return 'q';
  static constexpr auto keys = std::to_array<std::pair<std::string_view, char>>({{"C", ' '},
                                                                                 {"D", 'b'},
                                                                                 {"A", 'p'},
                                                                                 {"B", 'n'},
                                                                                 {"H", 's'},
                                                                                 {"1~", 's'},
                                                                                 {"F", 'e'},
                                                                                 {"4~", 'e'},
                                                                                 {"5~", 'p'},
                                                                                 {"6~", 'n'}});
  for (const auto& [ending, letter] : keys) {
    if (sequence.substr(1) == ending) return letter;
  }
  return '\0';
}

std::string describe_notes(const std::vector<Note>& notes) {
  std::string text;
  for (const Note& note : notes) {
    if (note.kind != Note::Kind::glyph && !note.text.empty()) text += printable(note.text) + '\n';
  }
  return text;
}

std::string describe_move(const RecordMove& move) {
  std::string text =
      fmt::format("{}{} {}", move.number, move.side == Side::first ? "." : "...", move.text);
  for (const Note& note : move.notes) {
    if (note.kind == Note::Kind::glyph) text += mark_of_glyph(note.text);
  }
  text += '\n' + describe_notes(move.notes);
  for (const Variation& variation : move.variations)
    text += "Instead: " + write_variation(variation) + '\n';
  return text;
}

class Viewer {
 public:
  Viewer(std::span<const ViewedGame> games, Output& out) : games_(games), out_(out) { open(0); }

  /// False to quit.
  bool obey(char key) {
    const std::size_t ply = state_->history().size();
    switch (key) {
      case ' ':
      case '\n': go_to(ply + 1); break;
      case 'b':
      case '\x7f': go_to(std::max<std::size_t>(ply, 1) - 1); break;
      case 's': go_to(0); break;
      case 'e': go_to(SIZE_MAX); break;
      case 'n':
        if (index_ + 1 < games_.size()) open(index_ + 1);
        break;
      case 'p':
        if (index_ > 0) open(index_ - 1);
        break;
      case 'f': flipped_ = !flipped_; break;
      default: return key != 'q' && key != '\x04';
    }
    return true;
  }

  void draw() {
    const Record& record = game().record;
    const GameInfo& info = game().setup.info();
    const std::size_t ply = state_->history().size();
    const BoardStyle style{out_.has_colour(), flipped_, cells_of_last_move(*state_),
                           out_.has_letters()};
    std::string text = fmt::format(
        "{}Game {} of {}: {}\n\n{}\nPly {} of {}", out_.has_colour() ? "\x1b[H\x1b[J" : "\n",
        game().number, games_.back().number, describe_game(record, info),
        draw_board(state_->view(), info, style), ply, game().moves.size());
    if (const OpeningName* opening = book_->opening_of(*state_)) text += ", " + opening->text();
    text +=
        '\n' + (ply == 0 ? describe_notes(record.preface) : describe_move(record.moves[ply - 1]));
    if (state_->outcome() && ply == game().moves.size())
      text += GameResult::of(*state_).sentence(info) + '\n';
    out_.print(text +
               "\nRight, left: step  s, e: start, end  n, p: other games  f: flip  q: quit\n");
  }

 private:
  const ViewedGame& game() const { return games_[index_]; }

  void open(std::size_t index) {
    index_ = index;
    state_ = game().setup.start();
    book_ = open_book("default", game().setup);
  }

  void go_to(std::size_t ply) {
    while (state_->history().size() > ply) state_->pop();
    while (state_->history().size() < std::min(ply, game().moves.size()))
      state_->push(game().moves[state_->history().size()]);
  }

  std::span<const ViewedGame> games_;
  Output& out_;
  std::size_t index_ = 0;
  std::unique_ptr<State> state_;
  std::unique_ptr<Book> book_;
  bool flipped_ = false;
};

}  // namespace

std::string describe_game(const Record& record, const GameInfo& game) {
  const auto player = [&](Side side) {
    const Tag* tag = record.find(game.records.player_tags[side]);
    return tag == nullptr || tag->value.empty() ? "?" : printable(tag->value);
  };
  return fmt::format("{} - {}, {}", player(Side::first), player(Side::second), record.result);
}

void view_games(std::span<const ViewedGame> games, Output& out, const std::stop_token& stop) {
  const MutedEcho keys_at_once(MutedEcho::Input::by_key);
  // The terminal's second screen keeps what was printed before, such as the errors.
  if (out.has_colour()) out.print("\x1b[?1049h");
  Viewer viewer(games, out);
  do {
    viewer.draw();
  } while (viewer.obey(read_key({.stop = stop}).value_or('q')));
  if (out.has_colour()) out.print("\x1b[?1049l");
}

}  // namespace ply::terminal
