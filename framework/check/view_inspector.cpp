#include "check/view_inspector.hpp"

#include <algorithm>
#include <cmath>

#include <plyboard/base/text.hpp>

namespace ply {

namespace {

bool leaves_the_view(std::span<const int> cells, const View& view) {
  return std::ranges::any_of(cells,
                             [&](int cell) { return cell < 0 || cell >= std::ssize(view.cells); });
}

MaybeMistake check_drawing(const View& view) {
  const auto outside = [&view](std::string_view part) {
    return mistake("view", "view() has {} outside its {} cells; give indexes into View::cells",
                   part, view.cells.size());
  };
  if (leaves_the_view(view.marks, view)) return outside("a mark");
  for (const View::Line& line : view.lines) {
    if (leaves_the_view(std::array{line.from, line.to}, view)) return outside("a line");
  }
  for (const View::Edge& edge : view.edges) {
    if (leaves_the_view(edge.cells, view)) return outside("an edge");
  }
  return std::nullopt;
}

/// What a move does to the view.
class Change {
 public:
  Change(const View& before, View after, Side mover)
      : before_(before), after_(std::move(after)), mover_(mover) {
    const std::size_t count = std::min(before.cells.size(), after_.cells.size());
    for (std::size_t cell = 0; cell < count; ++cell) {
      if (content_of(before.cells[cell]) != content_of(after_.cells[cell]))
        cells_.push_back(static_cast<int>(cell));
    }
  }

  bool is_none() const { return cells_.empty(); }

  bool brings_a_piece_of(Side side) const {
    return std::ranges::any_of(cells_, [&](int cell) {
      return after_.cells[cell].piece && after_.cells[cell].piece->owner == side;
    });
  }

  /// Whether the mover's pieces go exactly against the path, and do nothing else.
  bool runs_against(const Path& path) const {
    if (path.cells.size() < 2) return false;
    std::map<int, int> gains;
    for (const int cell : cells_) {
      if (const int gain = own_on(after_, cell) - own_on(before_, cell)) gains[cell] = gain;
    }
    if (gains.empty()) return false;
    if (path.in_pairs) {
      for (std::size_t at = 0; at < path.cells.size(); ++at)
        gains[path.cells[at]] += at % 2 == 0 ? -1 : 1;
      return std::ranges::all_of(gains, [](const auto& left) { return left.second == 0; });
    }
    const int start = path.cells.front();
    if (gains.size() != 2 || !gains.contains(start) || gains[start] <= 0) return false;
    // Two pieces that change places may be named in either order.
    return std::ranges::any_of(path.cells, [&](int cell) {
      const std::uint64_t displaced = content_of(before_.cells[start]);
      return gains.contains(cell) && gains[cell] == -gains[start] &&
             (displaced == 0 || own_on(before_, start) > 0 ||
              content_of(after_.cells[cell]) != displaced);
    });
  }

  /// A cell that is both named and changed, where no path has a cell that is either.
  std::optional<std::string> cell_missed_by(const Paths& paths, std::string_view notation) const {
    const auto is_named = [&](int cell) {
      const std::string& name = before_.cells[cell].name;
      return !name.empty() && notation.find(name) != std::string_view::npos;
    };
    for (const Path& path : paths) {
      if (path.cells.empty()) return std::nullopt;
      for (const int cell : path.cells) {
        if (is_named(cell) || std::ranges::count(cells_, cell) > 0) return std::nullopt;
      }
    }
    const auto named = std::ranges::find_if(
        cells_, [&](int cell) { return before_.cells[cell].name.size() > 1 && is_named(cell); });
    return named != cells_.end() ? std::optional(before_.cells[*named].name) : std::nullopt;
  }

 private:
  int own_on(const View& view, int index) const {
    const Cell& cell = view.cells[index];
    return cell.piece && cell.piece->owner == mover_ ? cell.count : 0;
  }

  const View& before_;
  View after_;
  Side mover_;
  std::vector<int> cells_;
};

}  // namespace

MaybeMistake ViewInspector::check_effect(State& state, Move move, const Paths& paths,
                                         const View& view) {
  const std::string notation = state.notate(move);
  const Side mover = state.to_move();
  state.push(move);
  const Change change(view, state.view(), mover);
  state.pop();
  if (change.is_none()) return std::nullopt;
  moves_of_own_pieces_ += change.brings_a_piece_of(mover) ? 1 : 0;
  moves_of_others_pieces_ += change.brings_a_piece_of(opponent(mover)) ? 1 : 0;
  if (std::ranges::all_of(
          paths, [](const Path& path) { return path.cells.empty() && path.label.empty(); }))
    return mistake("path", "{} changes the board, but has no path on the view", quote(notation));
  if (std::ranges::all_of(paths, [&](const Path& path) { return change.runs_against(path); })) {
    return mistake("path",
                   "the path of {} is reversed: it starts on {}, where the piece arrives; give the "
                   "cell that it leaves first",
                   quote(notation), quote(view.cells[paths.front().cells.front()].name));
  }
  if (const std::optional<std::string> missed = change.cell_missed_by(paths, notation)) {
    return mistake("path",
                   "{} changes {}, but its path starts on {}; paths() and view() must number the "
                   "cells alike",
                   quote(notation), quote(*missed),
                   quote(view.cells[paths.front().cells.front()].name));
  }
  return std::nullopt;
}

MaybeMistake ViewInspector::conclude() const {
  constexpr int telling = 100;
  if (moves_of_own_pieces_ > 0 || moves_of_others_pieces_ < telling) return std::nullopt;
  return mistake("view",
                 "every piece that is placed or moved shows as the opponent's; view() has the "
                 "owners exchanged, or to_move() the sides");
}

MaybeMistake ViewInspector::inspect(State& state) {
  game_.calling("view() or paths()");
  const View view = state.view();
  if (MaybeMistake found = check_cells(view)) return found;
  if (MaybeMistake found = check_drawing(view)) return found;
  return state.chance_to_move() ? std::nullopt : check_paths(state, view);
}

MaybeMistake ViewInspector::check_cells(const View& view) {
  if (!cell_count_) cell_count_ = view.cells.size();
  if (view.cells.size() != *cell_count_)
    return mistake("view", "view() has {} cells here, and {} at the start", view.cells.size(),
                   *cell_count_);
  for (const Cell& cell : view.cells) {
    if (!std::isfinite(cell.x) || !std::isfinite(cell.y))
      return mistake("view", "the cell {} has no finite x and y", quote(cell.name));
    if (!cell.piece || !cell.piece->owner || cell.piece->letters.empty() ||
        parse_integer(cell.piece->letters))
      continue;
    const Piece& piece = *cell.piece;
    if (owners_.try_emplace(piece.letters, *piece.owner).first->second != piece.owner) {
      return mistake("view", "pieces of both sides have the letters {}, which must tell the owner",
                     quote(piece.letters));
    }
  }
  return std::nullopt;
}

MaybeMistake ViewInspector::check_paths(State& state, const View& view) {
  constexpr std::size_t most_compared = 40;
  constexpr int most_played = 6;
  int played = 0;
  std::map<std::pair<std::vector<int>, std::string>, Move> entered;
  for (const Move move : sample_of(state.moves(), most_compared, random_)) {
    const Paths paths = state.paths(move);
    for (const Path& path : paths) {
      if (leaves_the_view(path.cells, view)) {
        return mistake("path", "the path of {} leaves the view's {} cells",
                       quote(state.notate(move)), view.cells.size());
      }
      if (const Move other = entered.emplace(std::pair(path.cells, path.label), move).first->second;
          other != move) {
        return mistake("path", "{} and {} have the same path; give each a label",
                       quote(state.notate(other)), quote(state.notate(move)));
      }
    }
    if (++played > most_played && !paths.empty() && !paths.front().cells.empty()) continue;
    if (MaybeMistake found = check_effect(state, move, paths, view)) return found;
  }
  return std::nullopt;
}

}  // namespace ply
