#include "terminal/board.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "game/last_decision.hpp"
#include "terminal/line_grid.hpp"

namespace ply::terminal {

namespace {

// Numbers in the 256-colour palette. Squares are mid-tones, so that both black and white show.
constexpr int no_colour = -1;
constexpr int light_piece = 231;
constexpr int dark_piece = 16;
constexpr int neutral_piece = 52;
constexpr int faint = 94;
constexpr int label_ink = 245;
constexpr int wood = 179;
constexpr int line_ink = 94;
constexpr int pointed_out = 68;  // the paper of View::marks

int background(const Cell& cell, bool marked) {
  if (cell.alert) return 167;
  if (marked) return cell.shade == Shade::light ? 143 : 107;
  if (cell.shape == Shape::tray) return 138;
  return cell.shade == Shade::light ? 180 : 137;
}

bool is_point(const Cell& cell) {
  return cell.shape == Shape::point_up || cell.shape == Shape::point_down;
}

bool is_intersection(const Cell& cell) { return cell.shape == Shape::intersection; }

/// On a board without edge labels, nothing else tells what to type for a piece.
bool shows_name_beside_piece(const Cell& cell) {
  return cell.captioned && cell.shape == Shape::square && cell.shade != Shade::plain &&
         cell.name.size() <= 2;
}

/// "Stones: Black 3, White 2", with a line for each label.
std::vector<std::string> tally_lines(const View& view, const GameInfo& game) {
  std::vector<std::string> lines;
  std::map<std::string_view, std::size_t> line_of;
  for (const View::Tally& tally : view.tallies) {
    const auto [place, is_new] = line_of.try_emplace(tally.label, lines.size());
    if (is_new) lines.push_back(printable(tally.label) + ':');
    std::string& line = lines[place->second];
    line.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(line.front())));
    line += fmt::format("{} {}{:g}", is_new ? "" : ",",
                        tally.owner ? game.sides[*tally.owner].name + ' ' : "", tally.value);
  }
  // A game may already say the same in a label.
  std::erase_if(lines, [&view](const std::string& line) {
    return std::ranges::any_of(view.labels,
                               [&line](const Label& label) { return label.text.ends_with(line); });
  });
  return lines;
}

/// What is drawn either side of a cell's text, in the cell's colour, to give it a shape.
struct Outline {
  std::string_view left;
  std::string_view right;
};

constexpr std::array<Outline, point_length> tapering{
    {{"█", "█"}, {"█", "█"}, {"▐", "▌"}, {"▐", "▌"}, {" ", " "}}};
constexpr Outline apart{"▐", "▌"};

/// Text that fills one cell's width on one line.
struct Patch {
  std::string text;
  int ink = no_colour;
  int paper = no_colour;
  Outline outline{};

  long width() const {
    return static_cast<long>(display_width(outline.left) + display_width(text) +
                             display_width(outline.right));
  }
};

class Painter {
 public:
  Painter(const View& view, const GameInfo& game, const BoardStyle& style)
      : view_(view), game_(game), style_(style) {
    plain_grid_ = std::ranges::all_of(view.cells,
                                      [](const Cell& cell) { return cell.shape == Shape::square; });
    // Half a cell's offset needs an even width, and a point's tip an odd one.
    const bool pointed = std::ranges::any_of(view.cells, is_point);
    width_ = style.colour && (plain_grid_ || pointed) ? 3 : 4;
    if (!style.colour && std::ranges::any_of(view.cells, shows_name_beside_piece)) width_ = 6;
    for (const Cell& cell : view.cells) {
      left_ = std::min(left_, cell.x), right_ = std::max(right_, cell.x);
      top_ = std::min(top_, cell.y), bottom_ = std::max(bottom_, cell.y);
    }
    if (std::ranges::any_of(view.cells, is_intersection)) lay_out_lines();
  }

  std::string paint() {
    for (std::size_t index = 0; index < view_.cells.size(); ++index)
      paint_cell(static_cast<int>(index));
    if (lined_) paint_lines();
    std::vector<Label> labels = view_.labels;
    for (const View::Edge& edge : view_.edges) paint_edge(edge, labels);
    for (const Label& label : labels) paint_label(label);
    std::string text = assemble();
    for (const std::string& line : tally_lines(view_, game_)) text += ' ' + line + '\n';
    if (!view_.dice.empty()) text += fmt::format(" Dice: [{}]\n", fmt::join(view_.dice, "] ["));
    return text;
  }

 private:
  using Spot = LineGrid::Spot;

  // A full grid of points needs no rows between its own, and would not fit the screen with them.
  void lay_out_lines() {
    const auto is_slanted = [this](const View::Line& line) {
      const Cell& from = view_.cells.at(line.from);
      const Cell& to = view_.cells.at(line.to);
      return from.x != to.x && from.y != to.y;
    };
    const double places = (right_ - left_ + 1) * (bottom_ - top_ + 1);
    const bool is_full = static_cast<double>(view_.cells.size()) >= places &&
                         std::ranges::none_of(view_.lines, is_slanted);
    lined_ = true;
    width_ = is_full ? 3 : 4;
    height_ = is_full ? 1 : 2;
    for (const View::Line& line : view_.lines)
      lines_.draw(centre_of(view_.cells.at(line.from)), centre_of(view_.cells.at(line.to)));
  }

  Spot centre_of(const Cell& cell) const {
    const Spot start = spot_at(cell.x, cell.y, style_.flipped, style_.flipped);
    return {start.row, start.column + 1};
  }

  void paint_cell(int index) {
    const Cell& cell = view_.cells[index];
    const bool marked = std::ranges::count(style_.marked, index) > 0;
    const bool is_pointed_out = std::ranges::count(view_.marks, index) > 0;
    if (is_intersection(cell)) return paint_intersection(cell, marked, is_pointed_out);
    for (int slot = 0; slot < (is_point(cell) ? point_length : 1); ++slot) {
      Patch patch = is_point(cell) ? point_patch(cell, slot) : cell_patch(cell, index);
      patch.paper = is_pointed_out ? pointed_out : background(cell, marked);
      if (style_.colour) {
        shape(patch, cell, slot);
      } else {
        patch.text = bracketed(centred(patch.text, width_ - 2), marked && slot == 0,
                               is_pointed_out && slot == 0);
      }
      put(cell.x, cell.y + (cell.shape == Shape::point_up ? -slot : slot), style_.flipped,
          style_.flipped, std::move(patch));
    }
  }

  static std::string bracketed(const std::string& text, bool marked, bool is_pointed_out) {
    return marked ? '[' + text + ']' : is_pointed_out ? '(' + text + ')' : ' ' + text + ' ';
  }

  // It takes no more room than its text, so that the lines come right up to it.
  void paint_intersection(const Cell& cell, bool marked, bool is_pointed_out) {
    Patch patch = intersection_patch(cell);
    patch.paper = is_pointed_out ? pointed_out : marked ? background(cell, true) : wood;
    if (marked || is_pointed_out)
      patch.text = bracketed(patch.text, marked && !style_.colour, !style_.colour);
    put(cell.x, cell.y, style_.flipped, style_.flipped, std::move(patch));
  }

  Patch intersection_patch(const Cell& cell) const {
    if (cell.piece && cell.count > 0) return stack_patch(cell);
    if (cell.territory) return territory_patch(*cell.territory);
    if (cell.captioned && cell.name.size() <= 2) return {cell.name, line_ink};
    if (cell.starred) return {style_.colour ? "╋" : "*", line_ink};
    const std::string_view crossing = lines_.at(centre_of(cell), !style_.colour);
    return {style_.colour && crossing != " " ? std::string(crossing) : "+", line_ink};
  }

  // Fills what the cells have left free, row by row.
  void paint_lines() {
    const Spot first = spot_at(left_, top_, false, false);
    const Spot last = spot_at(right_, bottom_, false, false);
    for (long row = first.row; row <= last.row; ++row) {
      std::map<long, Patch> gaps;
      long at = first.column;
      const auto fill_to = [&](long end) {
        Patch gap{"", line_ink, wood};
        for (long column = at; column < end; ++column)
          gap.text += lines_.at({row, column}, !style_.colour);
        if (at < end) gaps[at] = std::move(gap);
      };
      for (const auto& [column, patch] : rows_[row]) {
        fill_to(column);
        at = column + patch.width();
      }
      fill_to(last.column + 3);
      rows_[row].merge(gaps);
    }
    first_column_ = std::min(first_column_, first.column);
  }

  // The edge takes the place next to its cells, and the labels that were there move outwards.
  void paint_edge(const View::Edge& edge, std::vector<Label>& labels) {
    // It has a margin of paper all round, as the terminal's own background may be of its colour.
    const std::string band =
        centred(std::string(cut_to_width(edge.outward_y == 0 ? "▐▌" : "━━━━", width_)), width_);
    for (const int index : edge.cells) {
      const Cell& cell = view_.cells.at(index);
      // Rows of hexagons are offset, so the next row out would be too.
      const double slant = cell.shape == Shape::hexagon ? edge.outward_y / 2.0 : 0;
      const double x = cell.x + edge.outward_x + slant;
      const double y = cell.y + edge.outward_y;
      for (Label& label : labels) {
        if (label.x == x && label.y == y) label.x += x - cell.x, label.y += y - cell.y;
      }
      put(x, y, style_.flipped, style_.flipped,
          {style_.colour ? band : centred(initial_of(edge.owner), width_), ink_of(edge.owner),
           background(cell, false)});
    }
  }

  /// In lower case, so that it does not look like a piece.
  std::string initial_of(Side side) const {
    const auto initial = [this](Side each) {
      return lower_case(first_character(printable(game_.sides[each].name)));
    };
    if (initial(side) != initial(opponent(side))) return initial(side);
    return side == Side::first ? "1" : "2";
  }

  int ink_of(Side side) const {
    return game_.sides[side].tone == Tone::light ? light_piece : dark_piece;
  }

  Patch territory_patch(Side owner) const {
    return {style_.colour ? "▪" : initial_of(owner), ink_of(owner)};
  }

  void shape(Patch& patch, const Cell& cell, int slot) const {
    // Within edges, the gaps between hexagons would pass for pieces.
    const bool stands_apart = cell.shape == Shape::hexagon && view_.edges.empty();
    const bool outlined =
        (is_point(cell) || stands_apart) && display_width(patch.text) <= width_ - 2;
    if (outlined) patch.outline = is_point(cell) ? tapering.at(slot) : apart;
    patch.text = centred(patch.text, outlined ? width_ - 2 : width_);
  }

  Patch stack_patch(const Cell& cell) const {
    Patch patch = piece_patch(*cell.piece);
    if (cell.count > 1 || cell.shape == Shape::tray)
      patch.text = (cell.piece->owner && cell.count < 10 ? first_character(patch.text) : "") +
                   std::to_string(cell.count);
    return patch;
  }

  Patch cell_patch(const Cell& cell, int index) const {
    if (cell.piece && cell.count > 0) {
      Patch patch = stack_patch(cell);
      if (cell.count == 1 && shows_name_beside_piece(cell)) patch.text += cell.name;
      return patch;
    }
    if (cell.territory) return territory_patch(*cell.territory);
    const bool stepped_on =
        style_.marked.size() > 2 && std::ranges::count(style_.marked, index) > 0;
    if (cell.captioned && cell.name.size() <= 2)
      return {cell.name, stepped_on ? dark_piece : faint};
    if (cell.shape == Shape::tray) return {"-", faint};
    if (cell.starred) return {"*", faint};
    if (cell.name.empty() || (style_.colour && cell.shade != Shade::plain && !stepped_on))
      return {""};
    if (!style_.colour) return {".", faint};
    return {cell.shape == Shape::hexagon && !view_.edges.empty() ? "○" : "·", faint};
  }

  Patch point_patch(const Cell& cell, int slot) const {
    if (!cell.piece || slot >= cell.count)
      return {style_.colour ? "" : cell.shade == Shade::dark ? ":" : ".", faint};
    Patch patch = piece_patch(*cell.piece);
    if (slot == point_length - 1 && cell.count > point_length)
      patch.text = std::to_string(cell.count);
    return patch;
  }

  Patch piece_patch(const Piece& piece) const {
    const int ink = piece.owner ? ink_of(*piece.owner) : neutral_piece;
    return {printable(style_.colour && !style_.letters && !piece.glyph.empty() ? piece.glyph
                                                                               : piece.letters),
            ink};
  }

  // Beside a grid, a label keeps to its own edge, and moves along it with its row or column.
  // On any other board it stays with the cells that it stands next to.
  void paint_label(const Label& label) {
    const bool beside = label.x < left_ || label.x > right_;
    const bool above_or_below = label.y < top_ || label.y > bottom_;
    const bool both_edges = std::ranges::any_of(view_.labels, [&](const Label& other) {
      return other.x == label.x && other.y == top_ + bottom_ - label.y && other.y != label.y &&
             above_or_below;
    });
    const bool is_grid = plain_grid_ || lined_;
    const bool keeps_column = is_grid && beside;
    const bool keeps_row = is_grid && above_or_below && !both_edges;
    put(label.x, label.y, style_.flipped && !keeps_column, style_.flipped && !keeps_row,
        {centred(
             printable(label.boxed && label.text.size() < 3 ? '[' + label.text + ']' : label.text),
             width_),
         label_ink});
  }

  /// Where a cell's width starts. Rows beyond the cells are never spread out.
  Spot spot_at(double x, double y, bool mirror_x, bool mirror_y) const {
    if (mirror_x) x = left_ + right_ - x;
    if (mirror_y) y = top_ + bottom_ - y;
    const double spread = height_ > 1 ? (std::clamp(y, top_, bottom_) - top_) * (height_ - 1) : 0;
    return {std::lround(y + spread), std::lround(x * static_cast<double>(width_))};
  }

  // A patch wider than a cell spreads to both sides.
  void put(double x, double y, bool mirror_x, bool mirror_y, Patch patch) {
    const auto [row, start] = spot_at(x, y, mirror_x, mirror_y);
    const long column = start - (patch.width() - static_cast<long>(width_)) / 2;
    first_column_ = std::min(first_column_, column);
    rows_[row][column] = std::move(patch);
  }

  std::string assemble() const {
    std::string text;
    long previous_row = rows_.empty() ? 0 : rows_.begin()->first;
    for (const auto& [row, patches] : rows_) {
      if (row > std::exchange(previous_row, row) + 1) text += '\n';
      std::string line = style_.colour ? " " : "";
      long at = first_column_;
      for (const auto& [column, patch] : patches) {
        line.append(std::clamp(column - at, 0L, 400L), ' ');
        line += style_.colour ? coloured(patch) : patch.text;
        at = std::max(at, column) + patch.width();
      }
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
  }

  static std::string coloured(const Patch& patch) {
    std::string codes;
    if (patch.ink != no_colour) codes += fmt::format("\x1b[38;5;{}m", patch.ink);
    if (patch.paper != no_colour) codes += fmt::format("\x1b[48;5;{}m", patch.paper);
    const auto edge = [&](std::string_view side) {
      return side.empty() ? "" : fmt::format("\x1b[38;5;{}m{}\x1b[0m", patch.paper, side);
    };
    return edge(patch.outline.left) + codes + patch.text + "\x1b[0m" + edge(patch.outline.right);
  }

  static std::string centred(const std::string& text, std::size_t width) {
    const std::size_t spare = width - std::min(width, display_width(text));
    return std::string(spare / 2, ' ') + text + std::string(spare - spare / 2, ' ');
  }

  static std::string first_character(const std::string& text) {
    return std::string(cut_to_width(text, cut_to_width(text, 1).empty() ? 2 : 1));
  }

  const View& view_;
  const GameInfo& game_;
  const BoardStyle& style_;
  bool plain_grid_;
  std::size_t width_;
  int height_ = 1;
  bool lined_ = false;
  LineGrid lines_;
  double left_ = HUGE_VAL;
  double right_ = -HUGE_VAL;
  double top_ = HUGE_VAL;
  double bottom_ = -HUGE_VAL;
  long first_column_ = 0;
  std::map<long, std::map<long, Patch>> rows_;
};

}  // namespace

std::string draw_board(const View& view, const GameInfo& game, const BoardStyle& style) {
  return Painter(view, game, style).paint();
}

std::vector<int> cells_of(const State& before, Move move) {
  Paths paths = before.paths(move);
  return paths.empty() ? std::vector<int>{} : std::move(paths.front().cells);
}

std::vector<int> cells_of_last_move(const State& state) {
  const std::optional<Decision> last = last_decision(state);
  return last ? cells_of(*last->before, last->move) : std::vector<int>{};
}

}  // namespace ply::terminal
