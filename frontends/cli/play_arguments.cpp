#include "cli/play_arguments.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "cli/game_arguments.hpp"
#include "cli/game_file.hpp"
#include "config/config.hpp"
#include "config/yaml.hpp"
#include "match/openings.hpp"
#include "play/recorder.hpp"

namespace ply::cli {

namespace {

/// A record may come from anyone, so it cannot name a program to run or a file to read.
std::optional<Setting> recorded_player(const Record& record, const GameInfo& game, Side side,
                                       const Invocation& call) {
  const Tag* tag = record.find(player_tag(game, side));
  if (tag == nullptr) return std::nullopt;
  Setting player{.children = {Setting::scalar("type", tag->value, record.place(tag->line))},
                 .place = record.place(tag->line)};
  if (const Tag* name = record.find(game.records.player_tags[side]))
    player.set(Setting::scalar("name", name->value));
  try {
    if (harmless_spec(read_player(player, call.registry, {}))) return player;
  } catch (const InputError& error) {
    call.log.info(error.what());
  }
  call.log.warn(
      fmt::format("{}: {} was played by {}; to have that again, name the game and the players on "
                  "the command line",
                  player.place, game.sides[side].name, quote(tag->value)));
  return std::nullopt;
}

void apply_players(Setting& config, const Invocation& call, const Record* resumed) {
  const Setting* listed = config.find("players");
  if (listed != nullptr && (listed->form != Setting::Form::list || listed->children.size() != 2)) {
    throw InputError(listed->place, "'play' needs 'players' to be a list of exactly two");
  }
  Setting players{.key = "players", .form = Setting::Form::list};
  for (const Side side : both_sides) {
    const bool opens = side == Side::first;
    std::optional<Setting> player;
    if (const Setting* named = call.given.find(opens ? "first" : "second")) {
      player = Setting::scalar("", named->text, "player " + quote(named->text));
    } else if (listed != nullptr) {
      player = listed->children[opens ? 0 : 1];
    } else if (resumed != nullptr) {
      player = recorded_player(*resumed, call.registry.game(config.find("game")->as_text()).info(),
                               side, call);
    }
    players.children.push_back(player.value_or(Setting::scalar("", opens ? "U" : "C2")));
  }
  config.set(std::move(players));
}

Setting gather_config(const Invocation& call, const Record* resumed) {
  Setting config = call.options.has("config") ? read_yaml(call.options.text("config")) : Setting{};
  if (config.form != Setting::Form::map) config.expect_keys({}, "config");
  if (resumed != nullptr) {
    if (!call.options.has("game") && config.find("game") == nullptr) {
      GameRecogniser recogniser = recogniser_for(call, "name one after 'play'");
      config.set(Setting::scalar("game", recogniser.recognise(*resumed).info().name));
    }
    const Tag* seed = resumed->find("Seed");
    if (seed != nullptr && config.find("seed") == nullptr)
      config.set(Setting::scalar("seed", seed->value, resumed->place(seed->line)));
  }
  apply_game_arguments(config, call);
  for (const char* key : {"clock", "seed"}) {
    if (const Setting* flag = call.given.find(key)) config.set(*flag);
  }
  apply_players(config, call, resumed);
  return config;
}

void resume(terminal::LiveGame& game, Record record, bool clock_given, Logger& log) {
  Warnings warnings;
  Replay played = replay(record, game.setup, warnings);
  for (const std::string& warning : warnings) log.warn(warning);
  if (record.result != "*")
    throw InputError(record.source,
                     fmt::format("the last game in it is finished ({}), so it cannot be resumed",
                                 record.result));
  reopen(record);
  note_earlier_players(record, game.setup.info(),
                       {game.players.first.name, game.players.second.name});
  complete_tags(record, played.setup);
  if (record.find("Game") == nullptr) record.set(format_tag, std::to_string(format_version));
  // A clock goes on from where it stood, unless another was asked for.
  Clocks recorded;
  try {
    recorded = recorded_clocks(record, game.setup.info());
  } catch (const InputError& error) {
    if (!clock_given) throw InputError(error.what() + std::string("; choose one with --clock"));
  }
  for (const Side side : both_sides) {
    const std::optional<TimeControl>& asked = game.players[side].clock;
    if (recorded[side] && (asked ? asked == recorded[side]->control() : !clock_given))
      game.clocks[side] = recorded[side];
  }
  game.setup = played.setup;
  game.state = std::move(played.state);
  game.record = std::move(record);
}

void play_opening(terminal::LiveGame& game, const Invocation& call) {
  const Openings openings{
      .book = read_opening_file(call.options.text("openings"), game.setup, {}, call.log),
      .shuffled = true};
  game.state = openings.for_round(game.setup, game.seed, 0);
  const std::unique_ptr<State> start = rewound(*game.state);
  game.record = begin_record(game.setup, *start);
  for (const std::string& move : notate_line(*start, game.state->history()))
    game.record.moves.push_back({.text = move});
  Warnings already_given;
  replay(game.record, game.setup, already_given);
}

}  // namespace

terminal::LiveGame live_game_from(const Invocation& call) {
  terminal::LiveGame game;
  std::optional<Record> resumed;
  if (call.options.has("resume")) {
    for (const std::string flag : {"position", "openings"}) {
      if (call.options.has(flag))
        throw InputError("--" + flag +
                         " cannot go with --resume: the record says where its game starts");
    }
    std::tie(game.file, resumed) =
        SavedGame::open_last(call.options.text("resume"), possible_games(call));
    if (!game.file->can_be_rewritten())
      game.file.reset();  // other programs could no longer read it
    if (!game.file && !resumed->flaw && !call.options.has("save")) {
      call.log.warn(fmt::format("{} is not PGN, so it is left as it is; --save FILE keeps the game",
                                resumed->source));
    }
  }
  std::error_code error;
  if (call.options.has("save") &&
      !(game.file &&
        std::filesystem::equivalent(game.file->path(), call.options.text("save"), error))) {
    game.file = SavedGame(call.options.text("save"));
  }

  const Setting settings = gather_config(call, resumed ? &*resumed : nullptr);
  const Config config = read_config(settings, call.registry, call.log);
  game.setup = config.game;
  game.players = {config.players[0], config.players[1]};
  game.seed = config.seed.value_or(fresh_seed());
  if (resumed) {
    resume(game, std::move(*resumed), settings.find("clock") != nullptr, call.log);
  } else {
    game.state = game.setup.start(game.seed);
    game.record = begin_record(game.setup, *game.state);
    if (call.options.has("openings")) play_opening(game, call);
  }

  game.record.set("Seed", std::to_string(game.seed));
  for (const Side side : both_sides)
    game.record.set(player_tag(game.setup.info(), side), recorded_spec(game.players[side]));
  return game;
}

}  // namespace ply::cli
