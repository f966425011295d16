#include "fen.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "validity.hpp"

namespace chess {

namespace {

using ply::InputError;
using ply::quote;
using Fields = std::span<const std::string_view>;

constexpr int largest_counter = 1'000'000;

char letter_for(Side side, char letter) {
  return static_cast<char>(side == white ? std::toupper(letter) : std::tolower(letter));
}
Side side_of_letter(char letter) { return letter >= 'A' && letter <= 'Z' ? white : black; }

void read_rank(Position& position, std::string_view text, int rank) {
  int file = 0;
  for (const char letter : text) {
    if (letter >= '1' && letter <= '9') {
      file += letter - '0';
      continue;
    }
    const std::size_t type = piece_letters.find(letter_for(white, letter));
    if (type == std::string_view::npos) {
      throw InputError(
          fmt::format("rank {} of the FEN, {}, has an unknown piece letter (use PNBRQK)", rank + 1,
                      quote(text)));
    }
    if (file < 8)
      position.put(side_of_letter(letter), static_cast<PieceType>(type), square_at(file, rank));
    ++file;
  }
  if (file != 8)
    throw InputError(fmt::format("rank {} of the FEN has {} squares, not 8", rank + 1, file));
}

void read_board(Position& position, std::string_view text) {
  if (text.ends_with('/')) text.remove_suffix(1);
  const std::vector<std::string_view> ranks = ply::split(text, '/');
  if (ranks.size() != 8)
    throw InputError(fmt::format("a FEN has 8 ranks, and this has {}", ranks.size()));
  for (int rank = 0; rank < 8; ++rank) read_rank(position, ranks[7 - rank], rank);
}

Side read_mover(std::string_view text) {
  const std::string letter = ply::lower_case(text);
  if (letter != "w" && letter != "b")
    throw InputError("the side to move must be w or b, not " + quote(text));
  return letter == "w" ? white : black;
}

/// The rooks on the back rank on one side of the king, if it stands there too.
Bitboard wing_rooks(const Position& position, Side side, bool kingside) {
  const Square home = position.king_square(side);
  if (rank_of(relative(side, home)) != 0) return 0;
  const Bitboard wing = kingside ? ~(bit(home) - 1) : bit(home) - 1;
  return position.pieces(side, rook) & relative_rank(side, 0) & wing;
}

/// The rook that a castling letter names; empty if it cannot castle.
Bitboard castling_rook(const Position& position, char letter) {
  const Side side = side_of_letter(letter);
  const char name = letter_for(black, letter);
  const int king_file = file_of(position.king_square(side));
  const bool by_file = name != 'k' && name != 'q';
  const bool kingside = by_file ? name - 'a' > king_file : name == 'k';
  Bitboard rooks = wing_rooks(position, side, kingside);
  if (by_file) rooks &= file_mask(name - 'a');
  if (!position.chess960()) rooks &= king_file == 4 ? file_mask(0) | file_mask(7) : 0;
  return rooks == 0 ? 0 : bit(kingside ? highest(rooks) : lowest(rooks));
}

void read_castling(Position& position, std::string_view text, ply::Warnings& warnings) {
  if (text == "-") return;
  if (text.find_first_not_of("KQkqABCDEFGHabcdefgh-") != std::string_view::npos) {
    throw InputError("the castling rights must be - or letters from KQkq, not " + quote(text));
  }
  Bitboard rooks = 0;
  std::string stale;
  for (const char letter : text) {
    if (letter == '-') continue;
    const Bitboard named = castling_rook(position, letter);
    if (named == 0) stale += letter;
    rooks |= named;
  }
  for (const Side side : ply::both_sides) {
    if (several(rooks & wing_rooks(position, side, true)) ||
        several(rooks & wing_rooks(position, side, false))) {
      throw InputError(
          fmt::format("the castling rights {} name two rooks on one wing", quote(text)));
    }
  }
  if (!stale.empty() && !position.chess960() &&
      text.find_first_not_of("KQkqAHah-") != std::string_view::npos) {
    throw InputError(fmt::format("the castling rights {} need the variant chess960", quote(text)));
  }
  if (!stale.empty()) {
    warnings.push_back(fmt::format(
        "dropped the castling rights {}: the king or rook is not at home", quote(stale)));
  }
  position.set_castling_rooks(rooks);
}

void read_en_passant(Position& position, std::string_view text, ply::Warnings& warnings) {
  if (text == "-") return;
  const std::string name = ply::lower_case(text);
  if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8') {
    throw InputError("the en passant square must be - or a square, not " + quote(text));
  }
  const Square target = square_at(name[0] - 'a', name[1] - '1');
  const Side us = position.mover();
  const bool just_stepped_twice =
      rank_of(relative(us, target)) == 5 &&
      contains(position.pieces(opponent(us), pawn), target - forward(us)) &&
      (position.occupied() & (bit(target) | bit(target + forward(us)))) == 0;
  if (just_stepped_twice) {
    position.offer_en_passant(target);
  } else {
    warnings.push_back(
        fmt::format("dropped the en passant square {}: no pawn has just passed it", name));
  }
}

int read_counter(std::string_view text, std::string_view name) {
  const auto value = ply::parse_integer(text.substr(0, text.find(';')));
  if (!value || *value < 0 || *value > largest_counter) {
    throw InputError(fmt::format("the {} must be a whole number from 0 to {}, not {}", name,
                                 largest_counter, quote(text)));
  }
  return static_cast<int>(*value);
}

bool starts_operations(std::string_view field) {
  return field.starts_with(';') || std::isalpha(static_cast<unsigned char>(field.front())) != 0;
}

// The counters are FEN's last two fields, or EPD's `hmvc` and `fmvn` operations.
void read_counters(Position& position, Fields fields) {
  std::array counters{0, 1};
  constexpr std::array<std::string_view, 2> names{"half-move count", "move number"};
  std::size_t used = 0;
  for (; used < std::min(fields.size(), counters.size()) && !starts_operations(fields[used]);
       ++used) {
    counters.at(used) = read_counter(fields[used], names.at(used));
  }
  const Fields rest = fields.subspan(used);
  if (!rest.empty() &&
      (!starts_operations(rest.front()) || (rest.size() == 1 && !rest.front().ends_with(';')))) {
    throw InputError(fmt::format("unexpected {} after the FEN", quote(rest.front())));
  }
  bool in_string = false;
  for (std::size_t i = 0; i + 1 < rest.size(); ++i) {
    if (!in_string && rest[i] == "hmvc") counters[0] = read_counter(rest[i + 1], names[0]);
    if (!in_string && rest[i] == "fmvn") counters[1] = read_counter(rest[i + 1], names[1]);
    in_string = in_string != (std::ranges::count(rest[i], '"') % 2 == 1);
  }
  position.set_counters(counters[0], std::max(counters[1], 1));
}

std::string write_board(const Position& position) {
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    for (const Square square : Squares{rank_mask(rank)}) {
      if (position.type_on(square) != no_piece) {
        text += letter_for(position.side_on(square), piece_letters[position.type_on(square)]);
      } else if (file_of(square) > 0 && position.type_on(square - 1) == no_piece) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  return text;
}

std::string write_castling(const Position& position) {
  std::string text;
  for (const Side side : ply::both_sides) {
    for (const char wing : {'k', 'q'}) {
      const Bitboard named = position.castling_rooks() & wing_rooks(position, side, wing == 'k');
      if (named == 0) continue;
      const bool outermost = named == castling_rook(position, letter_for(side, wing));
      text += letter_for(side, outermost ? wing : square_name(lowest(named)).front());
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

Position read_fen(std::string_view text, bool chess960, ply::Warnings& warnings) {
  std::string spaced(ply::trim(text));
  if (spaced.find(' ') == std::string::npos) std::ranges::replace(spaced, '_', ' ');  // from a URL
  const std::vector<std::string_view> fields = ply::words(spaced);
  if (fields.empty()) throw InputError("the FEN is empty");
  // EPD's first operation may follow a semicolon with no space before it.
  const auto field = [&](std::size_t i, std::string_view fallback) {
    return i < fields.size() ? fields[i].substr(0, fields[i].find(';')) : fallback;
  };

  Position position(chess960);
  read_board(position, fields[0]);
  check_material(position);
  position.set_mover(read_mover(field(1, "w")));
  check_attacks_on_kings(position);
  if (fields.size() < 3) {
    warnings.emplace_back(fields.size() < 2
                              ? "the FEN has only a board: White moves, and nobody may castle"
                              : "the FEN has no castling rights: nobody may castle");
  }
  read_castling(position, field(2, "-"), warnings);
  read_en_passant(position, field(3, "-"), warnings);
  read_counters(position, Fields(fields).subspan(std::min<std::size_t>(fields.size(), 4)));
  return position;
}

std::string write_fen(const Position& position) {
  const Square target = position.en_passant_square();
  return fmt::format("{} {} {} {} {} {}", write_board(position),
                     position.mover() == white ? 'w' : 'b', write_castling(position),
                     target == 0 ? "-" : square_name(target), position.reversible_plies(),
                     position.move_number());
}

Position start_position(int number, bool chess960) {
  std::array<PieceType, 8> row{};
  row.fill(no_piece);
  const auto place_on_empty = [&row](PieceType type, int skipped) {
    *std::ranges::find_if(row, [&](PieceType held) { return held == no_piece && skipped-- == 0; }) =
        type;
  };
  row.at(number % 4 * 2 + 1) = bishop;
  row.at(number / 4 % 4 * 2) = bishop;
  place_on_empty(queen, number / 16 % 6);
  // The ten ways to place two knights on five squares, in dictionary order.
  int first_knight = 0;
  int gap = number / 96;
  for (; gap >= 4 - first_knight; ++first_knight) gap -= 4 - first_knight;
  place_on_empty(knight, first_knight);
  place_on_empty(knight, first_knight + gap);
  for (const PieceType type : {rook, king, rook}) place_on_empty(type, 0);

  Position position(chess960);
  for (const Side side : ply::both_sides) {
    for (int file = 0; file < 8; ++file) {
      position.put(side, row.at(file), relative(side, square_at(file, 0)));
      position.put(side, pawn, relative(side, square_at(file, 1)));
    }
  }
  position.set_castling_rooks(position.pieces(rook));
  return position;
}

}  // namespace chess
