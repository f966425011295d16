#include "game/weights_file.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>
#include <plyboard/detail/evaluation.hpp>

#include "base/phrases.hpp"

namespace ply {

namespace {

constexpr std::string_view weights_key = WeightsLines::weights_key;
constexpr int weights_version = 1;
constexpr int largest_weight = 20'000;

Weight read_weight(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto number = [&](std::string_view part) {
    const std::optional<std::int64_t> value = parse_integer(part);
    if (!value || *value < -largest_weight || *value > largest_weight)
      throw InputError(
          fmt::format("a weight is MIDDLE/END, each a whole number within {} of zero, not {}",
                      largest_weight, quote(text)));
    return static_cast<int>(*value);
  };
  const int middle = number(text.substr(0, slash));
  return {middle, slash == std::string_view::npos ? middle : number(text.substr(slash + 1))};
}

class WeightsReader {
 public:
  WeightsReader(const std::string& game, const Terms& terms)
      : game_(game), terms_(terms), weights_(untrained_weights(terms)) {}

  Weights read(WeightsLines lines) {
    for (; !lines.at_end(); lines.advance()) {
      try {
        read_line(lines.line());
      } catch (const InputError& error) {
        lines.refuse(error.what());
      }
    }
    if (!seen_.contains("game") || !ended_)
      throw InputError(lines.name(),
                       "the file is cut off: it needs 'game:', and 'end' on its last line");
    return std::move(weights_);
  }

 private:
  void read_line(std::string_view line) {
    const std::size_t colon = line.find(':');
    constexpr std::size_t longest_key = 1000;
    const std::string key = lower_case(trim(line.substr(0, std::min(colon, longest_key))));
    if (seen_.empty() && key != weights_key)
      throw InputError(
          fmt::format("a file of weights starts with '{}: {}'", weights_key, weights_version));
    if (ended_) throw InputError("nothing may follow 'end'");
    ended_ = key == "end";
    if (ended_ || colon != std::string_view::npos) {
      if (!unread_.empty())
        throw InputError(fmt::format("the term {} above lacks {}", quote(term_),
                                     counted(std::ssize(unread_), "weight")));
      if (!seen_.insert(key).second) throw InputError("repeated term " + quote(key));
      line = ended_ ? "" : begin_entry(key, trim(line.substr(colon + 1)));
    }
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      if (unread_.empty()) throw InputError("this is one weight more than its term has");
      unread_.front() = read_weight(word);
      unread_ = unread_.subspan(1);
    }
  }

  /// Returns the weights on the same line.
  std::string_view begin_entry(const std::string& key, std::string_view value) {
    if (key == weights_key && parse_integer(value) != weights_version)
      throw InputError(fmt::format("the weights have format {}, and this Plyboard reads up to {}",
                                   quote(value), weights_version));
    if (key == "game" && lower_case(value) != game_)
      throw InputError(fmt::format("these are weights for {}, not {}", quote(value), game_));
    if (key == weights_key || key == "game") return "";
    std::size_t first = 0;
    std::vector<std::string> known;
    for (const Term& term : terms_) {
      if (term.name == key) {
        term_ = key;
        unread_ = std::span(weights_).subspan(first, term.untrained.size());
        return value;
      }
      first += term.untrained.size();
      known.push_back(term.name);
    }
    if (known.empty()) throw InputError(game_ + " declares no terms, so it has no " + quote(key));
    throw InputError(unknown_name("term", key, known));
  }

  const std::string& game_;
  const Terms& terms_;
  Weights weights_;
  std::set<std::string> seen_;
  std::string term_;
  std::span<Weight> unread_;  // of that term
  bool ended_ = false;
};

}  // namespace

Weights detail::built_in_weights(const GameInfo& game, const Terms& terms) {
  if (game.weights.empty()) return untrained_weights(terms);
  return WeightsReader(game.name, terms)
      .read(WeightsLines({"the default weights", std::string(game.weights)}));
}

Weights untrained_weights(const Terms& terms) {
  Weights all;
  for (const Term& term : terms)
    all.insert(all.end(), term.untrained.begin(), term.untrained.end());
  return all;
}

Weights read_weights(WeightsLines lines, const Game& game) {
  return WeightsReader(game.info().name, game.terms()).read(std::move(lines));
}

Weights read_weights(LineReader text, const Game& game) {
  return read_weights(WeightsLines(std::move(text)), game);
}

std::string write_weights(const Weights& weights, const Game& game) {
  constexpr std::size_t to_a_line = 8;
  std::string text =
      fmt::format("{}: {}\ngame: {}\n", weights_key, weights_version, game.info().name);
  auto next = weights.begin();
  for (const Term& term : game.terms()) {
    text += term.name + ':';
    for (std::size_t i = 0; i < term.untrained.size(); ++i, ++next) {
      const auto bounded = [](int value) {
        return std::clamp(value, -largest_weight, largest_weight);
      };
      text += fmt::format("{} {}/{}",
                          term.untrained.size() > to_a_line && i % to_a_line == 0 ? "\n " : "",
                          bounded(next->middle()), bounded(next->end()));
    }
    text += '\n';
  }
  return text + "end\n";
}

}  // namespace ply
