#include "terminal/live_game.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "play/game_log.hpp"
#include "play/game_loop.hpp"
#include "terminal/terminal_console.hpp"

namespace ply::terminal {

namespace {

std::string for_shell(const std::string& word) {
  if (word.find_first_of(" \t'\"\\$`&|;<>()*?[]#~!{}") == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// If that fails, a file in the temporary folder keeps the moves.
void save_at_end(GameSaver& saver, const GameInfo& game, bool finished) {
  Output messages(stderr);
  const auto announce = [&](const std::filesystem::path& path) {
    const std::string name = printable(path.string());
    messages.print(finished ? fmt::format("Saved to {}\n", name)
                            : fmt::format("Saved to {}; go on with: plyboard play --resume {}\n",
                                          name, for_shell(name)));
  };
  try {
    announce(saver.save());
  } catch (const InputError& error) {
    const std::string rescue =
        fmt::format("plyboard-{}-{}.{}", game.name, ::getpid(), game.records.extension);
    announce(saver.save((std::filesystem::temp_directory_path() / rescue).string()));
    throw std::runtime_error(error.what());
  }
}

}  // namespace

GameResult play_live(LiveGame& game, Output* out, const Searchers& searchers, Logger& log,
                     const std::stop_token& stop) {
  const GameInfo& info = game.setup.info();
  const bool has_person = game.players.first.type->person || game.players.second.type->person;
  Output beside_results(stderr);
  const OpeningNamer openings(game.setup, game.players);
  Screen screen(out != nullptr ? *out : beside_results, openings);
  Recorder recorder(std::move(game.record), &openings);
  GameSaver saver(recorder, *game.setup.game, std::move(game.file), log);
  GameLog game_log(log, info.name);
  TerminalConsole console(out != nullptr ? *out : beside_results, info, screen, recorder, saver);
  if (has_person) console.hide_typing();

  LoopSetup loop{
      .observers = {&recorder, &saver, &game_log}, .dice_seed = mix(game.seed), .stop = stop};
  if (has_person) loop.actions = &console.actions();
  if (out != nullptr || has_person) loop.observers.push_back(&screen);
  PerSide<std::optional<ChangeablePlayer>> players;
  for (const Side side : both_sides) {
    const bool against_person = game.players[opponent(side)].type->person;
    console.seat(side, players[side].emplace(game.players[side], Context{*game.setup.game,
                                                                         game.setup.options,
                                                                         searchers,
                                                                         log,
                                                                         {},
                                                                         &console,
                                                                         against_person}));
    loop.seats[side] =
        game.players[side].seat(*players[side], mix(game.seed, static_cast<std::uint64_t>(side)));
    if (game.clocks[side]) loop.seats[side].clock = game.clocks[side];
  }

  const std::size_t plies_before = game.state->history().size();
  const auto has_new_moves = [&] { return game.state->history().size() != plies_before; };
  GameResult result;
  try {
    result = GameLoop(*game.state, std::move(loop)).run();
  } catch (...) {
    if (has_new_moves() && (saver.has_file() || has_person)) save_at_end(saver, info, false);
    throw;
  }
  if (saver.has_file() || (stop.stop_requested() && has_new_moves()))
    save_at_end(saver, info, result.finished());
  if (const OpeningName* name = openings.opening_of(*game.state)) game.opening = *name;
  return result;
}

}  // namespace ply::terminal
