#include <algorithm>

#include <fmt/format.h>

#include "kif.hpp"
#include "names.hpp"
#include "notation.hpp"

namespace shogi::kif {

namespace {

std::string hand_text(const Diagram& diagram, Side side) {
  std::string text;
  for (const Kind kind : hand_order) {
    const int count = diagram.hands[side][kind];
    if (count == 0) continue;
    text += fmt::format("{}{}{}　", kind_names.at(kind).kanji, count >= 10 ? "十" : "",
                        count > 1 && count != 10 ? kanji_digits.at(count % 10 - 1) : "");
  }
  return fmt::format("{}の持駒：{}\n", side == sente ? "先手" : "後手",
                     text.empty() ? "なし" : text);
}

std::string start_text(const Diagram& start) {
  if (const std::optional<std::string_view> name = name_of_start(start))
    return fmt::format("手合割：{}\n", *name);
  constexpr std::string_view rule = "+---------------------------+\n";
  std::string text =
      fmt::format("{}  ９ ８ ７ ６ ５ ４ ３ ２ １\n{}", hand_text(start, gote), rule);
  for (int square = 0; square < squares; ++square) {
    const std::optional<Diagram::Piece>& piece = start.board[square];
    text += fmt::format("{}{}{}", column_of(square) == 0 ? "|" : "",
                        piece && piece->owner == gote ? 'v' : ' ',
                        piece ? kind_names.at(piece->kind).kanji : "・");
    if (column_of(square) == 8) text += fmt::format("|{}\n", kanji_digits.at(row_of(square)));
  }
  return fmt::format("{}{}{}{}{}", text, rule, hand_text(start, sente),
                     start.move_number > 1 ? fmt::format("手数＝{}\n", start.move_number - 1) : "",
                     start.mover == gote ? "後手番\n" : "");
}

class KifWriter {
 public:
  explicit KifWriter(const ply::RecordTree& record) : record_(record) {}

  std::string write(const Position& start) {
    text_ = "#KIF version=2.0 encoding=UTF-8\n";
    if (const std::string time = start_time_of(record_); !time.empty())
      text_ += "開始日時：" + time + '\n';
    for (const ply::Tag& tag : record_.tags) {
      const auto* known =
          std::ranges::find(header_tags, tag.name, &decltype(header_tags)::value_type::second);
      if (is_written_otherwise(tag)) continue;
      text_ += tag.name.starts_with("KIF_") && tag.value.find("：") != std::string::npos
                   ? tag.value + '\n'
                   : fmt::format("{}：{}\n", known != header_tags.end() ? known->first : tag.name,
                                 tag.value);
    }
    if (const std::optional<std::string> result = unusual_result(record_, start))
      text_ += "Result：" + *result + '\n';
    text_ += fmt::format("{}{}\n", start_text(Diagram::of(start)), moves_heading);
    write_line(record_.main_line, {start});
    return text_;
  }

 private:
  struct Place {
    Position position;
    ply::PerSide<std::int64_t> seconds_used{};
  };

  // A reader hangs a variation on the latest line that has its move, so later ones go first.
  void write_line(const ply::Variation& line, Place place) {
    std::vector<std::pair<const ply::RecordMove*, Place>> forks;
    MoveNotes notes(line.preface);
    for (const std::string& comment : notes.comments) write_comment(comment);
    for (const ply::RecordMove& entry : line.moves) {
      const Move move = recorded_move(place.position, entry);
      notes = MoveNotes(entry.notes);
      if (!entry.variations.empty()) forks.emplace_back(&entry, place);
      write_row(place, write_japanese(place.position, move), notes.seconds, notes.comments,
                !entry.variations.empty());
      place.position.play(move);
    }
    const Ending* ending = notes.ending;
    if (ending == nullptr && &line == &record_.main_line && !place.position.is_declared())
      ending = &ending_of(record_, place.position);
    if (ending != nullptr)
      write_row(place, ending->kif, notes.ending_seconds, notes.ending_comments, false);
    for (const std::string& comment : MoveNotes(line.after).comments) write_comment(comment);
    std::ranges::reverse(forks);
    for (const auto& [move, before] : forks) {
      for (const ply::Variation& variation : move->variations) {
        text_ += fmt::format("\n変化：{}手\n", before.position.move_number());
        write_line(variation, before);
      }
    }
  }

  void write_row(Place& place, std::string_view move, std::optional<double> seconds,
                 std::span<const std::string> comments, bool forks) {
    const auto taken = static_cast<std::int64_t>(seconds.value_or(0));
    const std::int64_t used = place.seconds_used[place.position.mover()] += taken;
    text_ += fmt::format("{:4} {}   ({:2}:{:02}/{:02}:{:02}:{:02}){}\n",
                         place.position.move_number(), move, taken / 60, taken % 60, used / 3600,
                         used / 60 % 60, used % 60, forks ? "+" : "");
    for (const std::string& comment : comments) write_comment(comment);
  }

  // One that starts with `&` is a bookmark.
  void write_comment(const std::string& comment) {
    text_ += (comment.starts_with('&') ? "" : "*") + comment + '\n';
  }

  const ply::RecordTree& record_;
  std::string text_;
};

}  // namespace

std::string write(const ply::RecordTree& record, const Position& start) {
  return KifWriter(record).write(start);
}

}  // namespace shogi::kif
