#include "csa.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "names.hpp"
#include "notation.hpp"

namespace shogi::csa {

namespace {

constexpr auto statement_tags =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"N+", "Sente"},
                                                                  {"N-", "Gote"},
                                                                  {"$EVENT:", "Event"},
                                                                  {"$SITE:", "Site"},
                                                                  {"$END_TIME:", "EndTime"},
                                                                  {"$TIME_LIMIT:", "TimeLimit"},
                                                                  {"$OPENING:", "Opening"}});
/// A comment that holds any other tag: `'[Round] 3`.
constexpr std::string_view tag_comment = "'[";

class CsaReader {
 public:
  ply::RecordTree read(std::string_view text, std::int64_t first_line) {
    return record_.read(text, first_line,
                        [this](std::string_view line) { read_line(ply::trim(line)); });
  }

 private:
  void read_line(std::string_view line) {
    for (const auto& [start, tag] : statement_tags) {
      if (take(line, start)) return record_.set_tag(tag, ply::trim(line));
    }
    if (take(line, "$START_TIME:")) return record_.set_start_time(line);
    if (line.starts_with('$')) return record_.keep_header("CSA", line);
    if (const std::size_t end = line.find("] ");
        line.starts_with(tag_comment) && end != line.npos && !record_.has_moves() &&
        line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_",
                               2) == end &&
        end > 2)
      return record_.set_tag(line.substr(2, end - 2), line.substr(end + 2));
    if (line.starts_with("'CSA encoding") || line.starts_with("'encoding=")) return;
    // Other statements may share a line, with commas between them.
    while (!line.empty() && !line.starts_with('\'')) {
      const std::string_view statement = line.substr(0, line.find(','));
      line.remove_prefix(std::min(statement.size() + 1, line.size()));
      if (!ply::trim(statement).empty()) read_statement(ply::trim(statement));
    }
    if (take(line, "'*") || take(line, "'")) record_.add_comment(line);
  }

  void read_statement(std::string_view text) {
    if (text.starts_with('V') || text == "/") return;
    if (text == "+" || text == "-") return void(diagram().mover = text == "+" ? sente : gote);
    if (is_move_line(text)) return record_.add_move(text);
    if (take(text, "PI")) return read_handicap(text);
    if (text.starts_with("P+") || text.starts_with("P-"))
      return read_pieces(text[1] == '+' ? sente : gote, text.substr(2));
    if (text.size() > 1 && text[0] == 'P' && text[1] >= '1' && text[1] <= '9')
      return read_rank(text[1] - '0', text.substr(2));
    if (take(text, "T")) {
      const double seconds = std::strtod(std::string(text).c_str(), nullptr);
      return seconds > 0 && seconds < 1e9 ? record_.add_seconds(seconds) : void();
    }
    const Ending* ending = text.starts_with('%') ? ending_named(text.substr(1)) : nullptr;
    if (ending == nullptr) throw ply::InputError("no statement of CSA reads " + ply::quote(text));
    record_.add_ending(*ending);
  }

  Diagram& diagram() { return record_.start ? *record_.start : record_.start.emplace(); }

  static Kind kind_in(std::string_view text) {
    const std::optional<Kind> kind = take_kind(text, &KindNames::csa);
    if (!kind) throw ply::InputError("no piece of CSA starts " + ply::quote(text));
    return *kind;
  }
  static int square_in(std::string_view text) {
    const std::string_view whole = text;
    const int file = take_digit(text);
    const int rank = take_digit(text);
    if (file == 0 || rank == 0)
      throw ply::InputError("no square of CSA starts " + ply::quote(whole));
    return square_at(file, rank);
  }

  // The usual start, less these: `82HI22KA`.
  void read_handicap(std::string_view pieces) {
    record_.start = Diagram::of(read_sfen(start_sfen));
    for (std::size_t at = 0; at < pieces.size(); at += 4)
      diagram().board[square_in(pieces.substr(at))].reset();
  }

  // Spaces round the `*` of an empty square are often lost.
  void read_rank(int rank, std::string_view cells) {
    for (int file = 9; file >= 1; --file) {
      cells = ply::trim(cells);
      if (take(cells, "*")) continue;
      const Side owner = take(cells, "-") ? gote : sente;
      take(cells, "+");
      diagram().board[square_at(file, rank)] = {owner, kind_in(cells)};
      cells.remove_prefix(2);
    }
  }

  // `00` is the hand, and `00AL` gives it all that is left.
  void read_pieces(Side owner, std::string_view pieces) {
    for (std::size_t at = 0; at < pieces.size(); at += 4) {
      std::string_view piece = pieces.substr(at, 4);
      if (piece == "00AL") {
        for (const Kind kind : hand_order)
          diagram().hands[owner][kind] += std::max(in_the_set.at(kind) - diagram().count(kind), 0);
      } else if (!take(piece, "00")) {
        const int square = square_in(piece);
        diagram().board[square] = {owner, kind_in(piece.substr(2))};
      } else if (kind_in(piece) < hand_kinds) {
        ++diagram().hands[owner][kind_in(piece)];
      }
    }
  }

  RecordBuilder record_;
};

std::string start_statements(const Diagram& start) {
  std::string text;
  for (int square = 0; square < squares; ++square) {
    const std::optional<Diagram::Piece>& piece = start.board[square];
    if (column_of(square) == 0) text += fmt::format("P{}", rank_of(square));
    text += piece ? fmt::format("{}{}", piece->owner == sente ? '+' : '-',
                                kind_names.at(piece->kind).csa)
                  : " * ";
    if (column_of(square) == 8) text += '\n';
  }
  for (const Side side : ply::both_sides) {
    std::string held;
    for (const Kind kind : hand_order) {
      for (int one = 0; one < start.hands[side][kind]; ++one)
        held += fmt::format("00{}", kind_names.at(kind).csa);
    }
    if (!held.empty()) text += (side == sente ? "P+" : "P-") + held + '\n';
  }
  return text + (start.mover == sente ? "+\n" : "-\n");
}

std::string header_statements(const ply::RecordTree& record, const Position& start) {
  std::string text = "'CSA encoding=UTF-8\nV2.2\n";
  for (const auto& [statement, name] : statement_tags) {
    if (const std::string value = tag_of(record, name).value_or("?"); value != "?")
      text += fmt::format("{}{}\n", statement, value);
  }
  if (const std::string time = start_time_of(record); !time.empty())
    text += "$START_TIME:" + time + '\n';
  for (const ply::Tag& tag : record.tags) {
    if (is_written_otherwise(tag) ||
        std::ranges::count(statement_tags, tag.name,
                           &decltype(statement_tags)::value_type::second) > 0)
      continue;
    text += tag.name.starts_with("CSA_") && tag.value.starts_with('$')
                ? tag.value + '\n'
                : fmt::format("{}{}] {}\n", tag_comment, tag.name, tag.value);
  }
  if (const std::optional<std::string> result = unusual_result(record, start))
    text += fmt::format("{}Result] {}\n", tag_comment, *result);
  return text;
}

std::string time_and_comments(std::optional<double> seconds,
                              std::span<const std::string> comments) {
  std::string text = seconds ? fmt::format("T{:.9g}\n", *seconds) : "";
  for (const std::string& comment : comments) text += "'*" + comment + '\n';
  return text;
}

}  // namespace

bool is_move_line(std::string_view line) {
  return line.size() >= 7 && (line[0] == '+' || line[0] == '-') &&
         line.find_first_not_of("0123456789", 1) == 5;
}

bool starts_game(std::string_view line, std::string_view /*title*/) {
  const bool is_version = line.size() <= 4 && (line.starts_with("V2") || line.starts_with("V3"));
  const bool is_comment = line.starts_with('\'') && line.find('\'', 1) == line.npos;
  const bool is_handicap =
      line.starts_with("PI") && (line.size() == 2 || (line[2] >= '1' && line[2] <= '9'));
  return is_version || is_comment || is_handicap || line.starts_with("N+") ||
         line.starts_with("P1-") || line.starts_with("P1 *") || line.starts_with("$EVENT:") ||
         line.starts_with("$START_TIME:");
}

ply::RecordTree read(std::string_view text, std::int64_t first_line) {
  return CsaReader().read(text, first_line);
}

std::string write(const ply::RecordTree& record, const Position& start) {
  MoveNotes notes(record.main_line.preface);
  std::string text = header_statements(record, start) + start_statements(Diagram::of(start)) +
                     time_and_comments({}, notes.comments);
  Position position = start;
  for (const ply::RecordMove& entry : record.main_line.moves) {
    if (!entry.variations.empty())
      throw ply::InputError("CSA cannot hold variations; save the game as KIF or PGN");
    const Move move = recorded_move(position, entry);
    notes = MoveNotes(entry.notes);
    text += (move == declaration ? "%KACHI" : write_csa(position, move)) + '\n' +
            time_and_comments(notes.seconds, notes.comments);
    position.play(move);
  }
  if (position.is_declared()) return text;
  std::string ending((notes.ending != nullptr ? *notes.ending : ending_of(record, position)).csa);
  if (ending == "ILLEGAL_ACTION") ending.insert(0, position.mover() == sente ? "-" : "+");
  return text + '%' + ending + '\n' +
         time_and_comments(notes.ending_seconds, notes.ending_comments);
}

}  // namespace shogi::csa
