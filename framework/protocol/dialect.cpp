#include "protocol/dialect.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/phrases.hpp"

namespace ply::protocol {

namespace {

struct NamedProtocol {
  Protocol protocol;
  std::string_view name;
};

constexpr std::array named_protocols{
    NamedProtocol{Protocol::uci, "uci"}, NamedProtocol{Protocol::ugi, "ugi"},
    NamedProtocol{Protocol::xboard, "xboard"}, NamedProtocol{Protocol::gtp, "gtp"},
    NamedProtocol{Protocol::usi, "usi"}};

/// Moves each column letter from `first` on by `step` places. A column is a letter before a digit.
std::string with_columns_shifted(std::string text, char first, int step) {
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] >= first && text[at] <= 'z' && text[at + 1] >= '0' && text[at + 1] <= '9')
      text[at] = static_cast<char>(text[at] + step);
  }
  return text;
}

}  // namespace

std::string_view name_of(Protocol protocol) {
  return std::ranges::find(named_protocols, protocol, &NamedProtocol::protocol)->name;
}

std::optional<Protocol> protocol_named(std::string_view name) {
  const auto* found = std::ranges::find(named_protocols, name, &NamedProtocol::name);
  return found != named_protocols.end() ? std::optional(found->protocol) : std::nullopt;
}

std::vector<std::string> protocol_names() {
  std::vector<std::string> names;
  names.reserve(named_protocols.size());
  for (const NamedProtocol& known : named_protocols) names.emplace_back(known.name);
  return names;
}

std::optional<Dialect> Dialect::find(const Game& game, Protocol protocol) {
  if (const auto* own = game.ability<ability::Protocols>()) {
    const auto found = std::ranges::find(own->dialects(), protocol, &ProtocolDialect::protocol);
    if (found != own->dialects().end()) return Dialect(game, *found);
  }
  const bool is_plain = protocol == Protocol::uci || protocol == Protocol::ugi ||
                        protocol == game.info().engines.protocol;
  return is_plain ? std::optional(Dialect(game, {.protocol = protocol})) : std::nullopt;
}

Dialect Dialect::of(const Game& game, Protocol protocol) {
  if (std::optional<Dialect> found = find(game, protocol)) return *std::move(found);
  std::vector<std::string> others;
  for (const NamedProtocol& known : named_protocols) {
    if (find(game, known.protocol)) others.emplace_back(known.name);
  }
  throw InputError(fmt::format("{} cannot be played over {}; use {}", game.info().name,
                               name_of(protocol), one_of(others)));
}

std::string Dialect::write_move(const State& state, Move move) const {
  if (declared_.write_move != nullptr) return declared_.write_move(state, move);
  std::string token = state.token(move);
  for (const auto& [own, word] : declared_.named_moves) {
    if (token == own) return word;
  }
  return declared_.skips_column_i ? write_cell(token) : token;
}

std::optional<Move> Dialect::read_move(const State& state, std::string_view text) const {
  if (declared_.read_move != nullptr) return declared_.read_move(state, text);
  for (const auto& [own, word] : declared_.named_moves) {
    if (lower_case(text) == lower_case(word)) text = own;
  }
  std::string shifted;
  if (declared_.skips_column_i) {
    const std::string lower = lower_case(text);
    shifted = with_columns_shifted(lower, 'j', -1);
    if (write_cell(shifted) != lower) return std::nullopt;  // it names the column that is skipped
    text = shifted;
  }
  const std::vector<Move> matches = state.read_move(text).matches;
  return matches.size() == 1 ? std::optional(matches.front()) : std::nullopt;
}

std::string Dialect::write_cell(std::string_view name) const {
  return with_columns_shifted(std::string(name), 'i', declared_.skips_column_i ? 1 : 0);
}

std::optional<Move> Dialect::omitted_pass(const State& state) const {
  if (!declared_.omits_forced_passes) return std::nullopt;
  const MoveSpan moves = state.moves();
  if (moves.size() != 1 || state.token(moves.front()) != "pass") return std::nullopt;
  return moves.front();
}

std::string Dialect::write_position(const State& state) const {
  return declared_.write_position != nullptr ? declared_.write_position(state)
                                             : state.standard_text();
}

std::string Dialect::read_position(std::string_view text) const {
  return declared_.read_position != nullptr ? declared_.read_position(text) : std::string(text);
}

std::string Dialect::variant(const Options& options) const {
  for (const auto& [value, name] : declared_.other_variants) {
    if (options.has("variant") && options.text("variant") == value) return name;
  }
  return declared_.variant;
}

KeyValues Dialect::variants() const {
  KeyValues all{{declared_.variant, ""}};
  for (const auto& [value, name] : declared_.other_variants) all.emplace_back(name, value);
  return all;
}

int Dialect::board_size(const State& state) {
  std::set<double> rows;
  for (const Cell& cell : state.view().cells) {
    if (!cell.name.empty() && cell.shape != Shape::tray) rows.insert(cell.y);
  }
  return static_cast<int>(rows.size());
}

std::string_view Dialect::colour_of(Side side) const {
  const bool first_is_black = game_->sides.second.tone == Tone::light;
  return (side == Side::first) == first_is_black ? "black" : "white";
}

std::optional<Side> Dialect::side_of(std::string_view colour) const {
  const std::string wanted = lower_case(colour);
  for (const Side side : both_sides) {
    if (wanted == colour_of(side) || wanted == colour_of(side).substr(0, 1)) return side;
  }
  return std::nullopt;
}

const OptionSpec* Dialect::option_named(std::string_view name) const {
  const auto found = std::ranges::find(game_->options, name, &OptionSpec::name);
  return found != game_->options.end() ? &*found : nullptr;
}

}  // namespace ply::protocol
