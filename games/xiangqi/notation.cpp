#include "notation.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "fen.hpp"

namespace xiangqi {

namespace {

constexpr std::string_view wxf_letters = "PAEHCRK";
constexpr std::array<std::string_view, 9> red_numerals{"一", "二", "三", "四", "五",
                                                       "六", "七", "八", "九"};
constexpr std::array<std::string_view, 9> black_numerals{"１", "２", "３", "４", "５",
                                                         "６", "７", "８", "９"};

/// What WXF and Chinese notation both say of a move. Each side counts files from its own right.
struct Description {
  Kind kind = soldier;
  int file = 0;
  int place = 0;   ///< among the pieces of its kind on that file, from 1 at the front
  int column = 0;  ///< how many those are
  char way = '=';  ///< `+` forwards, `-` backwards, or `=` sideways
  int amount = 0;  ///< the points moved along a file, or else the file reached
};

int file_for(Side side, int point) {
  return side == red ? files - file_of(point) : file_of(point) + 1;
}

Description describe(const Position& position, Move move) {
  const Side us = position.mover();
  const int from = origin(move);
  const int to = destination(move);
  const Piece piece = position.board()[from];
  const int forward = rank_for(us, to) - rank_for(us, from);
  Description said{.kind = kind_of(piece),
                   .file = file_for(us, from),
                   .way = forward > 0   ? '+'
                          : forward < 0 ? '-'
                                        : '=',
                   .amount = file_of(from) == file_of(to) ? std::abs(forward) : file_for(us, to)};
  for (int point = file_of(from); point < points; point += files) {
    if (position.board()[point] != piece) continue;
    ++said.column;
    if (rank_for(us, point) >= rank_for(us, from)) ++said.place;
  }
  return said;
}

/// Two advisors or elephants on a file never have the same move.
bool needs_place(const Description& said) {
  return said.column > 1 && said.kind != advisor && said.kind != elephant;
}

/// How many pieces like the one on `from` each file has, from the mover's right.
std::array<int, files> alike_by_file(const Position& position, int from) {
  std::array<int, files> on_file{};
  position.for_each_piece(position.mover(), [&](int point) {
    if (position.board()[point] == position.board()[from])
      ++on_file.at(file_for(position.mover(), point) - 1);
  });
  return on_file;
}

// Soldiers can stand in tandem on two files at once, and then the file is named too.
bool has_other_tandem(const Position& position, int from) {
  return std::ranges::count_if(alike_by_file(position, from), [](int count) { return count > 1; }) >
         1;
}

/// Soldiers in tandem on two files are numbered through both, from the mover's right.
int tandems_to_the_right(const Position& position, int from) {
  const std::array<int, files> on_file = alike_by_file(position, from);
  int before = 0;
  for (const int count : std::span(on_file).first(file_for(position.mover(), from) - 1))
    before += count > 1 ? count : 0;
  return before;
}

/// Chinese as WXF, character for character. The middle one of three is `m`.
std::string in_latin_letters(std::string_view text) {
  constexpr auto readings = std::to_array<std::pair<char, std::string_view>>({{'P', "兵卒"},
                                                                              {'A', "仕士"},
                                                                              {'E', "相象"},
                                                                              {'H', "馬马傌㐷"},
                                                                              {'C', "炮砲包"},
                                                                              {'R', "車车俥伡"},
                                                                              {'K', "帥帅將将"},
                                                                              {'+', "進进前＋"},
                                                                              {'-', "退後后－"},
                                                                              {'=', "平＝"},
                                                                              {'m', "中"},
                                                                              {'.', "．"},
                                                                              {'0', "０"}});
  constexpr std::size_t width = 3;  // bytes, of each of those
  std::string latin;
  while (!text.empty()) {
    const std::string_view next =
        text.substr(0, static_cast<unsigned char>(text.front()) < 0x80 ? 1 : width);
    char letter = next.size() == 1 ? next.front() : '?';
    for (const auto& [own, spellings] : readings) {
      if (next.size() == width && spellings.find(next) != std::string_view::npos) letter = own;
    }
    for (int digit = 0; digit < 9; ++digit) {
      if (next == red_numerals.at(digit) || next == black_numerals.at(digit))
        letter = static_cast<char>('1' + digit);
    }
    if (letter != ' ') latin += letter;
    text.remove_prefix(next.size());
  }
  // A move number in full-width characters stays joined to its move.
  const std::size_t dot = latin.find_first_not_of("0123456789");
  return dot != std::string::npos && latin[dot] == '.' && latin.size() == dot + 5
             ? latin.substr(dot + 1)
             : latin;
}

/// `before` are the pieces that are numbered before those of its file.
bool names_place(char mark, const Description& said, int before) {
  if (said.column < 2) return false;
  return mark == '0' + before + said.place || mark == 'a' + before + said.place - 1 ||
         (mark == '+' && said.place == 1) || (mark == '-' && said.place == said.column) ||
         ((mark == 'm' || mark == '=' || mark == '.') && said.column == 3 && said.place == 2);
}

/// The first two of four characters name the piece: `C2`, `C+`, `+C`, or for a soldier `+5`.
bool fits_description(std::string_view text, const Position& position, Move move) {
  const Description said = describe(position, move);
  if ((text[2] == '.' ? '=' : text[2]) != said.way || text[3] != '0' + said.amount) return false;
  const bool is_number = text[1] >= '0' && text[1] <= '9';
  const bool names_file = text[1] == '0' + said.file;
  const int before = is_number ? 0 : tandems_to_the_right(position, origin(move));
  if (kind_of_letter(text[0]) == said.kind &&
      (names_file || (!is_number && names_place(text[1], said, before))))
    return true;
  return names_place(text[0], said, before) && !kind_of_letter(text[0]) &&
         (kind_of_letter(text[1]) == said.kind || (names_file && said.kind == soldier));
}

std::string why_not(const Position& position, Move move) {
  const int from = origin(move);
  if (!belongs_to(position.board()[from], position.mover()))
    return fmt::format("{} has no piece on {}", side_name(position.mover()), point_name(from));
  bool reaches = false;
  position.board().for_each_destination(from, [&](int to) { reaches |= to == destination(move); });
  if (reaches) return "it would leave the general in check, or facing the other";
  return fmt::format("the {} cannot go there", kind_names.at(kind_of(position.board()[from])));
}

}  // namespace

std::string write_token(Move move) {
  return point_name(origin(move)) + point_name(destination(move));
}

std::string write_iccs(Move move) {
  const auto name = [](int point) {
    return fmt::format("{:c}{}", 'A' + file_of(point), rank_of(point));
  };
  return name(origin(move)) + '-' + name(destination(move));
}

std::string write_wxf(const Position& position, Move move) {
  const Description said = describe(position, move);
  const char letter = wxf_letters[said.kind];
  const std::string piece = !needs_place(said) ? fmt::format("{}{}", letter, said.file)
                            : said.column > 2 || has_other_tandem(position, origin(move))
                                ? fmt::format("{}{}", said.place, said.file)
                                : fmt::format("{}{}", letter, said.place == 1 ? '+' : '-');
  return fmt::format("{}{}{}", piece, said.way, said.amount);
}

std::string write_chinese(const Position& position, Move move) {
  const Description said = describe(position, move);
  const auto numeral = [&](int number) {
    return (position.mover() == red ? red_numerals : black_numerals).at(number - 1);
  };
  std::string_view first = chinese_name(position.board()[origin(move)]);
  std::string_view second = numeral(said.file);
  if (needs_place(said)) {
    if (!has_other_tandem(position, origin(move))) second = first;
    first = said.column > 3             ? red_numerals.at(said.place - 1)
            : said.place == 1           ? "前"
            : said.place == said.column ? "後"
                                        : "中";
  }
  return fmt::format("{}{}{}{}", first, second,
                     said.way == '+'   ? "進"
                     : said.way == '-' ? "退"
                                       : "平",
                     numeral(said.amount));
}

std::string_view chinese_name(Piece piece) {
  constexpr std::array<std::string_view, 15> names{"兵", "仕", "相", "馬", "炮", "車", "帥", "",
                                                   "卒", "士", "象", "馬", "砲", "車", "將"};
  return names.at(piece);
}

std::optional<Move> read_points(std::string_view text, int first_rank) {
  const std::string lower = ply::lower_case(text);
  std::string_view rest = lower;
  std::array<int, 2> ends{};
  for (int& point : ends) {
    if (&point != ends.data() && rest.find_first_of("-x ") == 0) rest.remove_prefix(1);
    if (rest.size() < 2 || rest[1] < '0' || rest[1] > '9') return std::nullopt;
    const bool is_tenth = rest.substr(1, 2) == "10";
    point = point_at(rest[0] - 'a', (is_tenth ? 10 : rest[1] - '0') - first_rank);
    if (point == off_board) return std::nullopt;
    rest.remove_prefix(is_tenth ? 3 : 2);
  }
  return rest.find_first_not_of("+#") == std::string_view::npos
             ? std::optional(make_move(ends[0], ends[1]))
             : std::nullopt;
}

ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal) {
  text = text.substr(0, text.find_last_not_of("!?") + 1);
  const int first_rank = !text.empty() && text.front() <= 'Z' ? 0 : 1;
  std::optional<Move> move = read_points(text, first_rank);
  if (!move) move = read_points(text, 1 - first_rank);
  ply::MoveReading reading;
  if (move) {
    if (is_legal(position, *move)) return {{*move}};
    std::ranges::copy_if(legal, std::back_inserter(reading.near),
                         [&](Move other) { return origin(other) == origin(*move); });
    reading.why = why_not(position, *move);
    return reading;
  }
  const std::string latin = in_latin_letters(text);
  if (latin.size() != 4) return {.why = "write a move like C2=5, h3e3 or 炮二平五"};
  std::ranges::copy_if(legal, std::back_inserter(reading.matches),
                       [&](Move one) { return fits_description(latin, position, one); });
  if (position.in_check()) reading.why = "the general is in check";
  return reading;
}

}  // namespace xiangqi
