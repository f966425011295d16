#include "web/opponent.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "config/players.hpp"

namespace ply::web {

namespace {

std::string with_key(std::string spec, std::string_view key, std::string_view value) {
  spec.append(spec.find(':') == std::string::npos ? ":" : ",").append(key).append("=");
  for (const char letter : value) spec += letter == ',' ? "\\," : std::string(1, letter);
  return spec;
}

std::string default_name(const Setting& player) {
  for (const char* key : {"command", "weights", "book"}) {
    if (const Setting* file = player.find(key)) return std::filesystem::path(file->text).filename();
  }
  return player.find("type")->text;
}

}  // namespace

Opponent Opponent::from_flag(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == text.npos || text.find(':') < equals)
    throw InputError("it must read GAME=PLAYER, such as chess=engine:command=stockfish");
  Opponent opponent{.game = lower_case(trim(text.substr(0, equals))),
                    .spec = std::string(trim(text.substr(equals + 1)))};
  const Setting player = parse_player_spec(opponent.spec);
  const Setting* name = player.find("name");
  opponent.name = trim(printable(name != nullptr ? name->text : default_name(player)));
  if (name == nullptr) opponent.spec = with_key(opponent.spec, "name", opponent.name);
  opponent.takes_level =
      lower_case(player.find("type")->text) == "computer" && player.find("level") == nullptr;
  return opponent;
}

Opponent Opponent::with_weights(std::string game, std::string name, std::string_view weights) {
  std::string spec = with_key(with_key("computer", "weights", weights), "name", name);
  return {std::move(game), std::move(name), std::move(spec), true};
}

std::string Opponent::spec_at(int level) const {
  return takes_level ? with_key(spec, "level", std::to_string(level)) : spec;
}

const Opponent& opponent_named(const std::vector<Opponent>& opponents, std::string_view name) {
  const auto found = std::ranges::find(opponents, name, &Opponent::name);
  if (found != opponents.end()) return *found;
  throw InputError(fmt::format(
      "this server offers no opponent {} for this game; its owner lists them with --opponent",
      quote(name)));
}

}  // namespace ply::web
