#include "record_parts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "movegen.hpp"
#include "names.hpp"
#include "notation.hpp"

namespace shogi {

namespace {

using Winner = Ending::Winner;

// Of those that share a name, the first is the one that is read.
constexpr auto endings = std::to_array<Ending>({{"TORYO", "投了", Winner::opponent},
                                                {"TSUMI", "詰み", Winner::opponent},
                                                {"CHUDAN", "中断", Winner::none},
                                                {"SENNICHITE", "千日手", Winner::draw},
                                                {"JISHOGI", "持将棋", Winner::draw},
                                                {"TIME_UP", "切れ負け", Winner::opponent},
                                                {"ILLEGAL_MOVE", "反則負け", Winner::opponent},
                                                {"ILLEGAL_ACTION", "反則勝ち", Winner::mover},
                                                {"+ILLEGAL_ACTION", "反則勝ち", Winner::second},
                                                {"-ILLEGAL_ACTION", "反則勝ち", Winner::first},
                                                {"KACHI", "入玉勝ち", Winner::mover},
                                                {"HIKIWAKE", "持将棋", Winner::draw},
                                                {"MAX_MOVES", "持将棋", Winner::draw},
                                                {"FUZUMI", "不詰", Winner::none},
                                                {"ERROR", "中断", Winner::none},
                                                {"MATTA", "中断", Winner::none},
                                                {"TIME_UP", "時間切れ", Winner::opponent},
                                                {"TIME_UP", "Time-up", Winner::opponent},
                                                {"FUSENSHO", "不戦勝", Winner::mover},
                                                {"FUSENPAI", "不戦敗", Winner::opponent},
                                                {"FUJITE", "封じ手", Winner::none},
                                                {"TSUMI", "詰", Winner::opponent}});

std::string result_of(const Ending& ending, Side mover) {
  const auto win_for = [](Side side) { return side == sente ? "1-0" : "0-1"; };
  switch (ending.winner) {
    case Winner::none: return "*";
    case Winner::draw: return "1/2-1/2";
    case Winner::mover: return win_for(mover);
    case Winner::opponent: return win_for(opponent(mover));
    default: return win_for(ending.winner == Winner::first ? sente : gote);
  }
}

std::optional<Move> move_in(const Position& position, std::string_view text) {
  ply::MoveList legal;
  generate_moves(position, legal);
  const std::vector<Move> matches = read_move(position, text, legal).matches;
  return matches.size() == 1 ? std::optional(matches.front()) : std::nullopt;
}

/// Removes `[%name ...]` from the text, and returns what it says.
std::optional<std::string> take_command(std::string& text, std::string_view name) {
  const std::size_t start = text.find(fmt::format("[%{} ", name));
  const std::size_t end = text.find(']', start);
  if (end == std::string::npos) return std::nullopt;
  const std::size_t value = start + name.size() + 3;
  std::string said = text.substr(value, end - value);
  text.erase(start, end + 1 - start);
  return said;
}

}  // namespace

const Ending* ending_named(std::string_view name) {
  const auto* found = std::ranges::find_if(
      endings, [name](const Ending& one) { return one.csa == name || one.kif == name; });
  return found != endings.end() ? found : nullptr;
}

void RecordBuilder::set_tag(std::string_view name, std::string_view value) {
  constexpr std::size_t most_tags = 1000;
  if (tree_.tags.size() >= most_tags) throw ply::InputError("the game has more than 1000 headers");
  std::erase_if(tree_.tags, [name](const ply::Tag& tag) { return tag.name == name; });
  if (!value.empty()) tree_.tags.push_back({std::string(name), std::string(value), line});
}

void RecordBuilder::keep_header(std::string_view format, std::string_view text) {
  set_tag(fmt::format("{}_{}", format, ++kept_headers_), text);
}

void RecordBuilder::set_start_time(std::string_view value) {
  std::string day(value.substr(0, 10));
  const bool is_date =
      day.size() == 10 && day.find_first_not_of("0123456789/-") == std::string::npos;
  if (!is_date) return set_tag("StartTime", value);
  day[4] = day[7] = '.';
  set_tag("Date", day);
  set_tag("Time", ply::trim(value.substr(10)));
}

void RecordBuilder::begin_variation(std::int64_t number) {
  constexpr std::size_t deepest = 100;
  while (lines_.size() > 1 && lines_.back().first_number >= number) lines_.pop_back();
  std::vector<ply::RecordMove>& moves = lines_.back().moves->moves;
  const std::int64_t index = number - lines_.back().first_number;
  if (lines_.size() >= deepest) throw ply::InputError("variations go more than 100 deep");
  if (index < 0 || index > std::ssize(moves) || moves.empty())
    throw ply::InputError(fmt::format("there is no move {} for this variation to replace", number));
  if (index < std::ssize(moves)) {
    lines_.push_back({&moves[index].variations.emplace_back(), number});
  } else {
    // It replaces the ending, which is no move, so it starts with the move before once more.
    ply::RecordMove again{.text = moves.back().text, .line = line};
    lines_.push_back({&moves.back().variations.emplace_back(), number - 1});
    lines_.back().moves->moves.push_back(std::move(again));
  }
  line_has_ended_ = false;
}

void RecordBuilder::add_move(std::string_view text, std::optional<std::int64_t> number) {
  constexpr std::size_t longest_line = 100'000;
  if (!has_moves_ && lines_.size() == 1) lines_.front().first_number = number.value_or(1);
  has_moves_ = true;
  std::vector<ply::RecordMove>& moves = lines_.back().moves->moves;
  if (moves.size() >= longest_line) throw ply::InputError("the game has more than 100000 moves");
  // A game that was broken off may go on.
  if (std::exchange(line_has_ended_, false) && lines_.size() == 1) ending_ = nullptr;
  moves.push_back({.text = std::string(text), .line = line});
}

void RecordBuilder::add_ending(const Ending& ending) {
  add_comment(fmt::format("[%end {}]", ending.csa));
  has_moves_ = line_has_ended_ = true;
  if (lines_.size() == 1) ending_ = &ending;
}

void RecordBuilder::add_seconds(double seconds) {
  const auto minutes = static_cast<std::int64_t>(seconds / 60);
  const double rest = seconds - 60.0 * static_cast<double>(minutes);
  add_comment(fmt::format("[%emt {}:{:02}:{}{:g}]", minutes / 60, minutes % 60,
                          rest < 10 ? "0" : "", rest));
}

std::vector<ply::Note>& RecordBuilder::last_notes() {
  ply::Variation& moves = *lines_.back().moves;
  return moves.moves.empty() ? moves.preface : moves.moves.back().notes;
}

void RecordBuilder::add_comment(std::string_view text) {
  using enum ply::Note::Kind;
  text = ply::trim(text);
  if (!text.empty())
    last_notes().push_back(
        {text.find('}') == text.npos ? comment : line_comment, std::string(text)});
}

ply::RecordTree RecordBuilder::read(std::string_view text, std::int64_t first_line,
                                    const std::function<void(std::string_view)>& read) {
  line = first_line;
  set_tag("Game", "shogi");
  try {
    for (const std::string_view one : ply::split(text, '\n')) read(one), ++line;
    line = first_line;
    finish();
  } catch (const ply::InputError& error) {
    tree_.flaw = {error.what(), line};
  }
  return std::move(tree_);
}

void RecordBuilder::finish() {
  const Position first = read_sfen(start ? start->sfen() : start_sfen);
  if (start && start->sfen() != start_sfen) set_tag("SetUp", "1"), set_tag("FEN", start->sfen());
  if (ending_ == nullptr) return;
  if (!tag_of(tree_, "Result")) {
    const bool is_even = tree_.main_line.moves.size() % 2 == 0;
    set_tag("Result", result_of(*ending_, is_even ? first.mover() : opponent(first.mover())));
  }
  if (ending_->csa == "KACHI" || ending_->csa.find("ILLEGAL") != std::string_view::npos)
    mend_last_move(first);
}

// A declaration is a move here, if these rules allow it. A move that lost by being illegal is not.
void RecordBuilder::mend_last_move(const Position& first) {
  lines_.resize(1);
  std::vector<ply::RecordMove>& moves = tree_.main_line.moves;
  Position position = first;
  for (const ply::RecordMove& entry : moves) {
    const std::optional<Move> move = move_in(position, entry.text);
    if (move) {
      position.play(*move);
      continue;
    }
    if (&entry != &moves.back() || ending_->csa == "KACHI") return;
    ply::RecordMove illegal = std::move(moves.back());
    moves.pop_back();
    // Without that move, the side at fault is the one to move.
    for (ply::Note& note : illegal.notes) {
      if (note.text.starts_with("[%end ")) note.text = "[%end ILLEGAL_MOVE]";
    }
    set_tag("Result", position.mover() == sente ? "0-1" : "1-0");
    add_comment("The illegal move " + illegal.text + " followed.");
    last_notes().insert(last_notes().end(), illegal.notes.begin(), illegal.notes.end());
    return;
  }
  if (ending_->csa != "KACHI" || !may_declare(position)) return;
  std::vector<ply::Note>& notes = last_notes();
  const auto mark = std::ranges::find(notes, "[%end KACHI]", &ply::Note::text);
  ply::RecordMove win{
      .text = write_usi(declaration), .notes = {mark + 1, notes.end()}, .line = line};
  notes.erase(mark, notes.end());
  moves.push_back(std::move(win));
}

MoveNotes::MoveNotes(std::span<const ply::Note> notes) {
  for (const ply::Note& note : notes) {
    std::string text = note.text;
    const std::size_t mark = text.find("[%end ");
    if (const std::optional<std::string> name =
            mark == 0 ? take_command(text, "end") : std::nullopt)
      ending = ending_named(*name);
    if (const std::optional<std::string> time = take_command(text, "emt")) {
      double total = 0;
      for (const std::string_view part : ply::split(*time, ':'))
        total = 60 * total + std::strtod(std::string(part).c_str(), nullptr);
      (ending != nullptr ? ending_seconds : seconds) =
          std::isfinite(total) ? std::clamp(total, 0.0, 1e9) : 0;
    }
    std::ranges::replace(text, '\n', ' ');
    if (!ply::trim(text).empty())
      (ending != nullptr ? ending_comments : comments).emplace_back(ply::trim(text));
  }
}

std::optional<std::string> tag_of(const ply::RecordTree& record, std::string_view name) {
  const auto found = std::ranges::find(record.tags, name, &ply::Tag::name);
  return found != record.tags.end() ? std::optional(found->value) : std::nullopt;
}

bool is_written_otherwise(const ply::Tag& tag) {
  constexpr std::array names{"Game", "Result", "SetUp", "FEN", "Date", "Time", "StartTime"};
  return std::ranges::count(names, tag.name) > 0 || tag.value == "?" ||
         (tag.name == "Round" && tag.value == "-");
}

std::string start_time_of(const ply::RecordTree& record) {
  std::string day = tag_of(record, "Date").value_or("?");
  if (day.find('?') != std::string::npos) return tag_of(record, "StartTime").value_or("");
  std::ranges::replace(day, '.', '/');
  const std::string time = tag_of(record, "Time").value_or("");
  return day + (time.empty() || time.starts_with('(') ? "" : " ") + time;
}

const Ending& ending_of(const ply::RecordTree& record, const Position& last) {
  const std::string result = tag_of(record, "Result").value_or("*");
  const std::string cause = tag_of(record, "Termination").value_or("");
  if (result == "1/2-1/2")
    return *ending_named(cause == "adjudication" ? "HIKIWAKE" : "SENNICHITE");
  if (result != "1-0" && result != "0-1") return *ending_named("CHUDAN");
  if (result != result_of(*ending_named("TORYO"), last.mover()))
    return *ending_named(result == "0-1" ? "+ILLEGAL_ACTION" : "-ILLEGAL_ACTION");
  ply::MoveList legal;
  generate_moves(last, legal);
  return *ending_named(legal.empty()                 ? "TSUMI"
                       : cause == "time forfeit"     ? "TIME_UP"
                       : cause == "rules infraction" ? "ILLEGAL_MOVE"
                                                     : "TORYO");
}

std::optional<std::string> unusual_result(const ply::RecordTree& record, const Position& first) {
  const ply::Variation& line = record.main_line;
  const Ending* ending =
      MoveNotes(line.moves.empty() ? line.preface : line.moves.back().notes).ending;
  const Side mover = line.moves.size() % 2 == 0 ? first.mover() : opponent(first.mover());
  const std::optional<std::string> result = tag_of(record, "Result");
  return ending != nullptr && result != result_of(*ending, mover) ? result : std::nullopt;
}

Move recorded_move(const Position& position, const ply::RecordMove& entry) {
  const std::optional<Move> move = entry.is_setup ? std::nullopt : move_in(position, entry.text);
  if (!move)
    throw ply::InputError(
        fmt::format("{} is no legal move, so only PGN can hold this game", ply::quote(entry.text)));
  return *move;
}

}  // namespace shogi
