#include "records.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/game/state.hpp>

#include "fen.hpp"

namespace checkers {

namespace {

/// Where the lettered square a1 is, as the side that opens the game sees the board.
struct Lettering {
  bool from_right = false;
  bool from_top = false;
};

constexpr Lettering white_at_bottom{true, true};

bool starts_lettered_square(std::string_view text) {
  return text.size() >= 2 && text[0] >= 'a' && text[0] <= 'h' && text[1] >= '1' && text[1] <= '8';
}

std::string number_of_square(std::string_view name, Lettering lettering) {
  const int column = lettering.from_right ? 'h' - name[0] : name[0] - 'a';
  const int row = lettering.from_top ? '8' - name[1] : name[1] - '1';
  if ((column + row) % 2 != 0)
    throw ply::InputError(fmt::format("{} is not a playing square", name.substr(0, 2)));
  return std::to_string(4 * row + (7 - column) / 2 + 1);
}

/// `a3-b4`, `a3b4` or `c3xe5xg7` in numbers. None for any other word, and for a light square.
std::optional<std::string> numbered_move(std::string_view word, Lettering lettering) {
  std::string numbers;
  for (; starts_lettered_square(word); word.remove_prefix(word.find_first_of("-x:") == 0 ? 1 : 0)) {
    if ((word[0] + word[1] + int{lettering.from_right} + int{lettering.from_top}) % 2 != 0)
      return std::nullopt;
    numbers += (numbers.empty() ? "" : "-") + number_of_square(word, lettering);
    word.remove_prefix(2);
  }
  return word.empty() && numbers.find('-') != std::string::npos ? std::optional(numbers)
                                                                : std::nullopt;
}

// A letter straight after a colon names a side.
void number_position(std::string& fen, Lettering lettering) {
  std::string numbered;
  for (std::string_view rest = fen; !rest.empty();) {
    const bool is_square = starts_lettered_square(rest) && !numbered.ends_with(':');
    if (rest.front() != ' ')
      numbered += is_square ? number_of_square(rest, lettering) : std::string{rest.front()};
    rest.remove_prefix(is_square ? 2 : 1);
  }
  fen = numbered;
}

/// What a GameType such as `21,B,8,8,A0,0` says: after the `A` comes a1's corner, and then whether
/// the board is mirrored.
std::optional<Lettering> declared_lettering(std::span<const std::string_view> type) {
  const std::string_view notation = type.size() > 4 ? ply::trim(type[4]) : "";
  if (notation.size() != 2 || notation[0] != 'A') return std::nullopt;
  const int corner = notation[1] - '0';
  const bool mirrored = type.size() > 5 && ply::trim(type[5]) == "1";
  return Lettering{(corner % 2 == 1) != mirrored, corner >= 2};
}

void swap_tags(ply::RecordDraft& game, const std::string& one, const std::string& other) {
  const std::optional<std::string> first = game.tag(one);
  const std::optional<std::string> second = game.tag(other);
  second ? game.set_tag(one, *second) : game.erase_tag(one);
  first ? game.set_tag(other, *first) : game.erase_tag(other);
}

// Here the side that opens is always Black.
void swap_colours(ply::RecordDraft& game) {
  for (const std::string suffix : {"", "Elo"}) swap_tags(game, "Black" + suffix, "White" + suffix);
  swap_tags(game, "TimeControlBlack", "TimeControlWhite");
  game.edit_positions([](std::string& fen) {
    for (char& c : fen) c = c == 'B' ? 'W' : c == 'W' ? 'B' : c;
  });
}

void number_squares(ply::RecordDraft& game) {
  const std::string type_tag = game.tag("GameType").value_or("21");
  const std::vector<std::string_view> type = ply::split(type_tag, ',');
  if (ply::trim(type.front()) != "21") return;
  const std::optional<Lettering> declared = declared_lettering(type);
  std::optional<Lettering> lettering = declared;
  game.edit_positions([&](std::string& fen) {
    lettering = declared.value_or(white_at_bottom);
    number_position(fen, *lettering);
  });
  game.edit_moves([&](std::string& move) {
    if (std::isalpha(static_cast<unsigned char>(move[0])) == 0) return;
    const std::string word = ply::lower_case(move);
    // With nothing else to go by, the game's first move shows which end is Black's.
    if (!lettering && starts_lettered_square(word))
      lettering = word[1] <= '4' ? Lettering{} : white_at_bottom;
    if (lettering) move = numbered_move(word, *lettering).value_or(move);
  });
  if (!declared) return;
  if (ply::trim(type[1]) == "W") swap_colours(game);
  game.set_tag("GameType", "21");
}

// A FEN may have `?` for the mover. The first move then tells.
void find_mover(ply::RecordDraft& game) {
  const std::string fen(ply::trim(game.tag("FEN").value_or("")));
  std::optional<std::string> first;
  if (fen.starts_with('?'))
    game.edit_moves([&first](const std::string& move) { first = first.value_or(move); });
  if (!first) return;
  ply::Warnings repeated_later;
  const Board board = read_fen(fen, repeated_later);
  const auto from = ply::parse_integer(first->substr(0, first->find_first_not_of("0123456789")));
  if (!from || *from < 1 || *from > 32) return;
  const bool is_white = (board.pieces[white] & square(static_cast<int>(*from))) != 0;
  game.set_tag("FEN", (is_white ? "W" : "B") + fen.substr(1));
}

void normalise(ply::RecordDraft& game) {
  // The names that version 1 of Plyboard's records gave these.
  for (const std::string side : {"Black", "White"}) {
    if (const std::optional<std::string> control = game.tag(side + "TimeControl")) {
      game.erase_tag(side + "TimeControl");
      game.set_tag("TimeControl" + side, *control);
    }
  }
  number_squares(game);
  find_mover(game);
  bool ends_in_forfeit = false;
  game.edit_moves([&](const std::string& move) { ends_in_forfeit = move == "0-0"; });
  if (ends_in_forfeit && game.tag("Result").value_or("*") == "*") game.set_tag("Result", "0-0");
}

// PDN has a jump by its ends, unless they fit another.
std::string write_by_ends(const ply::State& state, ply::Move move) {
  std::string route = state.notate(move);
  if (std::ranges::count(route, 'x') < 2) return route;
  std::string ends = route.substr(0, route.find('x')) + route.substr(route.rfind('x'));
  return state.read_move(ends).matches == std::vector{move} ? ends : route;
}

}  // namespace

ply::RecordDialect record_dialect() {
  return {.extension = "pdn",
          .standard = true,
          .player_tags = {"Black", "White"},
          .fixed_tags = {{"GameType", "21"}},
          .variant_names = {{"standard", "English"},
                            {"standard", "English draughts"},
                            {"standard", "American"},
                            {"standard", "American checkers"},
                            {"standard", "From Position"}},
          .later_moves_disambiguate = true,
          .time_control_tags = {"TimeControlBlack", "TimeControlWhite"},
          .normalise = normalise,
          .write_move = write_by_ends};
}

}  // namespace checkers
