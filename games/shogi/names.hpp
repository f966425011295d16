#pragma once

// What sides, squares and pieces are called in each notation.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "board.hpp"

namespace shogi {

struct KindNames {
  std::string_view english;
  std::string_view letters;  ///< Sente's, in SFEN
  std::string_view csa;
  std::string_view kanji;      ///< one character
  std::string_view in_a_move;  ///< as KIF has it
};

inline constexpr std::array<KindNames, no_kind> kind_names{
    {{"pawn", "P", "FU", "歩", "歩"},
     {"lance", "L", "KY", "香", "香"},
     {"knight", "N", "KE", "桂", "桂"},
     {"silver", "S", "GI", "銀", "銀"},
     {"bishop", "B", "KA", "角", "角"},
     {"rook", "R", "HI", "飛", "飛"},
     {"gold", "G", "KI", "金", "金"},
     {"king", "K", "OU", "玉", "玉"},
     {"promoted pawn", "+P", "TO", "と", "と"},
     {"promoted lance", "+L", "NY", "杏", "成香"},
     {"promoted knight", "+N", "NK", "圭", "成桂"},
     {"promoted silver", "+S", "NG", "全", "成銀"},
     {"horse", "+B", "UM", "馬", "馬"},
     {"dragon", "+R", "RY", "龍", "龍"}}};

/// Each is from 1 to 9.
inline constexpr std::array<std::string_view, 9> wide_digits{"１", "２", "３", "４", "５",
                                                             "６", "７", "８", "９"};
inline constexpr std::array<std::string_view, 9> kanji_digits{"一", "二", "三", "四", "五",
                                                              "六", "七", "八", "九"};

constexpr std::string_view side_name(Side side) { return side == sente ? "Sente" : "Gote"; }

/// `7f`.
inline std::string square_name(int square) {
  return {static_cast<char>('0' + file_of(square)), static_cast<char>('a' + row_of(square))};
}

// Each of these removes what it finds from the front of `text`.

inline bool take(std::string_view& text, std::string_view start) {
  const bool is_there = text.starts_with(start);
  if (is_there) text.remove_prefix(start.size());
  return is_there;
}

/// From 1 to 9, in any script; 0 if there is none.
inline int take_digit(std::string_view& text) {
  for (int digit = 1; digit <= 9; ++digit) {
    if (take(text, std::to_string(digit)) || take(text, wide_digits.at(digit - 1)) ||
        take(text, kanji_digits.at(digit - 1)))
      return digit;
  }
  return 0;
}

inline std::optional<Kind> take_kind(std::string_view& text, std::string_view KindNames::* name) {
  for (int kind = 0; kind < no_kind; ++kind) {
    if (take(text, kind_names.at(kind).*name)) return static_cast<Kind>(kind);
  }
  return std::nullopt;
}

inline std::optional<Kind> take_japanese_kind(std::string_view& text) {
  if (take(text, "王")) return king;
  if (take(text, "竜")) return dragon;
  const std::optional<Kind> kind = take_kind(text, &KindNames::in_a_move);
  return kind ? kind : take_kind(text, &KindNames::kanji);
}

/// One of these may stand before a move, to say whose it is.
inline constexpr std::array<std::string_view, 5> side_marks{"▲", "△", "▽", "☗", "☖"};

inline bool take_side_mark(std::string_view& text) {
  return std::ranges::any_of(side_marks, [&](std::string_view mark) { return take(text, mark); });
}

}  // namespace shogi
