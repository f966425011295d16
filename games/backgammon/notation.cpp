#include "notation.hpp"

#include <functional>

#include <plyboard/base/text.hpp>

namespace backgammon {

namespace {

std::optional<int> read_point(std::string_view text) {
  if (text.ends_with('*')) text.remove_suffix(1);
  if (text == "bar" || text == "b") return bar;
  if (text == "off" || text == "o") return off;
  const auto number = ply::parse_integer(text);
  if (!number || *number < off || *number > bar) return std::nullopt;
  return static_cast<int>(*number);
}

/// Removes a count such as `(2)` from the end.
int take_count(std::string_view& word) {
  const std::size_t open = word.rfind('(');
  if (open == std::string_view::npos || word.size() != open + 3 || word.back() != ')') return 1;
  const int count = word[open + 1] - '0';
  if (count < 1 || count > most_steps) return 1;
  word = word.substr(0, open);
  return count;
}

bool add_steps(std::string_view word, std::vector<Step>& steps) {
  const int count = take_count(word);
  const auto names = ply::split(word, '/');
  for (std::size_t index = 1; index < names.size(); ++index) {
    const std::optional<int> from = read_point(names[index - 1]);
    const std::optional<int> to = read_point(names[index]);
    if (!from || !to) return false;
    steps.insert(steps.end(), count, {*from, *to});
  }
  return names.size() > 1;
}

/// The way of one chequer.
struct Journey {
  int from;
  int to;
  Points hits = 0;

  std::string text() const {
    std::string all = point_name(from);
    for (Points stops = hits | bit(to); stops != 0;) {
      const int point = take_highest(stops);
      all += '/' + point_name(point) + (contains(hits, point) ? "*" : "");
    }
    return all;
  }
};

std::vector<Journey> journeys_of(Board board, Move play) {
  std::vector<Journey> journeys;
  for_each_step(play, [&](Step step) {
    auto goes_on = std::ranges::find(journeys, step.from, &Journey::to);
    if (goes_on == journeys.end()) goes_on = journeys.insert(goes_on, {step.from, step.to});
    goes_on->to = step.to;
    if (contains(board.opposing.blots(), opposite(step.to))) goes_on->hits |= bit(step.to);
    board.make(step);
  });
  std::ranges::stable_sort(journeys, std::greater{},
                           [](const Journey& one) { return std::pair(one.from, one.to); });
  return journeys;
}

constexpr std::array<std::pair<std::string_view, Move>, 13> unusual_words{
    {{"roll", no_double},
     {"double", offer_double},
     {"take", take},
     {"drop", drop},
     {"next-game", next_game},
     {"no double", no_double},
     {"doubles", offer_double},
     {"redouble", offer_double},
     {"takes", take},
     {"accept", take},
     {"drops", drop},
     {"pass", drop},
     {"reject", drop}}};

}  // namespace

std::string side_name(Side side) { return side == white ? "White" : "Black"; }

std::string write_unusual(Move move) {
  if (const std::optional<Concession> given = Concession::of(move)) {
    constexpr std::array grades{"", "-gammon", "-backgammon"};
    return ply::lower_case(side_name(given->loser)) + "-resigns" + grades.at(given->grade - 1);
  }
  return std::string(
      std::ranges::find(unusual_words, move, &std::pair<std::string_view, Move>::second)->first);
}

std::optional<Move> read_unusual(std::string_view text) {
  const std::string word = ply::lower_case(text.substr(0, text.find_last_not_of("!?") + 1));
  for (const auto& [known, move] : unusual_words) {
    if (word == known) return move;
  }
  for (std::uint8_t grade = 1; grade <= 3 && word.find("resigns") != word.npos; ++grade) {
    for (const Side loser : ply::both_sides) {
      if (const Move move = Concession{loser, grade}.move(); word == write_unusual(move))
        return move;
    }
  }
  return std::nullopt;
}

std::string point_name(int point) {
  return point == bar ? "bar" : point == off ? "off" : std::to_string(point);
}

std::string play_token(Move play) {
  std::string text;
  for_each_step(play, [&](Step step) {
    if (!text.empty()) text += ',';
    text += point_name(step.from) + '/' + point_name(step.to);
  });
  return play == pass ? "pass" : text;
}

std::string write_play(const Board& board, Move play) {
  const std::vector<Journey> journeys = journeys_of(board, play);
  std::string text;
  for (auto first = journeys.begin(); first != journeys.end();) {
    // Only the first chequer to reach a point can hit there.
    const auto end = std::find_if(first + 1, journeys.end(), [first](const Journey& next) {
      return next.from != first->from || next.to != first->to ||
             (first->hits & ~bit(first->to)) != 0;
    });
    text += (text.empty() ? "" : " ") + first->text();
    if (end - first > 1) text += '(' + std::to_string(end - first) + ')';
    first = end;
  }
  return play == pass ? "pass" : text;
}

std::optional<std::vector<Step>> read_steps(std::string_view text) {
  std::string plain = ply::lower_case(text.substr(0, text.find_last_not_of("!?") + 1));
  std::vector<Step> steps;
  if (plain == "pass") return steps;
  std::ranges::replace(plain, ',', ' ');
  std::ranges::replace(plain, '-', '/');
  for (const std::string_view word : ply::words(plain)) {
    if (!add_steps(word, steps)) return std::nullopt;
  }
  if (steps.empty()) return std::nullopt;
  return steps;
}

}  // namespace backgammon
