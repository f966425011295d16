#include <plyboard/game/state.hpp>

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/rules_state.hpp>

#include "base/phrases.hpp"
#include "base/unicode.hpp"

namespace ply {

namespace {

constexpr std::size_t most_suggestions = 6;

/// What is left of a move without case, spacing and annotation marks.
std::string essentials(std::string_view spelling) {
  const std::size_t last = spelling.find_last_not_of("+#!?");
  std::string plain;
  for (const std::string_view word : words(spelling.substr(0, last + 1))) {
    if (!plain.empty() && plain.back() != ',') plain += ',';
    plain += lower_case(word);
  }
  return plain;
}

std::vector<Move> nearest_moves(const State& state, std::string_view text) {
  std::vector<Move> nearest;
  int least = 3;
  for (const Move move : state.moves()) {
    const int distance = std::min(edit_distance(text, essentials(state.notate(move))),
                                  edit_distance(text, state.token(move)));
    if (distance < least) least = distance, nearest.clear();
    if (distance == least && distance < static_cast<int>(text.size())) nearest.push_back(move);
  }
  return nearest;
}

/// The moves whose notation starts with `text`, where that stops at the end of a cell's name.
std::vector<Move> completions(const State& state, std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const std::string start = detail::bare_spelling(detail::plain_move_text(text));
  std::vector<Move> found;
  if (start.empty() || !is_digit(start.back())) return found;
  for (const Move move : state.moves()) {
    const std::string notation = state.notate(move);
    for (std::size_t end = 1; end < notation.size(); ++end) {
      if (is_digit(notation[end - 1]) && !is_digit(notation[end]) &&
          detail::bare_spelling(notation.substr(0, end)) == start)
        found.push_back(move);
    }
  }
  return found;
}

std::string list_moves(const State& state, MoveSpan moves, std::size_t most) {
  std::vector<std::string> names;
  for (const Move move : moves.first(std::min(moves.size(), most)))
    names.push_back(state.notate(move));
  return one_of(names);
}

/// For a game that gives no reasons of its own, what the board shows.
std::string evident_reason(const State& state, std::string_view text) {
  if (const auto* superko = state.ability<ability::Superko>();
      superko != nullptr && !superko->without_history(state)->read_move(text).matches.empty())
    return "it would repeat an earlier position";
  const std::string name = essentials(text);
  for (const Cell& cell : state.view().cells) {
    if (cell.name.empty() || lower_case(cell.name) != name) continue;
    const bool taken = cell.piece && cell.count == 1 && cell.shape != Shape::tray;
    return taken ? cell.name + " is occupied" : "the rules allow no move there now";
  }
  return "";
}

std::string suggestions(const State& state, std::string_view text, std::vector<Move> near) {
  if (near.empty()) near = nearest_moves(state, text);
  if (!near.empty())
    return fmt::format("did you mean {}?", list_moves(state, near, most_suggestions));
  const bool all = state.moves().size() <= most_suggestions + 3;
  return fmt::format("play {}{}", all ? "" : "a move such as ",
                     list_moves(state, state.moves(), all ? SIZE_MAX : most_suggestions));
}

std::optional<Move> start_of_next_game(const State& state, std::string_view text) {
  if (!is_between_games(state)) return std::nullopt;
  const Move next = state.ability<ability::Matches>()->next_game();
  if (state.read_move(text).matches == std::vector{next}) return next;
  throw InputError(fmt::format("{} cannot be played: the game is over; {} starts the next",
                               quote(text), quote(state.token(next))));
}

}  // namespace

std::string detail::plain_move_text(std::string_view text) {
  return is_ascii(text) ? std::string(trim(text)) : std::string(trim(plain_punctuation(text)));
}

std::string_view detail::without_move_number(std::string_view text) {
  const std::size_t dot = text.find_first_not_of("0123456789");
  const std::size_t rest = text.find_first_not_of(". ", dot);
  if (rest == std::string_view::npos || text[dot] != '.') return text;
  const std::size_t next = text.find_first_not_of("0123456789", rest);
  return next != std::string_view::npos && text[next] == '.' ? text : text.substr(rest);
}

MoveReading detail::match_spelling(const State& state, std::string_view text) {
  const std::string wanted = essentials(text);
  MoveReading reading;
  for (const Move move : state.moves()) {
    const std::string notation = state.notate(move);
    const std::string token = state.token(move);
    if (notation == text || token == text) return {{move}};
    if (essentials(notation) == wanted || essentials(token) == wanted)
      reading.matches.push_back(move);
  }
  return reading;
}

std::string detail::bare_spelling(std::string_view text) {
  std::string bare;
  const std::string lower = lower_case(text);
  const auto is_letter = [&](std::size_t at) {
    return at < lower.size() && lower[at] >= 'a' && lower[at] <= 'z';
  };
  for (std::size_t at = 0; at < lower.size(); ++at) {
    const bool marks_capture = lower[at] == 'x' && is_letter(at + 1);
    if (!marks_capture && std::ispunct(static_cast<unsigned char>(lower[at])) == 0 &&
        lower[at] != ' ')
      bare += lower[at];
  }
  return bare;
}

void detail::prefer_exact_spelling(const State& state, std::string_view text,
                                   std::vector<Move>& moves) {
  const auto is_exact = [&](Move move) {
    return state.notate(move) == text || state.token(move) == text;
  };
  if (moves.size() > 1 && std::ranges::any_of(moves, is_exact))
    std::erase_if(moves, std::not_fn(is_exact));
}

const void* State::find_ability(std::string_view name) const { return game().find_ability(name); }

Move State::parse_move(std::string_view text) const {
  if (moves().empty()) {
    if (const std::optional<Move> next = start_of_next_game(*this, text)) return *next;
    throw InputError(fmt::format("{} cannot be played: the game is over", quote(text)));
  }
  MoveReading reading = read_move(text);
  if (reading.matches.size() == 1) return reading.matches.front();
  if (!reading.matches.empty()) {
    throw InputError(fmt::format("{} is ambiguous: did you mean {}?", quote(text),
                                 list_moves(*this, reading.matches, 2 * most_suggestions)));
  }
  if (const std::vector<Move> whole = completions(*this, text);
      !whole.empty() && reading.why.empty()) {
    const std::size_t more = whole.size() - std::min(whole.size(), 2 * most_suggestions);
    throw InputError(fmt::format("{} is not a legal move: it is not complete; did you mean {}{}?",
                                 quote(text), list_moves(*this, whole, 2 * most_suggestions),
                                 more > 0 ? fmt::format(" (or {} more)", more) : ""));
  }
  if (reading.why.empty()) reading.why = evident_reason(*this, text);
  throw InputError(fmt::format("{} is not a legal move{}{}; {}", quote(text),
                               reading.why.empty() ? "" : ": ", reading.why,
                               suggestions(*this, trim(text), reading.near)));
}

Move State::random_move(Random& random) const {
  const MoveSpan legal = moves();
  if (!chance_to_move()) return legal[random.below(legal.size())];
  std::int64_t total = 0;
  for (const Move move : legal) total += chance_weight(move);
  auto drawn = static_cast<std::int64_t>(random.below(total));
  for (const Move move : legal) {
    drawn -= chance_weight(move);
    if (drawn < 0) return move;
  }
  return legal.back();
}

}  // namespace ply
