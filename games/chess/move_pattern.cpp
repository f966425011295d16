#include "move_pattern.hpp"

#include <algorithm>

namespace chess {

namespace {

bool is_file(char c) { return c >= 'a' && c <= 'h'; }
bool is_rank(char c) { return c >= '1' && c <= '8'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

PieceType piece_named(char letter) {
  const std::size_t found = std::string_view("pnbrqk").find(letter);
  return found == std::string_view::npos ? no_piece : static_cast<PieceType>(found);
}

/// A move's letters and digits in lower case, without marks.
struct Skeleton {
  std::string text;
  bool says_capture = false;
  bool capital_first = false;
  bool capitals_only = true;
};

Skeleton skeleton_of(std::string_view text) {
  Skeleton skeleton;
  while (!text.empty()) {
    char c = text.front();
    // The twelve figurines, from U+2654, run king to pawn for White and then for Black.
    const bool figurine =
        text.size() >= 3 && text.starts_with("\xe2\x99") && text[2] >= '\x94' && text[2] <= '\x9f';
    if (figurine) c = "KQRBNP"[(text[2] - '\x94') % 6];
    text.remove_prefix(figurine ? 3 : 1);
    if (c == 'x' || c == 'X' || c == ':') {
      skeleton.says_capture = true;
    } else if (std::string_view(" -=/().+#!?").find(c) == std::string_view::npos) {
      if (skeleton.text.empty()) skeleton.capital_first = is_capital(c);
      if (figurine || (c >= 'a' && c <= 'z')) skeleton.capitals_only = false;
      skeleton.text += is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
  }
  if (skeleton.text.size() > 3 && skeleton.text.ends_with("ep"))
    skeleton.text.resize(skeleton.text.size() - 2);
  return skeleton;
}

/// Reads `[file][rank] file [rank] [promotion]`, from the end.
std::optional<MovePattern> read_squares(std::string_view text, PieceType piece, bool says_capture) {
  MovePattern pattern{.piece = piece};
  const auto take = [&text](bool (*fits)(char), char origin) -> std::optional<int> {
    if (text.empty() || !fits(text.back())) return std::nullopt;
    const int number = text.back() - origin;
    text.remove_suffix(1);
    return number;
  };
  if (text.size() >= 3 && is_rank(text[text.size() - 2]) && piece_named(text.back()) != no_piece) {
    pattern.promotion = piece_named(text.back());
    text.remove_suffix(1);
  }
  const std::optional<int> to_rank = take(is_rank, '1');
  const std::optional<int> to_file = take(is_file, 'a');
  const std::optional<int> from_rank = take(is_rank, '1');
  const std::optional<int> from_file = take(is_file, 'a');
  if (!text.empty() || !to_file) return std::nullopt;
  if (piece == no_piece && !(from_file && from_rank && to_rank)) pattern.piece = pawn;
  // Only a pawn's capture may leave out the rank, as in `ed`.
  if (!to_rank && (pattern.piece != pawn || !from_file || from_file == to_file))
    return std::nullopt;

  pattern.to = to_rank ? bit(square_at(*to_file, *to_rank)) : file_mask(*to_file);
  if (from_file) pattern.from &= file_mask(*from_file);
  if (from_rank) pattern.from &= rank_mask(*from_rank);
  if (pattern.piece == pawn && !from_file) {
    pattern.from &= says_capture ? ~file_mask(*to_file) : file_mask(*to_file);
  }
  return pattern;
}

}  // namespace

MovePatterns read_move_patterns(std::string_view text) {
  const Skeleton skeleton = skeleton_of(text);
  const std::string_view letters = skeleton.text;
  if (letters.size() < 2) return {};
  if (letters.size() <= 3 && letters.find_first_not_of("o0") == std::string_view::npos) {
    using Castle = MovePattern::Castle;
    return {MovePattern{.castle = letters.size() == 2 ? Castle::kingside : Castle::queenside}};
  }

  const PieceType named = piece_named(letters.front());
  const auto as_piece = [&] {
    return read_squares(letters.substr(1), named, skeleton.says_capture);
  };
  const auto as_squares = [&] { return read_squares(letters, no_piece, skeleton.says_capture); };
  if (named == no_piece) return {as_squares()};
  if (named != bishop) return {as_piece()};

  MovePatterns patterns;
  if (!skeleton.capital_first) {
    patterns = {as_squares(), as_piece()};
  } else if (skeleton.capitals_only) {
    patterns = {as_piece(), as_squares(), true};
  } else {
    // `Bxc3` names the bishop, and must never move a pawn; `B2b4` may still be two squares.
    patterns = {as_piece(), as_squares()};
    if (patterns.likely && patterns.other && patterns.other->piece == pawn) patterns.other.reset();
  }
  if (!patterns.likely) std::swap(patterns.likely, patterns.other);
  return patterns;
}

}  // namespace chess
