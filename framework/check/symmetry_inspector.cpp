#include "check/symmetry_inspector.hpp"

#include <algorithm>
#include <bit>

#include <plyboard/abilities/images.hpp>
#include <plyboard/base/text.hpp>

#include "check/image_builder.hpp"

namespace ply {

namespace {

std::vector<int> first_path_of(const State& state, Move move) {
  const Paths paths = state.chance_to_move() ? Paths{} : state.paths(move);
  return paths.empty() ? std::vector<int>{} : paths.front().cells;
}

std::unique_ptr<State> before_the_last_move(const State& state) {
  std::unique_ptr<State> before = state.clone();
  before->pop();
  return before;
}

/// Those of `image` whose paths are the last move's, moved by `of_cells`.
std::vector<Move> moves_along_the_image(const State& after, const Symmetry& of_cells,
                                        const State& image) {
  std::vector<int> cells = first_path_of(*before_the_last_move(after), after.history().back());
  for (int& cell : cells) cell = cell >= 0 && cell < std::ssize(of_cells) ? of_cells[cell] : -1;
  std::vector<Move> moves;
  for (const Move move : image.moves()) {
    if (first_path_of(image, move) == cells) moves.push_back(move);
  }
  return moves;
}

}  // namespace

void SymmetryInspector::follow(const State& state) {
  for (Image& image : images_) {
    if (state.history().empty()) {
      image.state = image.start->clone();
      image.lacks_the_move = false;
    } else if (image.state && !image.lacks_the_move) {
      play_image(state, image);
    }
  }
}

MaybeMistake SymmetryInspector::inspect(const State& state) {
  game_.calling("symmetries() or image(), or the rules on an image of the position");
  if (state.history().empty() && !std::exchange(is_prepared_, true)) {
    if (MaybeMistake found = prepare(state)) return found;
  }
  for (const Image& image : images_) {
    if (MaybeMistake found = image.state ? compare(state, image) : std::nullopt) return found;
  }
  return std::nullopt;
}

MaybeMistake SymmetryInspector::prepare(const State& start) {
  set_ = start.feature_set();
  const auto* own = start.ability<ability::Images>();
  int number = 0;
  for (Symmetry& symmetry : start.symmetries()) {
    std::unique_ptr<State> image = own != nullptr ? game_.in_steps(own->image(start, number))
                                                  : image_of_start(start, symmetry);
    if (image && seen_in(*image) != seen_in(start, &symmetry)) {
      return mistake("symmetry",
                     "image({}) gives {}, which is not what symmetries()[{}] makes of {}", number,
                     game_.describe(*image), number, game_.describe(start));
    }
    if (image) images_.push_back({number, std::move(symmetry), std::move(image)});
    ++number;
  }
  follow(start);
  return std::nullopt;
}

std::unique_ptr<State> SymmetryInspector::image_of_start(const State& start,
                                                         const Symmetry& symmetry) const {
  const std::uint64_t wanted = seen_in(start, &symmetry);
  if (seen_in(start) == wanted) return start.clone();
  for (const Symmetry& of_cells : set_ ? turnings_of(start.view()) : Symmetries{symmetry}) {
    for (const std::string& text : guess_image_texts(start, of_cells)) {
      std::unique_ptr<State> image = game_.try_to_parse(text);
      if (image && seen_in(*image) == wanted) return image;
    }
  }
  return nullptr;
}

void SymmetryInspector::play_image(const State& after, Image& image) const {
  State& state = *image.state;
  const Move original = after.history().back();
  const std::uint64_t wanted = seen_in(after, &image.symmetry);
  std::vector<Move> matches;
  const auto look_among = [&](MoveSpan moves) {
    for (const Move move : moves) {
      state.push(move);
      if (seen_in(state) == wanted) matches.push_back(move);
      state.pop();
    }
    return !matches.empty();
  };
  // A look at every move is slow, so the likely ones come first.
  const auto known = image.known_moves.find(original.bits);
  const bool is_known = known != image.known_moves.end() &&
                        std::ranges::count(state.moves(), known->second) > 0 &&
                        look_among({&known->second, 1});
  if (!is_known && (set_ || !look_among(moves_along_the_image(after, image.symmetry, state))))
    image.lacks_the_move = !look_among(state.moves());
  if (image.lacks_the_move) return;
  // Features need not show the dice, which no symmetry changes.
  if (matches.size() > 1 && state.chance_to_move() && std::ranges::count(matches, original) > 0)
    matches = {original};
  if (matches.size() > 1) return image.state.reset();
  image.known_moves[original.bits] = matches.front();
  state.push(matches.front());
}

MaybeMistake SymmetryInspector::compare(const State& state, const Image& image) const {
  const auto is_false = [&](const State& original, const std::string& difference) {
    return mistake("symmetry",
                   "symmetries()[{}] is false, unless the rules have a slip on one side: it turns "
                   "{} into {}, but {}",
                   image.number, game_.describe(original), game_.describe(*image.state),
                   difference);
  };
  if (image.lacks_the_move) {
    const std::unique_ptr<State> before = before_the_last_move(state);
    return is_false(
        *before, "no move there does the like of " + quote(before->notate(state.history().back())));
  }
  const auto result_of = [this](const State& of) {
    const std::optional<Outcome> end = of.outcome();
    if (!end || !end->winner) return std::string(end ? "is drawn" : "goes on");
    return fmt::format("is won by {}{}", game_.name_of(*end->winner),
                       end->points > 1 ? fmt::format(" for {} points", end->points) : "");
  };
  if (result_of(state) != result_of(*image.state))
    return is_false(state, "one " + result_of(state) + " and the other " + result_of(*image.state));
  if (state.moves().size() == image.state->moves().size()) return std::nullopt;
  return is_false(state, fmt::format("they have {} and {} moves", state.moves().size(),
                                     image.state->moves().size()));
}

std::uint64_t SymmetryInspector::seen_in(const State& state, const Symmetry* symmetry) const {
  const auto moved = [symmetry](std::size_t index) -> std::uint64_t {
    return symmetry != nullptr && index < symmetry->size() ? (*symmetry)[index] : index;
  };
  std::uint64_t digest = static_cast<int>(state.to_move());
  if (!set_) {
    const View view = state.view();
    for (std::size_t cell = 0; cell < view.cells.size(); ++cell)
      digest += mix(moved(cell), content_of(view.cells[cell]));
    for (const int die : view.dice) digest += mix(die);
    return digest;
  }
  std::vector<std::uint64_t> words;
  for (const Side viewer : both_sides) {
    words.assign(Features::words_for(set_->size), 0);
    Features features(words);
    state.features(viewer, features);
    for (std::size_t word = 0; word < words.size(); ++word) {
      for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1)
        digest += mix(2 * moved(64 * word + std::countr_zero(bits)) + static_cast<int>(viewer) + 1);
    }
  }
  return digest;
}

}  // namespace ply
