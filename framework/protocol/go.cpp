#include <algorithm>
#include <array>
#include <charconv>

#include <plyboard/base/text.hpp>

#include "protocol/messages.hpp"

namespace ply::protocol {

namespace {

using std::chrono::milliseconds;

bool is_go_keyword(std::string_view word) {
  static constexpr std::array<std::string_view, 17> keywords{
      "searchmoves", "ponder",   "infinite", "movestogo", "depth",  "nodes",
      "mate",        "movetime", "wtime",    "btime",     "winc",   "binc",
      "p1time",      "p2time",   "p1inc",    "p2inc",     "byoyomi"};
  return std::ranges::find(keywords, word) != keywords.end();
}

void add_field(std::string& out, std::string_view name, std::int64_t value) {
  std::array<char, 24> digits{};
  out.append(" ").append(name).append(" ");
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

}  // namespace

const Vocabulary& Vocabulary::of(Protocol protocol) {
  static constexpr Vocabulary uci{
      "uci", "uciok", "ucinewgame", {"wtime", "btime"}, {"winc", "binc"}};
  static constexpr Vocabulary ugi{
      "ugi", "ugiok", "uginewgame", {"p1time", "p2time"}, {"p1inc", "p2inc"}};
  // In shogi, Black moves first.
  static constexpr Vocabulary usi{
      "usi", "usiok", "usinewgame", {"btime", "wtime"}, {"binc", "winc"}};
  return protocol == Protocol::uci ? uci : protocol == Protocol::usi ? usi : ugi;
}

Go Go::read(Words words, Protocol protocol) {
  const auto number = [words](
                          std::string_view name, std::int64_t least,
                          std::int64_t most = 1'000'000'000'000) -> std::optional<std::int64_t> {
    const auto found = std::ranges::find(words, name);
    if (words.end() - found < 2) return std::nullopt;
    const std::optional<std::int64_t> value = parse_integer(found[1].substr(0, found[1].find('.')));
    return value ? std::optional(std::clamp(*value, least, most)) : std::nullopt;
  };
  constexpr int deepest = 1000;

  Go go{.mate = number("mate", 1, deepest),
        .infinite = std::ranges::count(words, "infinite") > 0,
        .ponder = std::ranges::count(words, "ponder") > 0};
  go.limits.depth = number("depth", 1, deepest);
  go.limits.nodes = number("nodes", 1);
  if (const auto time = number("movetime", 0)) go.limits.movetime = milliseconds(*time);
  if (const auto time = number("byoyomi", 0); time > 0 && protocol == Protocol::usi)
    go.byoyomi = milliseconds(*time);
  for (const Protocol spelling : {protocol, Protocol::ugi}) {
    const Vocabulary& names = Vocabulary::of(spelling);
    for (const Side side : both_sides) {
      if (const auto time = number(names.time[side], 0)) {
        go.clocks[side] = {milliseconds(*time),
                           milliseconds(number(names.increment[side], 0).value_or(0)),
                           static_cast<int>(number("movestogo", 0, deepest).value_or(0))};
      }
    }
  }
  if (const auto list = std::ranges::find(words, "searchmoves"); list != words.end()) {
    go.search_moves =
        std::vector<std::string>(list + 1, std::find_if(list + 1, words.end(), is_go_keyword));
  }
  return go;
}

void Go::write(std::string& out, Protocol protocol, Side mover) const {
  const Vocabulary& names = Vocabulary::of(protocol);
  const auto in_ms = [](Duration time) {
    return std::chrono::duration_cast<milliseconds>(time).count();
  };
  const std::optional<ClockReading>& own = clocks[mover];
  // Many USI engines lack `movetime`, but all know byoyomi: a time for each move, after the
  // clock's.
  const bool as_byoyomi = protocol == Protocol::usi && !own;
  out += ponder ? "go ponder" : "go";
  if (own) {
    // Some engines need both clocks, and take a time of 0 to mean that there is none.
    for (const Side side : both_sides)
      add_field(out, names.time[side],
                std::max<std::int64_t>(in_ms(clocks[side].value_or(*own).remaining), 1));
    for (const Side side : both_sides)
      add_field(out, names.increment[side], in_ms(clocks[side].value_or(*own).increment));
    if (own->moves_to_go > 0) add_field(out, "movestogo", own->moves_to_go);
  }
  if (limits.depth) add_field(out, "depth", *limits.depth);
  if (limits.nodes) add_field(out, "nodes", static_cast<std::int64_t>(*limits.nodes));
  if (limits.movetime)
    add_field(out, as_byoyomi ? "btime 0 wtime 0 byoyomi" : "movetime",
              std::max<std::int64_t>(in_ms(*limits.movetime), 1));
  out += '\n';
}

}  // namespace ply::protocol
