#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "kif.hpp"
#include "names.hpp"

namespace shogi::kif {

namespace {

constexpr std::string_view wide_space = "　";
constexpr std::string_view wide_colon = "：";

std::string_view without_spaces(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text = ply::trim(text);
    take(text, wide_space);
    if (text.ends_with(wide_space)) text.remove_suffix(wide_space.size());
  }
  return text;
}

std::optional<std::int64_t> take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return ply::parse_integer(digits);
}

bool is_numbered(std::string_view line) {
  return take_number(line) &&
         (line.starts_with(' ') || line.starts_with('\t') || line.starts_with(wide_space));
}

class KifReader {
 public:
  ply::RecordTree read(std::string_view text, std::int64_t first_line) {
    // The heading makes sure that a game without moves has its start too.
    return record_.read(fmt::format("{}{}", text, moves_heading), first_line,
                        [this](std::string_view line) { read_line(without_spaces(line)); });
  }

 private:
  void read_line(std::string_view line) {
    if (take(line, "*") || line.starts_with('&')) return record_.add_comment(without_spaces(line));
    if (line.starts_with('#') || line.starts_with("+--") || line.starts_with("９ ８") ||
        line == "盤面回転" || line == "盤面反転")
      return;
    if (line.starts_with('|')) return read_diagram_row(line.substr(1));
    if (line == "後手番" || line == "上手番") return void(diagram().mover = gote);
    if (line == "先手番" || line == "下手番") return void(diagram().mover = sente);
    if (take(line, "手数＝"))
      return void(
          diagram().move_number =
              static_cast<int>(std::min<std::int64_t>(take_number(line).value_or(0), 100'000)) + 1);
    if (line.starts_with("まで")) return read_summary(line);
    if (const std::size_t colon = line.find(wide_colon); colon != line.npos && !is_move_line(line))
      return read_header(without_spaces(line.substr(0, colon)),
                         without_spaces(line.substr(colon + wide_colon.size())), line);
    if (line.empty()) return;
    if (!record_.has_moves()) settle_start();
    if (take_side_mark(line)) return read_marked_moves(line);
    // Among the moves, a numbered line is one of them, however badly it is written.
    if (is_move_line(line) || (is_numbered(line) && (has_heading_ || record_.has_moves())))
      return read_move_line(line);
    if (line.starts_with("手数--")) return void(has_heading_ = true);
    record_.add_comment(line);
  }

  // `まで64手で後手の勝ち` says no more than an ending among the moves, if there is one.
  void read_summary(std::string_view line) {
    if (record_.has_ending()) return;
    const auto says = [line](std::string_view words) { return line.find(words) != line.npos; };
    for (const std::string_view name : {"千日手", "持将棋", "中断", "詰"}) {
      if (says(name) && !says("勝") && !says("不詰"))
        return record_.add_ending(*ending_named(name));
    }
    if (!says("勝") && !says("負")) return;
    const bool names_first = says("先手") || says("下手");
    if (!names_first && !says("後手") && !says("上手")) return;
    record_.set_tag("Result", names_first == says("勝") ? "1-0" : "0-1");
    if (says("切れ")) record_.set_tag("Termination", "time forfeit");
    if (says("反則")) record_.set_tag("Termination", "rules infraction");
  }

  // KI2 has KIF's headers, and then several moves to a line, each after the mark of its side.
  void read_marked_moves(std::string_view rest) {
    do {
      std::size_t end = rest.size();
      for (const std::string_view mark : side_marks) end = std::min(end, rest.find(mark));
      record_.add_move(without_spaces(rest.substr(0, end)));
      rest.remove_prefix(end);
    } while (take_side_mark(rest));
  }

  void read_header(std::string_view key, std::string_view value, std::string_view line) {
    if (key == "変化") return record_.begin_variation(take_number(value).value_or(0));
    if (key == "手合割") return void(handicap_ = value);
    if (key == "開始日時" || key == "対局日") return record_.set_start_time(value);
    if (key.ends_with("の持駒"))
      return read_hand(key.starts_with("先手") || key.starts_with("下手") ? sente : gote, value);
    for (const auto& [header, tag] : header_tags) {
      if (key == header) return record_.set_tag(tag, value);
    }
    constexpr std::string_view of_names =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    if (!key.empty() && key.find_first_not_of(of_names) == key.npos)
      return record_.set_tag(key, value);
    if (!value.empty()) record_.keep_header("KIF", line);
  }

  Diagram& diagram() { return record_.start ? *record_.start : record_.start.emplace(); }

  // A diagram may follow the name of a handicap, and then stands in its place.
  void settle_start() {
    if (rows_ > 0 && rows_ != 9) throw ply::InputError("the diagram must have 9 rows");
    if (rows_ == 0) record_.start = handicap(handicap_.empty() ? "平手" : handicap_);
  }

  // `歩十八` is eighteen pawns.
  void read_hand(Side side, std::string_view value) {
    while (!(value = without_spaces(value)).empty() && value != "なし") {
      const std::optional<Kind> kind = take_japanese_kind(value);
      if (!kind || *kind >= hand_kinds)
        throw ply::InputError("no piece in hand starts " + ply::quote(value));
      const int tens = take(value, "十") ? 10 : 0;
      diagram().hands[side][*kind] = std::max(tens + take_digit(value), 1);
    }
  }

  void read_diagram_row(std::string_view cells) {
    if (rows_ == 9) throw ply::InputError("the diagram must have 9 rows");
    for (int column = 0; column < 9; ++column) {
      cells = ply::trim(cells);
      const Side owner = take(cells, "v") || take(cells, "V") ? gote : sente;
      take(cells, "^");
      if (take(cells, "・")) continue;
      const std::optional<Kind> kind = take_japanese_kind(cells);
      if (!kind) throw ply::InputError("no square of a diagram starts " + ply::quote(cells));
      diagram().board[9 * rows_ + column] = {owner, *kind};
    }
    ++rows_;
  }

  // `12 同　歩(23)   ( 0:16/00:01:02)+`
  void read_move_line(std::string_view line) {
    const std::optional<std::int64_t> number = take_number(line);
    if (line.ends_with('+')) line.remove_suffix(1);
    const std::size_t colon = line.find(':');
    const std::size_t time_at = colon == line.npos ? line.npos : line.rfind('(', colon);
    std::string_view move = without_spaces(line.substr(0, time_at));
    take_side_mark(move);
    const Ending* ending = ending_named(move);
    ending != nullptr ? record_.add_ending(*ending) : record_.add_move(move, number);
    if (time_at == line.npos) return;
    double seconds = 0;
    const std::string_view time = line.substr(time_at + 1);
    for (const std::string_view part : ply::split(time.substr(0, time.find_first_of("/)")), ':'))
      seconds = 60 * seconds + std::strtod(std::string(part).c_str(), nullptr);
    if (seconds > 0 && seconds < 1e9) record_.add_seconds(seconds);
  }

  RecordBuilder record_;
  std::string handicap_;
  int rows_ = 0;
  bool has_heading_ = false;
};

}  // namespace

bool is_move_line(std::string_view line) {
  if (take_side_mark(line)) return true;
  if (!is_numbered(line)) return false;
  take_number(line);
  line = without_spaces(line);
  take_side_mark(line);
  if (line.starts_with("同") ||
      ending_named(line.substr(0, line.find_first_of(" \t(+"))) != nullptr)
    return true;
  const int file = take_digit(line);
  const int rank = take_digit(line);
  return file > 0 && rank > 0 && take_japanese_kind(line);
}

bool starts_game(std::string_view line, std::string_view /*title*/) {
  constexpr std::array keys{"開始日時", "対局日",   "対局ID", "棋戦",       "手合割",
                            "先手",     "後手",     "下手",   "上手",       "表題",
                            "場所",     "作品番号", "作品名", "作者",       "発表誌",
                            "持ち時間", "戦型",     "記録ID", "後手の持駒", "上手の持駒"};
  const std::size_t colon = line.find(wide_colon);
  if (line.starts_with('#'))
    return line.starts_with("#KIF") || line.find("棋譜") != line.npos ||
           line.find("Kifu") != line.npos;
  return line.starts_with("手数--") || (line.starts_with("1 ") && is_move_line(line)) ||
         (colon != line.npos && std::ranges::count(keys, line.substr(0, colon)) > 0);
}

ply::RecordTree read(std::string_view text, std::int64_t first_line) {
  return KifReader().read(text, first_line);
}

}  // namespace shogi::kif
