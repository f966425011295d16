#include "ggf.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <istream>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "board_text.hpp"

namespace othello {

namespace {

// The server's archives put the number of games in a match before its first.
bool starts_ggf(std::string_view line, std::string_view /*title*/) {
  line.remove_prefix(std::min(line.find_first_not_of("0123456789 "), line.size()));
  if (!line.starts_with("(;")) return false;
  const std::string text = ply::lower_case(line.substr(0, line.find(";)")));
  return text.find("gm[othello]") != std::string::npos ||
         text.find("gm[reversi]") != std::string::npos;
}

ply::KeyValues read_properties(std::istream& text) {
  ply::KeyValues properties;
  std::string name;
  std::getline(text, name, ';');
  name.clear();
  for (char next = 0; text >> next;) {
    if (next == '[') {
      std::getline(text, properties.emplace_back(std::exchange(name, {}), "").second, ']');
    } else if (next == ')') {
      return properties;
    } else if (next != ';') {
      name += static_cast<char>(std::toupper(static_cast<unsigned char>(next)));
    }
  }
  throw ply::InputError("the game is cut off: GGF ends one with ';)'");
}

// A move may be followed by an evaluation and a time: `d6/0.50/1.2`.
void read_move(std::string_view value, ply::RecordDraft& game) {
  const std::vector<std::string_view> parts = ply::split(value, '/');
  game.add_move(parts.front());
  std::string comment;
  if (parts.size() > 1 && !parts[1].empty()) comment = fmt::format("evaluation {} ", parts[1]);
  if (parts.size() > 2 && !parts[2].empty()) comment += fmt::format("{}s", parts[2]);
  if (!comment.empty()) game.add_comment(comment);
}

// Black's lead, and then `:r` for a resignation, `:t` for a loss on time or `:s` for an agreement.
void read_result(std::string_view value, ply::RecordDraft& game) {
  const std::string_view number = value.substr(value.starts_with('+') ? 1 : 0);
  double lead = 0;
  const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), lead);
  const std::string_view flag(end, number.data() + number.size());
  if (error != std::errc{} || flag == ":l") {  // adjourned
    if (value != "?" && !value.empty()) game.set_tag("GGF_RE", value);
    return;
  }
  game.set_tag("Result", lead > 0 ? "1-0" : lead < 0 ? "0-1" : "1/2-1/2");
  game.set_tag("Margin", value);
  if (flag == ":t") game.set_tag("Termination", "time forfeit");
}

void read_board(std::string_view value, ply::RecordDraft& game) {
  const std::optional<std::string> position = convert_board(value);
  if (!position)
    throw ply::InputError("the board must have 8 by 8 squares and a mover, not " +
                          ply::quote(value));
  if (*position != start_text) game.set_tag("FEN", *position);
}

// `2003.12.15_12:33:18.MST` or `2013-12-23 16:43:43 GMT`.
void read_date(std::string_view value, ply::RecordDraft& game) {
  const std::size_t end = std::min(value.find_first_of("_ "), value.size());
  std::string day(value.substr(0, end));
  std::ranges::replace(day, '-', '.');
  const std::vector<std::string_view> parts = ply::split(day, '.');
  if (parts.size() != 3) return game.set_tag("GGF_DT", value);
  game.set_tag("Date", fmt::format("{}.{:0>2}.{:0>2}", parts[0], parts[1], parts[2]));
  if (end < value.size()) game.set_tag("Time", value.substr(end + 1));
}

void read_property(const std::string& name, std::string_view value, ply::RecordDraft& game) {
  static constexpr auto tags =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"PB", "Black"},
                                                                    {"PW", "White"},
                                                                    {"PC", "Site"},
                                                                    {"RB", "BlackRating"},
                                                                    {"RW", "WhiteRating"}});
  if (name == "GM") return;
  if (name == "B" || name == "W") return read_move(value, game);
  if (name == "C" || name == "CO") return game.add_comment(value);
  if (name == "RE") return read_result(value, game);
  if (name == "BO") return read_board(value, game);
  if (name == "DT") return read_date(value, game);
  if (name == "TY" && value.find_first_of("aA") != std::string_view::npos)
    throw ply::InputError(fmt::format("the type {} is anti-Othello, in which the fewest discs win",
                                      ply::quote(value)));
  const auto* known = std::ranges::find(tags, name, &decltype(tags)::value_type::first);
  game.set_tag(known != tags.end() ? std::string(known->second) : "GGF_" + name, value);
}

void read_ggf(std::istream& text, ply::RecordDraft& game) {
  for (const auto& [name, value] : read_properties(text))
    read_property(name, ply::trim(value), game);
}

}  // namespace

ply::RecordSyntax ggf_syntax() { return {.name = "GGF", .starts = starts_ggf, .read = read_ggf}; }

}  // namespace othello
