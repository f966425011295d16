#include "web/editor.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>

namespace ply::web {

namespace {

constexpr std::size_t cells_to_watch = 400'000;
constexpr std::size_t most_kinds = 64;
constexpr std::size_t plies_to_watch = 400;

/// The palette's size if it lacks the piece.
std::size_t place_in(const std::vector<Piece>& palette, const Piece& piece) {
  const auto is_it = [&piece](const Piece& known) {
    return known.owner == piece.owner && known.kind == piece.kind;
  };
  return std::ranges::find_if(palette, is_it) - palette.begin();
}

}  // namespace

Editor::Editor(const GameSetup& setup) : game_(*setup.game) {
  const std::vector<Sighting> sightings = watch_random_play(setup);
  start_ = sightings.front();
  const std::unique_ptr<State> start = setup.start();
  const bool editable =
      game_.text_of(start->view(), start->to_move()) || learn_spellings(sightings);
  if (!editable || palette_.size() >= most_kinds) palette_.clear();
}

std::vector<Editor::Sighting> Editor::watch_random_play(const GameSetup& setup) {
  std::vector<Sighting> sightings;
  Random random(1);
  std::unique_ptr<State> state = setup.start();
  for (std::size_t watched = 0; watched < cells_to_watch;) {
    const View view = state->view();
    for (const Cell& cell : view.cells) {
      if (cell.piece && place_in(palette_, *cell.piece) == palette_.size() &&
          palette_.size() < most_kinds)
        palette_.push_back(*cell.piece);
    }
    sightings.push_back({state->text(), contents_of(view, state->to_move())});
    watched += std::max<std::size_t>(view.cells.size(), 40);
    if (state->outcome() || state->history().size() >= plies_to_watch) {
      state = setup.start();
    } else {
      state->push(state->random_move(random));
    }
  }
  return sightings;
}

std::vector<int> Editor::contents_of(const View& view, Side mover) const {
  std::vector<int> contents;
  contents.reserve(view.cells.size() + 1);
  for (const Cell& cell : view.cells)
    contents.push_back(
        cell.piece ? static_cast<int>(cell.count * most_kinds + place_in(palette_, *cell.piece))
                   : 0);
  contents.push_back(static_cast<int>(mover));
  return contents;
}

bool Editor::learn_spellings(const std::vector<Sighting>& sightings) {
  const auto ever = [&sightings](const auto& differs) {
    return std::ranges::any_of(sightings, differs);
  };
  if (ever([this](const Sighting& seen) {
        return seen.text.size() != start_.text.size() ||
               seen.contents.size() != start_.contents.size();
      }))
    return false;
  // A character that changes and stands for no cell could not be filled in.
  for (std::size_t place = 0; place < start_.text.size(); ++place) {
    bool explained =
        !ever([&](const Sighting& seen) { return seen.text[place] != start_.text[place]; });
    for (std::size_t part = 0; part < start_.contents.size() && !explained; ++part) {
      const std::optional<Spelling> spelling = spelling_at(sightings, part, place);
      explained = spelling && spellings_.emplace(part, *spelling).second;
    }
    if (!explained) return false;
  }
  // Random play may never have emptied a cell, or filled it with some piece.
  const std::size_t mover_part = start_.contents.size() - 1;
  std::map<int, char> all_letters;
  for (const auto& [part, spelling] : spellings_) {
    if (part != mover_part) all_letters.insert(spelling.letters.begin(), spelling.letters.end());
  }
  for (auto& [part, spelling] : spellings_)
    spelling.letters.insert(all_letters.begin(), all_letters.end());
  return !all_letters.empty();
}

std::optional<Editor::Spelling> Editor::spelling_at(const std::vector<Sighting>& sightings,
                                                    std::size_t part, std::size_t place) {
  Spelling spelling{place};
  std::map<char, int> meanings;
  for (const auto& [text, contents] : sightings) {
    if (spelling.letters.try_emplace(contents[part], text[place]).first->second != text[place] ||
        meanings.try_emplace(text[place], contents[part]).first->second != contents[part])
      return std::nullopt;
  }
  return spelling;
}

std::string Editor::text_of(const View& view, Side mover) const {
  if (palette_.empty())
    throw InputError(fmt::format("positions of {} cannot be edited", game_.info().name));
  if (std::optional<std::string> own = game_.text_of(view, mover)) return std::move(*own);
  std::string text = start_.text;
  const std::vector<int> contents = contents_of(view, mover);
  for (std::size_t part = 0; part < contents.size(); ++part) {
    if (contents[part] == start_.contents[part]) continue;
    const auto found = spellings_.find(part);
    if (found == spellings_.end() || !found->second.letters.contains(contents[part]))
      throw InputError(part < view.cells.size() ? view.cells[part].name + " cannot hold that"
                                                : "the side to move cannot be changed");
    text[found->second.place] = found->second.letters.at(contents[part]);
  }
  return text;
}

}  // namespace ply::web
