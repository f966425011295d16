// What `plyboard` asks when it is given no command.

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "cli/command.hpp"
#include "config/players.hpp"
#include "terminal/line_input.hpp"
#include "terminal/text_table.hpp"

namespace ply::cli {

namespace {

/// Asks until `accept` throws no InputError. An empty answer is `fallback`.
std::optional<std::string> ask(terminal::LineInput& input, terminal::Output& out, Prompt prompt,
                               const std::string& fallback,
                               const std::function<std::string(const std::string&)>& accept) {
  prompt.text = fmt::format("{} [{}]: ", prompt.text, fallback);
  while (const std::optional<std::string> line = input.read(prompt)) {
    if (lower_case(trim(*line)) == "quit") break;
    try {
      return accept(trim(*line).empty() ? fallback : std::string(trim(*line)));
    } catch (const InputError& error) {
      out.print(error.what() + std::string("\n"));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<KeyValues> ask_what_to_play(const Registry& registry, terminal::Output& out,
                                          const std::stop_token& stop) {
  if (registry.games().empty())
    throw InputError("no game is loaded; name a folder of plugins with --plugins");
  std::vector<std::string> games;
  terminal::Rows rows;
  for (const auto& [name, game] : registry.games()) {
    games.push_back(name);
    rows.push_back({std::to_string(games.size()), name, game->info().help});
  }
  out.print("Plyboard\n\n" + terminal::align_columns(rows, "rl", "  ") + '\n');

  const std::unique_ptr<terminal::LineInput> input = terminal::LineInput::open(out);
  const std::string usual =
      registry.games().contains(PLYBOARD_DEFAULT_GAME) ? PLYBOARD_DEFAULT_GAME : games.front();
  const auto game =
      ask(*input, out, {"Which game?", games, {}, stop}, usual, [&](const std::string& answer) {
        const std::int64_t number = parse_integer(answer).value_or(0);
        return number >= 1 && number <= std::ssize(games) ? games[number - 1]
                                                          : registry.game(answer).info().name;
      });
  if (!game) return std::nullopt;

  out.print("\nU is you. C0 to C10 is the computer, from weakest to strongest.\n");
  std::vector<std::string> types;
  for (const auto& [name, type] : registry.players()) types.push_back(name);
  KeyValues answers{{"game", *game}};
  for (const Side side : both_sides) {
    const Prompt prompt{fmt::format("Who plays {}?", registry.game(*game).info().sides[side].name),
                        types,
                        {},
                        stop};
    const auto player =
        ask(*input, out, prompt, side == Side::first ? "U" : "C2", [&](const std::string& answer) {
          read_player(Setting::scalar("", answer), registry, {});
          return answer;
        });
    if (!player) return std::nullopt;
    answers.emplace_back(side == Side::first ? "first" : "second", *player);
  }
  out.print("\n");
  return answers;
}

}  // namespace ply::cli
