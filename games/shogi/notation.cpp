#include "notation.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "hints.hpp"
#include "movegen.hpp"
#include "names.hpp"

namespace shogi {

namespace {

/// What some text says of a move. It fits every move that has all of that.
struct Pattern {
  std::optional<Kind> kind{};
  std::optional<Kind> kind_after{};
  std::optional<int> from{};
  std::optional<int> to{};
  std::optional<bool> drops{};
  std::optional<bool> promotes{};
  // Japanese notation tells pieces apart as the mover sees them.
  std::optional<int> advance{};  ///< 1 for forwards, -1 for backwards, 0 for sideways
  bool is_straight = false;
  int flank = 0;  ///< 1 for the one furthest to the left, and -1 to the right

  bool fits(const Position& position, Move move) const {
    const auto allows = [](const auto& said, auto actual) { return !said || *said == actual; };
    return move != declaration && allows(to, destination(move)) && allows(from, origin(move)) &&
           allows(kind, position.kind_moved(move)) &&
           allows(kind_after, shogi::kind_after(position, move)) && allows(drops, is_drop(move)) &&
           allows(promotes, is_promotion(move)) && goes_its_way(position.mover(), move);
  }

  bool goes_its_way(Side mover, Move move) const {
    if (is_drop(move)) return !advance && flank == 0;
    const int rows = (row_of(origin(move)) - row_of(destination(move))) * (mover == sente ? 1 : -1);
    return (!advance || *advance == std::clamp(rows, -1, 1)) &&
           (!is_straight || file_of(origin(move)) == file_of(destination(move)));
  }
};

/// `7f`, `76` or `７六`.
std::optional<int> take_square(std::string_view& text) {
  std::string_view rest = text;
  const int file = take_digit(rest);
  int rank = take_digit(rest);
  if (rank == 0 && !rest.empty() && rest.front() >= 'A' && rest.front() <= 'I') {
    rank = rest.front() - 'A' + 1;
    rest.remove_prefix(1);
  }
  if (file == 0 || rank == 0) return std::nullopt;
  text = rest;
  return square_at(file, rank);
}

std::optional<Pattern> csa_pattern(std::string_view text) {
  if (!take(text, "+")) take(text, "-");
  Pattern pattern{.drops = take(text, "00")};
  if (!*pattern.drops) pattern.from = take_square(text);
  pattern.to = take_square(text);
  pattern.kind_after = take_kind(text, &KindNames::csa);
  return pattern.to && pattern.kind_after && text.empty() ? std::optional(pattern) : std::nullopt;
}

// USI is the same without the piece.
std::optional<Pattern> western_pattern(std::string_view text) {
  Pattern pattern{.kind = take_kind(text, &KindNames::letters)};
  pattern.from = take_square(text);
  if (take(text, "*") || take(text, "'") || take(text, "@")) {
    pattern.drops = true;
  } else if (take(text, "-") || take(text, "X") || take(text, ":")) {
    pattern.drops = false;
  }
  pattern.to = take_square(text);
  if (!pattern.to) pattern.to = std::exchange(pattern.from, std::nullopt);
  if (take(text, "+")) {
    pattern.promotes = true;
  } else if (take(text, "=") || !pattern.kind) {
    pattern.promotes = false;
  }
  return pattern.to && (pattern.kind || pattern.from) && text.empty() ? std::optional(pattern)
                                                                      : std::nullopt;
}

std::optional<Pattern> japanese_pattern(const Position& position, std::string_view text) {
  take_side_mark(text);
  Pattern pattern{.to = take_square(text)};
  const bool is_same_square = take(text, "同");
  if (is_same_square && !pattern.to && position.last_square() != nowhere)
    pattern.to = position.last_square();
  pattern.kind = take_japanese_kind(text);
  pattern.flank = take(text, "左") ? 1 : take(text, "右") ? -1 : 0;
  pattern.is_straight = take(text, "直");
  if (take(text, "上") || take(text, "行") || pattern.is_straight) pattern.advance = 1;
  if (take(text, "寄")) pattern.advance = 0;
  if (take(text, "引")) pattern.advance = -1;
  if (take(text, "打")) pattern.drops = true;
  pattern.promotes = !take(text, "不成") && take(text, "成");
  if (take(text, "(")) pattern.from = take_square(text), take(text, ")");
  return (pattern.to || is_same_square) && pattern.kind && text.empty() ? std::optional(pattern)
                                                                        : std::nullopt;
}

std::string why_not(const Position& position, const Pattern& pattern) {
  const Side us = position.mover();
  const std::optional<Kind> kind = pattern.kind ? pattern.kind : pattern.kind_after;
  if (pattern.drops == true && kind && pattern.to) {
    if (*kind >= hand_kinds || position.in_hand(us, *kind) == 0)
      return fmt::format("{} has no {} in hand", side_name(us), kind_names.at(*kind).english);
    if (position.kind_on(*pattern.to) != no_kind) return square_name(*pattern.to) + " is occupied";
    if (const char* ban = ban_on_drop(position, *kind, *pattern.to)) return ban;
  }
  if (pattern.from && (position.pieces(us) & bit(*pattern.from)) == 0)
    return fmt::format("{} has no piece on {}", side_name(us), square_name(*pattern.from));
  if (pattern.from && pattern.to && pattern.promotes &&
      is_legal(position, make_move(*pattern.from, *pattern.to, !*pattern.promotes)))
    return *pattern.promotes ? "that move cannot promote" : "the piece must promote there";
  return position.checkers() != 0 ? "the king is in check" : "";
}

ply::MoveReading moves_that_fit(const Position& position, const Pattern& pattern,
                                ply::MoveSpan legal) {
  ply::MoveReading reading;
  std::ranges::copy_if(legal, std::back_inserter(reading.matches),
                       [&](Move move) { return pattern.fits(position, move); });
  // What is not said is not done, where there is a choice.
  for (const auto& is_unsaid : {is_drop, is_promotion}) {
    if (!std::ranges::all_of(reading.matches, is_unsaid)) std::erase_if(reading.matches, is_unsaid);
  }
  if (pattern.flank != 0 && !reading.matches.empty()) {
    const auto outwards = [&](Move move) {
      return file_of(origin(move)) * pattern.flank * (position.mover() == sente ? 1 : -1);
    };
    const int furthest = outwards(std::ranges::max(reading.matches, {}, outwards));
    std::erase_if(reading.matches, [&](Move move) { return outwards(move) < furthest; });
  }
  if (!reading.matches.empty()) return reading;
  reading.why = why_not(position, pattern);
  for (const Move move : legal) {
    if (pattern.from ? origin(move) == pattern.from : destination(move) == pattern.to)
      reading.near.push_back(move);
  }
  return reading;
}

}  // namespace

std::string write_usi(Move move) {
  if (move == declaration) return "win";
  const std::string from = is_drop(move) ? fmt::format("{}*", kind_names.at(dropped(move)).letters)
                                         : square_name(origin(move));
  return from + square_name(destination(move)) + (is_promotion(move) ? "+" : "");
}

std::string write_western(const Position& position, Move move) {
  if (is_drop(move)) return write_usi(move);
  const int from = origin(move);
  const int to = destination(move);
  const Kind kind = position.kind_on(from);
  bool has_rival = false;
  for_each_square(position.attackers(position.mover(), to, position.occupied()) & ~bit(from),
                  [&](int other) { has_rival = has_rival || position.kind_on(other) == kind; });
  const char* promotion = is_promotion(move)                              ? "+"
                          : is_legal(position, make_move(from, to, true)) ? "="
                                                                          : "";
  return fmt::format("{}{}{}{}{}", kind_names.at(kind).letters, has_rival ? square_name(from) : "",
                     position.kind_on(to) == no_kind ? '-' : 'x', square_name(to), promotion);
}

std::string write_japanese(const Position& position, Move move) {
  if (move == declaration) return "入玉勝ち";
  const int to = destination(move);
  const std::string start =
      fmt::format("{}{}{}", to == position.last_square() ? "同" : wide_digits.at(file_of(to) - 1),
                  to == position.last_square() ? "　" : kanji_digits.at(row_of(to)),
                  kind_names.at(position.kind_moved(move)).in_a_move);
  if (is_drop(move)) return start + "打";
  return fmt::format("{}{}({}{})", start, is_promotion(move) ? "成" : "", file_of(origin(move)),
                     rank_of(origin(move)));
}

std::string write_csa(const Position& position, Move move) {
  const auto digits = [](int square) {
    return square < squares ? 10 * file_of(square) + rank_of(square) : 0;
  };
  return fmt::format("{}{:02}{}{}", position.mover() == sente ? '+' : '-', digits(origin(move)),
                     digits(destination(move)), kind_names.at(kind_after(position, move)).csa);
}

ply::MoveReading read_move(const Position& position, std::string_view text, ply::MoveSpan legal) {
  std::string plain;
  for (const char letter : text.substr(0, text.find_last_not_of("!?#") + 1)) {
    if (letter != ' ' && letter != ',')
      plain += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  if (plain == "WIN" || plain == "入玉勝ち") {
    if (may_declare(position)) return {{declaration}};
    return {
        .why =
            "a declaration needs the king and ten more pieces in the far three ranks, 28 points "
            "for Sente or 27 for Gote, and no check"};
  }
  for (const std::optional<Pattern>& pattern :
       {csa_pattern(plain), western_pattern(plain), japanese_pattern(position, plain)}) {
    if (pattern) return moves_that_fit(position, *pattern, legal);
  }
  return {.why = "write a move like P-7f, 7g7f, S*5e or Bx2b+"};
}

}  // namespace shogi
