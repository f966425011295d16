// Positions and moves of the board kit, as text.

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/board_layout.hpp>

namespace ply::detail {

namespace {

using TextRows = std::vector<std::vector<int>>;

/// The indexes of the board's cells, row by row from the top.
TextRows text_rows(const View& view) {
  std::map<double, std::map<double, int>> by_place;
  for (int index = 0; index < std::ssize(view.cells); ++index) {
    const Cell& cell = view.cells[index];
    if (cell.shape != Shape::tray) by_place[cell.y][cell.x] = index;
  }
  TextRows rows;
  for (const auto& [y, cells] : by_place) {
    rows.emplace_back();
    for (const auto& [x, index] : cells) rows.back().push_back(index);
  }
  return rows;
}

char letter_of(const PieceKind& kind, Side side) {
  return side == Side::first ? kind.letters.front() : kind.letters.back();
}

/// The first kind's letters, where those differ by more than case.
std::string mover_letters(const Equipment& equipment) {
  const std::string letters = lower_case(equipment.pieces[0].letters);
  return letters.front() != letters.back() ? letters : "wb";
}

std::string board_and_mover(const TextRows& rows, std::string_view by_index, Side mover,
                            const Equipment& equipment) {
  std::string text;
  for (const std::vector<int>& row : rows) {
    for (const int index : row) text += by_index[index];
    text += '/';
  }
  text.back() = ' ';
  return text + mover_letters(equipment)[static_cast<int>(mover)];
}

/// The exact letter if there is one, and else the same in the other case.
std::optional<BoardContents::Placed> piece_lettered(char letter, const Equipment& equipment) {
  for (const int wanted : {int{letter}, std::tolower(letter), std::toupper(letter)}) {
    for (int kind = 0; kind < equipment.pieces.size(); ++kind) {
      for (const Side side : both_sides) {
        if (letter_of(equipment.pieces[kind], side) == wanted)
          return {{.kind = kind, .owner = side}};
      }
    }
  }
  return std::nullopt;
}

/// With dots for each number, which stands for so many empty cells as in FEN.
std::string with_dots(std::string_view row) {
  constexpr std::int64_t longest = 1000;
  std::string plain;
  while (!row.empty() && std::ssize(plain) < longest) {
    const std::size_t digits = std::min(row.find_first_not_of("0123456789"), row.size());
    const std::int64_t run = parse_integer(row.substr(0, digits)).value_or(longest);
    plain += digits > 0 ? std::string(std::min(run, longest), '.') : std::string(1, row.front());
    row.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return plain;
}

std::string in_words(std::size_t number) {
  constexpr std::array names{"no",  "one",   "two",   "three", "four", "five",
                             "six", "seven", "eight", "nine",  "ten"};
  return number < names.size() ? names.at(number) : std::to_string(number);
}

/// One of the numbers that follow the mover.
struct NumberField {
  std::string name;
  int most;
  int* value;
};

std::vector<NumberField> number_fields(BoardContents& contents, const Equipment& equipment) {
  std::vector<NumberField> fields;
  for (const Side side : both_sides) {
    for (int kind = 0; kind < equipment.pieces.size(); ++kind) {
      const PieceKind& held = equipment.pieces[kind];
      if (held.most_in_hand == 0) continue;
      fields.push_back({fmt::format("the count of {} in hand", letter_of(held, side)),
                        held.most_in_hand, &contents.hands[side][kind]});
    }
  }
  for (int index = 0; index < equipment.counters.size(); ++index) {
    const Counter& counter = equipment.counters[index];
    fields.push_back(
        {fmt::format("the count of {}", counter.name), counter.most, &contents.counters[index]});
  }
  return fields;
}

/// Those that are left out are 0.
void read_numbers(std::span<const std::string_view> given, const std::vector<NumberField>& fields) {
  if (given.size() > fields.size())
    throw InputError(quote(given[fields.size()]) + " is one word too many");
  for (std::size_t at = 0; at < fields.size(); ++at) {
    const std::int64_t value = at < given.size() ? parse_integer(given[at]).value_or(-1) : 0;
    if (value < 0 || value > fields[at].most) {
      throw InputError(fmt::format("{} must be from 0 to {}, not {}", fields[at].name,
                                   fields[at].most, quote(given[at])));
    }
    *fields[at].value = static_cast<int>(value);
  }
}

}  // namespace

std::string BoardLayout::text(const BoardContents& contents) const {
  std::string by_index(blank_.cells.size(), '.');
  for (const BoardContents::Placed& piece : contents.pieces)
    by_index[index_of_[piece.cell]] = letter_of(equipment_.pieces[piece.kind], piece.owner);
  std::string text = board_and_mover(text_rows_, by_index, contents.mover, equipment_);
  BoardContents numbers{.hands = contents.hands, .counters = contents.counters};
  for (const NumberField& field : number_fields(numbers, equipment_))
    text += fmt::format(" {}", *field.value);
  return text;
}

std::string BoardLayout::text_of(const View& view, Side mover, const Equipment& equipment) {
  std::string by_index;
  for (const Cell& cell : view.cells) {
    const PieceKind* kind =
        cell.piece ? std::ranges::find(equipment.pieces, cell.piece->kind, &PieceKind::name)
                   : equipment.pieces.end();
    by_index += kind != equipment.pieces.end()
                    ? letter_of(*kind, cell.piece->owner.value_or(Side::first))
                    : '.';
  }
  std::string text = board_and_mover(text_rows(view), by_index, mover, equipment);
  const std::vector<std::string_view> earlier = words(view.edited_from);
  for (std::size_t number = 2; number < earlier.size(); ++number)
    text.append(" ").append(earlier[number]);
  return text;
}

void BoardLayout::order_rows() { text_rows_ = text_rows(blank_); }

void BoardLayout::read_rows(std::string_view text, BoardContents& contents) const {
  const std::vector<std::string_view> rows = split(text, '/');
  if (rows.size() != text_rows_.size())
    throw InputError(
        fmt::format("this has {} row{}", in_words(rows.size()), rows.size() == 1 ? "" : "s"));
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const std::string row = with_dots(rows[at]);
    if (row.size() != text_rows_[at].size()) {
      throw InputError(fmt::format("the row {} has {} cells, not {}", quote(rows[at]), row.size(),
                                   text_rows_[at].size()));
    }
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (row[column] == '.') continue;
      std::optional<BoardContents::Placed> piece = piece_lettered(row[column], equipment_);
      if (!piece) throw InputError(quote(row.substr(column, 1)) + " is no piece");
      piece->cell = cell_at_[text_rows_[at][column]];
      contents.pieces.push_back(*piece);
    }
  }
}

BoardContents BoardLayout::parse(std::string_view written, const BoardContents& start) const {
  const std::vector<std::string_view> fields = words(written);
  const std::string movers = mover_letters(equipment_);
  BoardContents contents{.hands = start.hands, .counters = start.counters};
  try {
    read_rows(fields.empty() ? "" : fields.front(), contents);
    const std::string mover = fields.size() > 1 ? lower_case(fields[1]) : "";
    if (mover.size() != 1 || movers.find(mover) == std::string::npos)
      throw InputError(fmt::format("the mover must be {} or {}", movers[0], movers[1]));
    contents.mover = mover[0] == movers[0] ? Side::first : Side::second;
    read_numbers(std::span(fields).subspan(2), number_fields(contents, equipment_));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; write {} rows and the mover, such as '{}'",
                                 std::string(error.what()), in_words(text_rows_.size()),
                                 text(start)));
  }
  return contents;
}

std::string BoardLayout::notate(BoardMove move, bool captures, std::optional<int> last_cell) const {
  using Action = BoardMove::Action;
  if (move.action == Action::named && move.to >= equipment_.named_moves.size())
    throw_undeclared("named move", move.to);
  const auto capital = [&] {
    return static_cast<char>(std::toupper(equipment_.pieces[move.kind].letters[0]));
  };
  const std::string joint = last_cell ? "/" : "";
  switch (move.action) {
    case Action::pass: return joint + "pass";
    case Action::named: return joint + std::string(equipment_.named_moves[move.to]);
    case Action::remove: return 'x' + name_of(move.to);
    case Action::place: {
      const bool is_plain = trays_[move.kind].first < 0 &&
                            (move.kind == 0 || equipment_.pieces[move.kind].is_neutral());
      return joint + (is_plain ? "" : std::string{capital(), '@'}) + name_of(move.to);
    }
    default: {
      const std::string_view between =
          captures && !equipment_.separator.empty() ? "x" : equipment_.separator;
      const std::string promotion =
          move.kind == BoardMove::same_kind ? "" : std::string{'=', capital()};
      // A piece that moves on is named only once: `a1-c1-e1`.
      const std::string start = last_cell == move.from ? "" : joint + name_of(move.from);
      return fmt::format("{}{}{}{}", start, between, name_of(move.to), promotion);
    }
  }
}

}  // namespace ply::detail
